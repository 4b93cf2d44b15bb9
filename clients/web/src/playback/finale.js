// The moment between a round's last card and its result. Melds that were held in the hand are laid open here.

import { cardRow } from "../cards/card-face.js";
import { roundHeadline } from "../results/endings.js";
import { h } from "../ui/dom.js";
import { endingOf } from "./steps.js";

/** @param {Api.Game} game */
export function finaleView(game) {
  const result = endingOf(game);
  if (!result) return null;
  const { melds = [], deadwood = [] } = result.seats[result.winner ?? -1] ?? {};
  const rows = melds.map(({ cards }) => h("div", cardRow(cards)));
  return h(
    "div.finale",
    { "data-has-cards": melds.length > 0 },
    h("p", roundHeadline(game, result)),
    melds.length > 0 && [rows, deadwood.length > 0 && h("div.left-over", cardRow(deadwood))],
  );
}
