// Every hand at the end of a round, with the sum that its score comes from. A phone and a TV both show it.

import { cardFace } from "../cards/card-face.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/widgets.js";
import { variantOf } from "../variants/registry.js";
import { bestTotalFirst, signed, withMinus } from "./endings.js";
import { holderOf, wasStoodIn } from "./stand-ins.js";
import * as say from "./standings.en.json";

/**
 * The round's winner comes first, and then the best total.
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 */
export function showdown(game, result) {
  const byTotal = bestTotalFirst(game.rules);
  const hasWon = (/** @type {Api.RoundSeat} */ { seat }) => Number(seat === result.winner);
  const order = [...result.seats].sort((one, other) => hasWon(other) - hasWon(one) || byTotal(one, other));
  return h(
    "ol.showdown",
    { "aria-label": say.hands({ number: result.number }) },
    order.map((seat) => handView(game, result, seat)),
  );
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {Api.RoundSeat} seat
 */
function handView(game, result, seat) {
  const variant = variantOf(game);
  const { groups, sum, tag } = variant.results.account(game, result, seat);
  const face = (/** @type {string} */ card) =>
    cardFace(card, { "data-wild": variant.cards.isMarkedWild(card, result) });
  return h(
    "li",
    { key: seat.seat, "data-winner": seat.seat === result.winner },
    h(
      "div.scorer",
      avatar(game.seats[seat.seat]),
      h("span.grow", holderOf(game, seat.seat, wasStoodIn(result, seat)), tag && [" ", h("span.result-tag", tag)]),
      h("span.gain", signed(seat.gained), h("span.unseen", " ", say.gainThenTotal)),
      h("span.total", withMinus(seat.score)),
    ),
    h(
      "div.shown-groups",
      groups.filter(({ cards }) => cards.length).map((group) => groupView(group, face)),
    ),
    sum && result.reason !== "abandoned" && h("p.sum", sum),
  );
}

/**
 * @param {import("../variants/variant.js").Account["groups"][number]} group
 * @param {(card: string) => import("../ui/dom.js").Content} face
 */
function groupView({ cards, label, isLoose }, face) {
  return h(
    "div.shown-group",
    { role: "group", "aria-label": label ?? say.leftInHand, "data-loose": isLoose },
    h("span.card-row", cards.map(face)),
    label && h("small", { "aria-hidden": true }, label),
  );
}
