// Playing Rummy 500: digging into the open pile, and passing when the stock has run out.

import { cardFace } from "../../cards/card-face.js";
import { cardName } from "../../cards/cards.js";
import { discard, isDiscardReady } from "../../play/discarding.js";
import { layingInstruction, meldButton, meter, tapProps, whyNot, yourTurn } from "../../play/place.js";
import { h } from "../../ui/dom.js";
import { repaint } from "../../ui/shell.js";
import { cardWord } from "../../ui/words.js";
import { passOrUndo } from "../passing.js";
import * as say from "./rummy500.en.json";

/** @import { Place } from "../../play/place.js" */

/**
 * Cards that are staged as taken stay in their places, dimmed, so that nothing moves under the finger.
 * @param {Place} place
 */
function openPile(place) {
  const { game, turn, hand, controls, overflow } = place;
  const discards = game.round.discards ?? [];
  // With only the draw staged, another tap changes its depth. This is asked at the tap, since a card that is dragged
  // here is selected just before it.
  const mayDig = () =>
    turn.allows("draw_discard") && turn.actions.length <= 1 && !(turn.hasDrawn && hand.selection.length);
  /** @type {(card: string, index: number) => import("../../ui/dom.js").Content} */
  const fanned = (card, index) => {
    const depth = discards.length - index;
    // Once a draw is staged, the player expects to be able to undo it.
    const take = () => (depth > 1 || turn.dug.length ? controls.dig(depth) : controls.sendAlone("draw_discard"));
    const name = cardName(card);
    const label = turn.hasDrawn && !mayDig() ? say.putOver({ card: name }) : say.take({ depth, card: name });
    const props = {
      key: index,
      ...tapProps(place, whyNot(place, "on_turn"), () => (mayDig() ? take() : discard(place))),
      "aria-label": label,
      "data-takes-card": true,
      "data-taken": depth <= turn.dug.length,
      "data-hinted": depth === 1 && controls.suggests("draw_discard"),
      "data-reveal": depth === 1 && "top",
    };
    return h("button.fanned", props, cardFace(card, { "aria-hidden": true, "data-tag": depth === 1 && say.top }));
  };
  const discarding = { ...tapProps(place, whyNot(place, "after_draw"), () => discard(place)), "data-takes-card": true };
  const emptyPile = h("button.bare-pile", discarding, say.emptyPile);
  const props = {
    "aria-label": say.pile,
    "data-scrolls": "discard",
    "data-shrinks": true,
    "--covered": discards.length - 1,
    "data-beckons": !whyNot(place, "draw_discard") || isDiscardReady(place),
    onscroll: repaint,
  };
  const cards = discards.length ? h("div.fanned-cards", discards.map(fanned).reverse()) : emptyPile;
  return h("div.open-pile", overflow.sign("discard", true), h("section.spread", props, cards));
}

/**
 * `moves/check` does not say who scores each card of a staged meld. The player scores those that were not there before.
 * @type {(game: Place["game"], staged: Api.Meld, laid?: Api.Meld) => Api.Meld}
 */
function stagedMeld({ you }, staged, laid) {
  const earlier = [...(laid?.cards ?? [])];
  const scorer = (/** @type {string} */ card) => {
    const place = earlier.indexOf(card);
    if (place < 0) return you.seat;
    earlier[place] = "";
    return laid?.laid_by?.[place] ?? staged.owner;
  };
  return { ...staged, laid_by: staged.cards.map(scorer) };
}

/** @type {import("../variant.js").Play} */
export const play = {
  instruction(place) {
    const { turn } = place;
    if (turn.owedCard) return say.owed({ card: cardWord(turn.owedCard) });
    if (turn.hasDrawn) return layingInstruction(place);
    return yourTurn(turn.allows("pass") ? say.noStock : say.draw);
  },

  whyNoDraw: () => say.whyNoDraw,

  meter({ game: { seats, you }, turn }) {
    const text = say.meter({ laid: seats[you.seat].melded_points, held: you.hand_points });
    return !turn.preview && meter(text, false);
  },

  buttons: (place) => [passOrUndo(place), meldButton(place)],

  openPile,
  stagedMeld,
};
