// The family of games in which melds go on the table and the first to go out wins the round.

import "./style.css";
import { h } from "../../ui/dom.js";
import { STANDARD } from "../standard.js";
import { play } from "./controls.js";
import { account } from "./showdown.js";

const FULL_SET = 4;

/** @type {import("../variant.js").Family} */
export const classic = {
  ...STANDARD,
  guide: "classic",
  play,
  results: { account },

  options: {
    ...STANDARD.options,
    labels: {
      opening_points: "Points to open",
      empty_stock: "When the stock runs out",
      scoring: "Cards left in hand",
      all_at_once_multiplier: "Score for going out all at once",
      taken_discard: "A taken discard must be played",
      swap_from_sets: "Sets that give up a joker",
      extra_first_card: "The first player gets an extra card, and does not draw",
    },
    values: {
      opening_points: { 0: "None" },
      empty_stock: { turn_over: "Turn the discards over", reshuffle: "Shuffle the discards" },
      scoring: { bounty: "Score for whoever goes out", penalty: "Count against their holder" },
      all_at_once_multiplier: { 1: "No extra", 2: "Double", 3: "Triple", 4: "Fourfold" },
      taken_discard: { opening: "Until you have opened", free: "Never", always: "Always" },
      swap_from_sets: { any: "Any set", complete: "Only a set of four" },
    },
    customary: { opening_points: [0, 10, 15, 20, 24, 25, 30, 35, 40, 42, 45, 50, 51, 60] },
  },

  cards: {
    ...STANDARD.cards,
    maySwap(meld, card, rules) {
      const needsLayOff = rules.swap_from_sets === "complete" && meld.kind === "set" && meld.cards.length < FULL_SET;
      return !needsLayOff && STANDARD.cards.maySwap(meld, card, rules);
    },
  },

  table: {
    seatNote: ({ rules }, seat) =>
      rules.opening_points > 0 &&
      seat.opened &&
      h("span.opened", { role: "img", "aria-label": "Has opened,", title: "Has opened" }, "✓"),
  },

  history: {
    ...STANDARD.history,
    turnUp: (deck, setup) =>
      setup.hasExtraCard ? { discards: [], stock: deck } : STANDARD.history.turnUp(deck, setup),
  },
};
