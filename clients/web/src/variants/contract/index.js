import * as say from "./contract.en.json";
import "./style.css";
import { h } from "../../ui/dom.js";
import { cardWord } from "../../ui/words.js";
import { classic } from "../classic/index.js";
import { STANDARD } from "../standard.js";
import { contractOf, play } from "./controls.js";

/** @type {import("../variant.js").Variant} */
export const contract = {
  name: "contract",
  title: say.title,
  blurb: say.blurb,
  guide: "contract",
  play,
  results: classic.results,

  options: {
    ...STANDARD.options,
    labels: say.labels,
    endings: ["first_contract", "last_contract"],
    common: ["max_buys"],
    length: ({ first_contract: first = 1, last_contract: last = 1 }) =>
      say.length({ first, last, count: last - first + 1 }),
    defaultsFor: (seats) => (seats > 4 ? { decks: 3, jokers: 3 } : {}),
    handSize: (_, { last_contract: last = 1 }) => (last > 3 ? 12 : 10),
    arePossible: ({ first_contract: first = 1, last_contract: last = 1 }) => first <= last,
  },

  cards: {
    ...STANDARD.cards,
    analysisFields: ({ rules: { decks, jokers }, round }) => ({
      rules: { decks, jokers, first_contract: round.contract?.number },
    }),
    meldsToMark: ({ melds, opening_melds: contract }) => (contract.length ? contract : melds),
  },

  table: {
    besidePiles: (round) => h("p.round-contract", contractOf(round)),
    seatNote: (_, { opened, buys_left: count = 0 }) =>
      opened
        ? h("span.opened", { role: "img", "aria-label": say.opened, title: say.opened }, "✓")
        : count > 0 && h("span.seat-note", say.buys({ count })),
  },

  words: {
    events: {
      bought: ({ card = "", penalty_card: extra }, you) =>
        extra
          ? say.boughtWith({ you, card: cardWord(card), extra: cardWord(extra) })
          : say.bought({ you, card: cardWord(card) }),
    },
    refusals: say.refusals,
    gameEndings: say.gameEndings,
  },

  history: {
    ...STANDARD.history,
    handChange(event) {
      const { type, card = "", penalty_card: extra } = event;
      return type === "bought"
        ? { taken: [card], drawn: [extra], isOffTurn: true }
        : STANDARD.history.handChange(event);
    },
    seatAfter: ({ buys_left: left = 0 }, event) => ({ buys_left: left - Number(event?.type === "bought") }),
  },
};
