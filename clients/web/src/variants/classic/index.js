// The family of games in which melds go on the table and the first to go out wins the round.

import * as say from "./classic.en.json";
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
    labels: say.labels,
    values: say.values,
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
      h("span.opened", { role: "img", "aria-label": say.openedAloud, title: say.opened }, "✓"),
  },

  history: {
    ...STANDARD.history,
    turnUp: (deck, setup) =>
      setup.hasExtraCard ? { discards: [], stock: deck } : STANDARD.history.turnUp(deck, setup),
  },
};
