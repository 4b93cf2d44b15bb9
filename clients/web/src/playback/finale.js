// The moment between a round's last card and its result. Melds that were held in the hand are laid open here.

import { cardFace } from "../cards/card-face.js";
import { roundHeadline } from "../results/endings.js";
import { h } from "../ui/dom.js";
import { variantOf } from "../variants/registry.js";
import { endingOf } from "./steps.js";

/** @param {Api.Game} game */
export function finaleView(game) {
  const result = endingOf(game);
  if (!result) return null;
  const { melds = [], deadwood = [] } = result.seats[result.winner ?? -1] ?? {};
  const face = (/** @type {string} */ card) =>
    cardFace(card, { "data-wild": variantOf(game).cards.isMarkedWild(card, result) });
  const rows = melds.map(({ cards }) => h("div.card-row", cards.map(face)));
  return h(
    "div.finale",
    { "data-has-cards": melds.length > 0 },
    h("p", roundHeadline(game, result)),
    melds.length > 0 && [rows, deadwood.length > 0 && h("div.card-row.left-over", deadwood.map(face))],
  );
}
