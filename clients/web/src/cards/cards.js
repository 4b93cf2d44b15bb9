// Cards as the API writes them: "10H", "QS", and "JK" for a joker.

import * as say from "./cards.en.json";

export const JOKER = "JK";
export const SUITS = ["C", "D", "H", "S"];
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @type {Record<string, string>} */
const LETTERS = say.letters;
// Black and red take turns, so that one suit is easy to tell from the next.
const SUITS_IN_HAND = ["C", "D", "S", "H"];

export const rankOf = (/** @type {string} */ card) => card.slice(0, -1);
export const suitOf = (/** @type {string} */ card) => card.slice(-1);

/** Returns a name such as "king" or "7". */
export const rankName = (/** @type {string} */ rank) => say.rank({ rank });

/** Returns a name such as "kings" or "7s". */
export const rankPlural = (/** @type {string} */ rank) => say.ranks({ rank });

/** What a card's corner shows. A German queen has a D. */
export const rankLetter = (/** @type {string} */ rank) => LETTERS[rank] ?? rank;

export const suitName = (/** @type {string} */ suit) => say.suit({ suit });

/** @param {string} card */
export function cardName(card) {
  return card === JOKER ? say.jokerName : say.card({ rank: rankName(rankOf(card)), suit: suitName(suitOf(card)) });
}

/** @param {string} card */
export function colourOf(card) {
  if (card === JOKER) return "wild";
  return "DH".includes(suitOf(card)) ? "red" : "black";
}

/**
 * Sorts by "suit" or by "rank", with the jokers last.
 * @param {string[]} cards
 * @param {string} order
 */
export function sorted(cards, order) {
  const place = (/** @type {string} */ card) => {
    if (card === JOKER) return 1000;
    const [rank, suit] = [RANKS.indexOf(rankOf(card)), SUITS_IN_HAND.indexOf(suitOf(card))];
    return order === "rank" ? rank * 4 + suit : suit * 13 + rank;
  };
  return [...cards].sort((one, other) => place(one) - place(other));
}

/**
 * Takes away one card for each that is `taken`.
 * @param {string[]} cards
 * @param {string[]} taken
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}
