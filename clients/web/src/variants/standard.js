// What a variant does unless it says otherwise: jokers are the only wild cards, and one discard is turned up.

import { JOKER, rankOf } from "../cards/cards.js";
import * as say from "./standard.en.json";

/** @import { Family } from "./variant.js" */

/** The options that decide what a meld is and what it counts. */
const MELD_OPTIONS = ["decks", "jokers", "ace_high", "ace_points", "joker_points", "wrap_around", "meld_jokers"];

/** Lists what ends a game, with a variant's `own` limits between the usual two. @param {Api.Rules} rules @param {string[]} own */
export const limitsOf = ({ target_score: points, max_rounds: rounds }, ...own) => [
  ...(points ? [say.toPoints({ points })] : []),
  ...own,
  ...(rounds ? [say.forRounds({ rounds })] : []),
];

/** @type {Pick<Family, "options" | "cards" | "words" | "history">} */
export const STANDARD = {
  options: {
    endings: ["target_score", "max_rounds"],
    length: (rules) => say.length({ limits: limitsOf(rules) }),
    inPoints: ["target_score"],
    handSize: (players) => (players === 2 ? 10 : players <= 4 ? 7 : 6),
    cardsTurnedUp: 1,
  },

  cards: {
    isMarkedWild: () => false,

    meldActions(cards) {
      /** @type {Api.AnyMoveAction["kind"][]} */
      const kinds = cards.includes(JOKER) ? [undefined, "run", "set"] : [undefined];
      return kinds.map((kind) => ({ type: "meld", cards, kind }));
    },

    layOffActions(meld, cards, rules) {
      const mayFitBothEnds = rules.wrap_around || cards.some((card) => card === JOKER || rankOf(card) === "A");
      /** @type {Api.AnyMoveAction["end"][]} */
      const ends = meld.kind === "run" && mayFitBothEnds ? ["low", "high"] : [undefined];
      return ends.map((end) => ({ type: "lay_off", meld_id: meld.id, cards, end }));
    },

    maySwap: (meld, card, rules) => rules.joker_swap && meld.jokers.some((joker) => joker.stands_for.includes(card)),

    rankOfSet: (cards) => rankOf(cards.filter((card) => card !== JOKER)[0]),

    analysisFields: ({ rules }) => ({
      rules: Object.fromEntries(Object.entries(rules).filter(([name]) => MELD_OPTIONS.includes(name))),
    }),

    meldsToMark: ({ melds }) => melds,
  },

  words: {},

  history: {
    turnEndings: ["discarded", "passed"],
    privateEvents: ["round_started", "drew_stock"],

    handChange({ type, card, cards = card ? [card] : [], count = 1 }) {
      if (type === "drew_stock") return { drawn: Array.from({ length: count }, (_, index) => cards[index]) };
      if (type === "drew_discard") return { taken: cards };
      return type === "joker_swapped" ? { won: [JOKER], gave: cards } : { gave: cards };
    },

    turnUp: ([top, ...stock]) => ({ discards: [top], stock }),
  },
};
