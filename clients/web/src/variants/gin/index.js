import * as say from "./gin.en.json";
import "./style.css";
import { h } from "../../ui/dom.js";
import { cardWord } from "../../ui/words.js";
import { STANDARD } from "../standard.js";
import { play } from "./controls.js";
import { account } from "./showdown.js";

const HAND_SIZE = 10;

/** @type {import("../variant.js").Variant} */
export const gin = {
  name: "gin",
  title: say.title,
  blurb: say.blurb,
  guide: "gin",
  play,
  results: { account },

  options: {
    ...STANDARD.options,
    labels: say.labels,
    values: say.values,
    common: ["knock_limit"],
  },

  // No option changes what a meld is.
  cards: { ...STANDARD.cards, analysisFields: () => ({}) },

  table: {
    holdsMelds: true,
    // The limit for a knock is always in view, since Oklahoma changes it with each deal.
    besidePiles: ({ knock_limit: limit }) =>
      h(
        "div.pile.knock-limit",
        h("span.token", limit ? `≤${limit}` : say.gin),
        h("span.pile-name", limit ? say.toKnock : say.only),
      ),
  },

  words: {
    events: {
      knocked({ deadwood_points: points, melds = [] }, you) {
        if (points) return say.knocked({ you, points });
        // Only the knocker is told the card that was put down, so the melds are counted.
        return melds.flatMap(({ cards }) => cards).length > HAND_SIZE ? say.wentBigGin({ you }) : say.wentGin({ you });
      },
    },
    actions: { knock: ({ card }) => (card ? say.toKnockWith({ card: cardWord(card) }) : say.toGoBigGin) },
    phases: say.phases,
    wins: say.wins,
    refusals: say.refusals,
  },

  history: {
    ...STANDARD.history,
    turnEndings: [...STANDARD.history.turnEndings, "knocked"],
    privateEvents: [...STANDARD.history.privateEvents, "knocked"],
  },
};
