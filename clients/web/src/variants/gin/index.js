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
  title: "Gin Rummy",
  blurb: "For two. Melds stay in your hand until someone knocks.",
  guide: "gin",
  play,
  results: { account },

  options: {
    ...STANDARD.options,
    labels: {
      knock_limit: "Most deadwood to knock",
      oklahoma: "Oklahoma: the first discard sets the knock limit",
      gin_bonus: "Gin bonus",
      big_gin_bonus: "Big gin bonus",
      undercut_bonus: "Undercut bonus",
      game_bonus: "Game bonus",
      box_bonus: "Bonus for each round won",
    },
    values: { knock_limit: { 0: "Gin only" } },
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
        h("span.token", limit ? `≤${limit}` : "Gin"),
        h("span.pile-name", limit ? "to knock" : "only"),
      ),
  },

  words: {
    ...STANDARD.words,
    events: {
      knocked({ deadwood_points: points, melds = [] }) {
        if (points) return `knocked with ${points}`;
        // Only the knocker is told the card that was put down, so the melds are counted.
        return melds.flatMap(({ cards }) => cards).length > HAND_SIZE ? "went big gin" : "went gin";
      },
    },
    actions: { knock: ({ card }) => (card ? ["knock with ", cardWord(card)] : "go big gin") },
    phases: { offer: "to take or pass" },
    wins: {
      knock: ({ you, name }) => [you ? "You" : name, " knocked and won"],
      undercut: ({ you, name }) => [you ? "You" : name, " undercut the knock"],
      gin: ({ you, name }) => [you ? "You" : name, " went gin"],
      big_gin: ({ you, name }) => [you ? "You" : name, " went big gin"],
    },
  },

  history: {
    ...STANDARD.history,
    turnEndings: [...STANDARD.history.turnEndings, "knocked"],
    privateEvents: [...STANDARD.history.privateEvents, "knocked"],
  },
};
