import * as say from "./canasta.en.json";
import "./style.css";
import { sorted } from "../../cards/cards.js";
import { h } from "../../ui/dom.js";
import { cardWord } from "../../ui/words.js";
import { STANDARD } from "../standard.js";
import { freezes, isFrozen, isWild } from "./cards.js";
import { play } from "./controls.js";
import { meldGroups, stack } from "./melds.js";
import { account } from "./showdown.js";

/** @type {import("../variant.js").Variant} */
export const canasta = {
  name: "canasta",
  title: say.title,
  blurb: say.blurb,
  guide: "canasta",
  play,
  results: { account },

  options: {
    ...STANDARD.options,
    customary: { target_score: [1000, 1500, 2000, 3000, 5000, 7500, 10000] },
    handSize: (players) => (players === 2 ? 15 : 11),
    hasPartners: (seats) => seats > 2,
    summary: (_, seats) => [seats > 2 && say.summary.partners, say.summary.opening],
  },

  cards: {
    ...STANDARD.cards,
    isMarkedWild: isWild,
    orders: ["rank"],
    sort: (cards) => sorted(cards, "rank").sort((one, other) => Number(isWild(one)) - Number(isWild(other))),
    meldActions: (cards) => [{ type: "meld", cards }],
    analysisFields: () => ({}),
  },

  table: {
    hasOpenPile: true,
    meldGroups,
    stack,
    besidePiles: (round) => isFrozen(round) && h("div.pile-size", { "data-frozen": true }, say.frozen),
    seatNote: ({ seats, you }, { seat, side, red_threes: count = 0 }) => [
      you && seat !== you.seat && side === seats[you.seat].side && h("span.seat-note", say.partner),
      count > 0 && h("span.red-threes", { role: "img", "aria-label": say.redThrees({ count }) }, "3".repeat(count)),
    ],
  },

  words: {
    events: {
      drew_discard: ({ card = "", cards = [card] }, you) =>
        say.tookPile({ you, count: cards.length, card: cardWord(cards[cards.length - 1]) }),
      red_three: ({ card = "", replacement }, you) =>
        replacement
          ? say.replacedThree({ you, card: cardWord(card), drawn: cardWord(replacement) })
          : say.laidThree({ you, card: cardWord(card) }),
    },
    actions: { draw_discard: () => say.toTakePile },
    refusals: say.refusals,
  },

  history: {
    ...STANDARD.history,
    handChange(event) {
      const { type, card = "", count = 0, replacement } = event;
      if (type !== "red_three") return STANDARD.history.handChange(event);
      return { setAside: [card], drawn: count ? [replacement] : [] };
    },
    seatAfter: ({ red_threes: count = 0 }, event) => ({
      red_threes: event ? count + Number(event.type === "red_three") : 0,
    }),
    turnUp(deck) {
      const turned = deck.findIndex((card) => !freezes(card)) + 1;
      return { discards: deck.slice(0, turned), stock: deck.slice(turned) };
    },
    seatNote: (events) => events.map(({ type, card = "" }) => type === "red_three" && [" ", cardWord(card)]),
  },
};
