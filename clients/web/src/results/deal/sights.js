// A sight is something that the device showed, kept as "SEQ:DIGEST": after which event, and a short hash of its cards.
// The same functions describe what was on the screen and what the seed gives, so the two can be compared.

import { sha256 } from "./sha256.js";

const DIGEST_LENGTH = 12;

/** @typedef {Partial<Record<"hand" | "table" | "moves" | "draws" | "ending", string[]>>} Sights */

/** @type {(seq: number, ...facts: unknown[]) => string} */
const sight = (seq, ...facts) => `${seq}:${sha256(JSON.stringify(facts)).slice(0, DIGEST_LENGTH)}`;

export const seqOf = (/** @type {string} */ seen) => parseInt(seen, 10);

/** @type {(seq: number, hand: string[]) => string} */
export const handSight = (seq, hand) => sight(seq, [...hand].sort());

/**
 * @param {number} seq
 * @param {object} table
 * @param {string[]} table.faceUp The whole pile where it lies open, and otherwise its top card.
 * @param {number} table.stockCount
 * @param {number[]} table.cardCounts By seat.
 * @param {Api.Meld[]} table.melds
 * @param {string} [table.setAside]
 */
export function tableSight(seq, { faceUp, stockCount, cardCounts, melds, setAside }) {
  return sight(seq, faceUp, stockCount, cardCounts, melds.map(cardsOf), setAside);
}

const cardsOf = (/** @type {{ cards: string[] }} */ { cards }) => cards;

/**
 * Covers what the whole table is told of an event.
 * @param {import("../../variants/variant.js").Variant} variant
 * @param {Api.AnyGameEvent} event
 */
export function moveSight(variant, { seq, type, seat, card, cards, meld }) {
  const isPrivate = variant.history.privateEvents.includes(type);
  return sight(seq, type, seat, isPrivate || [card, cards], meld?.cards);
}

/** @type {(seq: number, drawn: (string | undefined)[]) => string} */
export const drawSight = (seq, drawn) => sight(seq, ...drawn);

/**
 * Covers the hands at the end of a round. They are grouped in some games, and both forms must hold the same cards.
 * @param {Pick<Api.RoundSeat, "cards" | "melds" | "laid_off" | "deadwood">[]} seats
 * @param {string} [setAside]
 */
export function endingSight(seats, setAside) {
  const hands = seats.map(({ cards, melds, laid_off: laidOff = [], deadwood = [] }) => {
    const grouped = melds ? [...melds.flatMap(cardsOf), ...laidOff, ...deadwood] : cards;
    return [[...cards].sort(), [...grouped].sort()];
  });
  return sight(0, hands, setAside);
}
