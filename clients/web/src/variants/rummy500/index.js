import * as say from "./rummy500.en.json";
import "./style.css";
import { h } from "../../ui/dom.js";
import { STANDARD } from "../standard.js";
import { play } from "./controls.js";
import { account } from "./showdown.js";

/** @type {import("../variant.js").Variant} */
export const rummy500 = {
  ...STANDARD,
  name: "rummy500",
  title: say.title,
  blurb: say.blurb,
  guide: "rummy500",
  play,
  results: { account },

  options: {
    ...STANDARD.options,
    defaultsFor: (seats) => (seats > 4 ? { decks: 2, jokers: 4 } : {}),
    handSize: (players) => (players === 2 ? 13 : 7),
  },

  table: {
    hasOpenPile: true,
    seatNote: (_, seat) =>
      h(
        "span.seat-note.melded",
        { title: say.laidThisRound },
        `+${seat.melded_points}`,
        h("span.unseen", " ", say.laidAloud),
      ),
    scorerOf: (meld, place) => meld.laid_by?.[place],
  },
};
