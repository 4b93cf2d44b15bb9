// Draws cards, 100 wide and 140 high, from the artwork in index.html.

import { h } from "../ui/dom.js";
import * as say from "./cards.en.json";
import { cardName, colourOf, JOKER, rankLetter, rankOf, suitOf } from "./cards.js";

const UPSIDE_DOWN = "rotate(180 50 70)";
// By rank: the heights of the pips in the two outer columns, and of those in the middle.
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[24, 54, 86, 116], [70]],
  10: [
    [24, 54, 86, 116],
    [39, 101],
  ],
};
/** @type {Map<string, ReturnType<typeof h>>} */
const drawings = new Map();

/**
 * @param {string} card
 * @param {Record<string, unknown>} [props]
 */
export function cardFace(card, props = {}) {
  if (!drawings.has(card)) drawings.set(card, drawing(card));
  return h(`span.card.${colourOf(card)}`, { role: "img", "aria-label": cardName(card), ...props }, drawings.get(card));
}

export const cardBack = () => h("span.card.back");

/** Overlapping cards, of which the corners show. */
export const cardRow = (/** @type {string[]} */ cards) =>
  h(
    "span.card-row",
    cards.map((card) => cardFace(card)),
  );

/** @param {string} card */
function drawing(card) {
  const mark = corner(card);
  const parts = [h("g.picture", picture(card), h("g.far-corner", { transform: UPSIDE_DOWN }, mark)), mark];
  return h("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, parts);
}

/** @param {string} card */
function corner(card) {
  if (card === JOKER) {
    const letters = [...say.joker.toUpperCase()].map((letter, index) =>
      h("text.letter", { x: 13, y: 47 + index * 14 }, letter),
    );
    return [pip(card, 17, 19, 1.25), letters];
  }
  const narrowed = rankOf(card) === "10" && { textLength: 29, lengthAdjust: "spacingAndGlyphs" };
  return [h("text", { x: 17, y: 33, ...narrowed }, rankLetter(rankOf(card))), pip(card, 17, 50, 1.1)];
}

/** @param {string} card */
function picture(card) {
  const rank = rankOf(card);
  if (card === JOKER) return h("use", { href: "#jester", transform: "translate(2 14) scale(.88)" });
  if (rank === "A") return pip(card, 50, 70, 1.9);
  if (!PIPS[rank]) {
    const figure = { href: `#court-${rank}` };
    return [h("use", figure), h("use", { ...figure, transform: UPSIDE_DOWN })];
  }
  const [outer, middle] = PIPS[rank];
  const places = [
    ...outer.flatMap((y) => [
      [41, y],
      [59, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(card, x, y, y > 70 ? -0.74 : 0.74));
}

/**
 * @param {string} card
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(card, x, y, scale) {
  return h("use", { href: `#suit-${suitOf(card)}`, transform: `translate(${x} ${y}) scale(${scale})` });
}
