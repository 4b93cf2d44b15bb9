import { classic } from "../classic/index.js";

/** @type {import("../variant.js").Variant} */
export const kalooki = {
  ...classic,
  name: "kalooki",
  title: "Kalooki",
  blurb: "Two decks, a high opening, and jokers that are hard to win back.",
  options: { ...classic.options, common: ["opening_points"] },
  guide: "kalooki",
};
