// Plays a round again from its seed, as docs/rules.md describes. The history only says what each player chose to do.
// Every card comes from the seed, and an event that names any other is a fault.

import { JOKER, RANKS, SUITS, without } from "../../cards/cards.js";
import { variantOf } from "../../variants/registry.js";
import { after, firstDiscards, flowOf } from "../replay/steps.js";
import { sha256 } from "./sha256.js";

/** @import { Setup } from "./shown.js" */
/** @typedef {import("../replay/steps.js").Step & { stock: string[], shuffles: number, setAside?: string }} Position */

/**
 * @param {Setup} setup
 * @param {string} seed
 * @param {{ hands: string[][], events: Api.AnyGameEvent[] }} history
 */
export function playFromSeed(setup, seed, { hands, events: [started, ...events] }) {
  const variant = variantOf(setup);
  let position = deal(setup, seed, started.hand_size ?? 0);
  let isFaithful =
    position.hands.every((hand, seat) => areSame(hand, hands[seat] ?? [])) &&
    started.discard_top === position.discards.at(-1) &&
    `${firstDiscards(started)}` === `${position.discards}` &&
    variant.history.setAside?.(started) === position.setAside;
  /** Where every card lay after each event, by its `seq`. */
  const positions = new Map([[started.seq, position]]);
  for (const [index, event] of events.entries()) {
    isFaithful &&= event.seq === started.seq + index + 1 && isPossible(variant, position, event);
    position = played(position, event, setup, seed);
    if (event.discard_top) isFaithful &&= event.discard_top === position.discards.at(-1);
    positions.set(event.seq, position);
  }
  // The extra first card is drawn as part of the deal.
  const dealt = positions.get(started.seq + Number(setup.hasExtraCard)) ?? position;
  return { positions, dealt, last: position, isFaithful };
}

/**
 * @param {Setup} setup
 * @param {string} seed
 * @param {number} handSize
 * @returns {Position}
 */
function deal(setup, seed, handSize) {
  const { decks, jokers, dealer, isDealtIn } = setup;
  const pack = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
  const deck = shuffled([...Array(decks).fill(pack).flat(), ...Array(jokers).fill(JOKER)], seed, 0);
  const seats = [...isDealtIn.keys()];
  const order = [...seats.slice(dealer + 1), ...seats.slice(0, dealer + 1)].filter((seat) => isDealtIn[seat]);
  const dealt = deck.splice(0, handSize * order.length);
  const hands = seats.map((seat) => dealt.filter((_, index) => order[index % order.length] === seat));
  const table = variantOf(setup).history.turnUp(deck, setup);
  return { ...table, hands, stockCount: table.stock.length, melds: [], events: [], shuffles: 0 };
}

/**
 * @param {string[]} cards
 * @param {string} seed
 * @param {number} number 0 for the deal, and then one more for each reshuffle.
 */
function shuffled(cards, seed, number) {
  return cards
    .map((card, position) => ({ card, place: sha256(`${seed}:${number}:${position}`) }))
    .sort((one, other) => (one.place < other.place ? -1 : 1))
    .map(({ card }) => card);
}

/**
 * Whether each card that the event names was where the event takes it from.
 * @param {import("../../variants/variant.js").Variant} variant
 * @param {Position} position
 * @param {Api.AnyGameEvent} event
 */
function isPossible(variant, { hands, stock, discards, melds }, event) {
  const { type, seat = -1, card, cards, meld, melds: heldMelds, deadwood = [] } = event;
  // An event with both fields is played from `cards`, so `card` must repeat the first of them.
  if (card && cards && card !== cards[0]) return false;
  const change = variant.history.handChange(event);
  const { drawn = [], taken = [], won = [] } = change;
  const { going } = flowOf(change);
  if (type === "stock_rebuilt") return stock.length === 0;
  if (`${drawn}` !== `${stock.slice(0, drawn.length)}` || drawn.includes(undefined)) return false;
  if (type === "drew_discard" && !taken.length) return false;
  if (`${taken}` !== `${discards.slice(discards.length - taken.length)}`) return false;
  const hand = hands[seat] ?? [];
  const kept = without(hand, going);
  const laidBefore = melds.find(({ id }) => id === meld?.id)?.cards ?? [];
  return (
    kept.length + going.length === hand.length &&
    (meld ? areSame([...meld.cards, ...won], [...laidBefore, ...going]) : won.length === 0) &&
    (!heldMelds || areSame([...heldMelds.flatMap((held) => held.cards), ...deadwood], kept))
  );
}

/**
 * @param {Position} position
 * @param {Api.AnyGameEvent} event
 * @param {Setup} setup
 * @param {string} seed
 * @returns {Position}
 */
function played(position, event, setup, seed) {
  const variant = variantOf(setup);
  const { stock, discards } = position;
  if (event.type !== "stock_rebuilt") {
    const told = variant.history.handChange(event);
    const drawn = stock.slice(0, told.drawn?.length ?? 0);
    const step = after(variant, position, event, { ...told, drawn });
    return { ...position, ...step, stock: stock.slice(drawn.length), events: [] };
  }
  // Below a lone discard there is nothing to shuffle.
  if (setup.turnsOver || discards.length === 1) return { ...position, stock: discards, discards: [] };
  const shuffles = position.shuffles + 1;
  return {
    ...position,
    stock: shuffled(discards.slice(0, -1), seed, shuffles),
    discards: discards.slice(-1),
    shuffles,
  };
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
const areSame = (one, other) => `${[...one].sort()}` === `${[...other].sort()}`;
