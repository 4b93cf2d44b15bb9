// Puts cards, players, numbers and times into words.

import * as cardsSay from "../cards/cards.en.json";
import { cardName, colourOf, JOKER, rankLetter, rankOf, suitOf } from "../cards/cards.js";
import { h } from "./dom.js";
import * as say from "./words.en.json";

/** @import { Content } from "./dom.js" */
/** @typedef {{ seats: { name: string, player_id?: string, side?: number }[], you?: { seat: number } }} Seating */

// U+FE0E asks for the plain sign rather than an emoji.
/** @type {Record<string, string>} */
const SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };
const CARD_IN_TEXT = /\b(JK|(?:10|[2-9AJQK])[CDHS])\b/;

export const UNKNOWN_GAME = say.unknownGame;
export const NO_CONNECTION = say.noConnection;

/** @param {string | number} moment */
export const dayAndTime = (moment) => say.dayAndTime({ moment });

export const spacedCode = (/** @type {string} */ code) => `${code.slice(0, 4)} ${code.slice(4)}`;

/** These two are for a label that stands alone. A sentence has its own plural. */
export const cardCount = (/** @type {number} */ count) => say.cards({ count });
export const pointCount = (/** @type {number} */ count) => say.points({ count });

/** @type {(parts: Content[], separator: Content) => Content[]} */
const joined = (parts, separator) => parts.map((part, index) => [index > 0 && separator, part]);

/** For a list that stands alone. A sentence has its own. @param {Content[]} items */
export const listed = (items) => [say.list({ items })];

/**
 * The server names computer players and deleted ones in English. A person's seat never has exactly such a name, but
 * may have one with a number. If a person at the table has the translation as their name, the English stays.
 * @param {Seating} game @param {Seating["seats"][number]} seat
 */
export function seatName({ seats }, { name, player_id: id }) {
  const plain = id ? name : name.replace(/ \d+$/, "");
  const [, translation = plain] = Object.entries(say.seatNames).find(([english]) => english === plain) ?? [];
  const shown = translation + name.slice(plain.length);
  return seats.some((other) => other.name.toLowerCase() === shown.toLowerCase()) ? name : shown;
}

/**
 * Isolates the name, so that a right-to-left name cannot reorder the sentence around it.
 * @type {(game: Seating, seat: number | undefined) => ReturnType<typeof h>}
 */
export const nameOf = (game, seat = -1) => h("bdi", game.seats[seat] ? seatName(game, game.seats[seat]) : say.someone);

/**
 * The arguments of a sentence about a player: "{you, select, true {You win} other {{name} wins}}".
 * @param {Seating} game @param {number | undefined} seat
 */
export const about = (game, seat) => ({ you: Boolean(game.you && seat === game.you.seat), name: nameOf(game, seat) });

/** For a label that stands alone. A sentence takes `about`. @type {(game: Seating, seat: number | undefined) => Content} */
export const who = (game, seat) => (about(game, seat).you ? say.you : nameOf(game, seat));

/** @param {string} card */
export function cardWord(card) {
  const text = card === JOKER ? cardsSay.joker : rankLetter(rankOf(card)) + SIGNS[suitOf(card)];
  return h(`span.card-word.${colourOf(card)}`, { role: "img", "aria-label": cardName(card) }, text);
}

export const cardWords = (/** @type {string[]} */ cards) => joined(cards.map(cardWord), " ");

/** Shows each card in a sentence from the server, such as "KS", as a card. */
export const withCards = (/** @type {string} */ text) =>
  text.split(CARD_IN_TEXT).map((part, index) => (index % 2 ? cardWord(part) : part));

/** @param {string} deadline */
export function timeLeft(deadline) {
  const seconds = Math.max(0, Math.round((Date.parse(deadline) - Date.now()) / 1000));
  if (seconds < 600)
    return say.clockLeft({ clock: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` });
  if (seconds < 5400) return say.minutesLeft({ count: Math.round(seconds / 60) });
  const hours = Math.round(seconds / 3600);
  return hours < 48 ? say.hoursLeft({ count: hours }) : say.daysLeft({ count: Math.round(hours / 24) });
}

/** @param {Api.Rules} rules */
export const winningTotal = ({ scoring }) => say.winningTotal({ scoring });
