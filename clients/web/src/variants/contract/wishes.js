// The cards that the player would buy. A wish is secret, and is granted when the player on turn draws from the stock.

import { cardFace } from "../../cards/card-face.js";
import { cardName, sorted, without } from "../../cards/cards.js";
import { asPlayer } from "../../net/player.js";
import { h } from "../../ui/dom.js";
import { announce, attempt, closeSheet, openSheet, repaint } from "../../ui/shell.js";
import { actionButton } from "../../ui/widgets.js";
import * as say from "./contract.en.json";

/** @import { Place } from "../../play/place.js" */

/** @param {Place["game"]} game */
export function mayBuy({ seats, you }) {
  const { opened, buys_left: left } = seats[you.seat];
  return Boolean(you.wishes && left && !opened);
}

/** @type {(cards: string[], card: string) => string[]} */
const toggled = (cards, card) => (cards.includes(card) ? without(cards, [card]) : [...cards, card]);

/** @type {(place: Place, cards: string[]) => Promise<unknown>} */
const send = ({ table, game: { round, seats, you } }, cards) =>
  table.update(() =>
    asPlayer.setWishes(table.id, { cards, round_number: round.number, buys_left: seats[you.seat].buys_left }),
  );

/** @type {NonNullable<import("../variant.js").Play["discardOffTurn"]>} */
export function discardOffTurn(place) {
  const { round, you } = place.game;
  const { wishes = [] } = you;
  const top = round.discard_top;
  if (!top || !mayBuy(place.game)) return undefined;
  const wish = async () => {
    await send(place, toggled(wishes, top));
    announce(say.wished({ card: cardName(top), isOn: !wishes.includes(top) }));
  };
  return {
    "aria-label": say.wishFor({ card: cardName(top) }),
    "aria-pressed": wishes.includes(top),
    onclick: () => attempt(wish),
  };
}

/** Offers the cards that the contract lacks, beside those already wished for. @param {Place} place */
export function openWishes(place) {
  const { seats, you } = place.game;
  const { wishes = [], lacking = [] } = you;
  const offered = sorted([...new Set([...wishes, ...lacking])], "rank");
  let chosen = wishes;
  const choose = (/** @type {string[]} */ cards) => {
    chosen = cards;
    repaint();
  };
  const choice = (/** @type {string} */ card) => {
    const props = { "aria-pressed": chosen.includes(card), onclick: () => choose(toggled(chosen, card)) };
    return h("button.wish", { ...props, "data-repeats": true }, cardFace(card));
  };
  openSheet(say.wishes, () => [
    h("p", say.aboutWishes({ count: seats[you.seat].buys_left ?? 0 })),
    h("div.wishes", offered.map(choice)),
    h(
      "div.pair",
      h("button", { onclick: () => choose(chosen.length ? [] : offered) }, say.allOrNone({ count: chosen.length })),
      actionButton(".primary", say.save, () => send(place, chosen).finally(closeSheet)),
    ),
  ]);
}
