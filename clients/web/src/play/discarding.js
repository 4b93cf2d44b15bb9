// Ending a turn with a discard. A tap on the pile, a card dragged there and the Discard button all come here.

import { h } from "../ui/dom.js";
import { closeSheet, openSheet } from "../ui/shell.js";
import { button } from "../ui/widgets.js";
import { cardWord } from "../ui/words.js";
import { cardToPutDown } from "./place.js";

/** @import { Place } from "./place.js" */

/** Whether to light the pile and the button up as the likely next step. @param {Place} place */
export function isDiscardReady(place) {
  const card = cardToPutDown(place);
  const { turn, variant } = place;
  return card !== undefined && !turn.isBusy && turn.mayDiscard(card) && !variant.play.win?.(place, card);
}

/** Asks first if the hand would win the round, since a discard cannot be taken back. @param {Place} place */
export function discard(place) {
  const { variant, turn, controls } = place;
  const { play } = variant;
  const { position } = turn;
  const card = cardToPutDown(place);
  if (!card || !play.win?.(place, card)) return controls.putDown("discard", "Select the one card to discard.");
  const answer = (/** @type {Api.MoveAction} */ action) => () => {
    closeSheet();
    controls.send(action);
  };
  openSheet("Discard a winning hand?", () => {
    const win = turn.position === position && play.win?.(place, card);
    if (!win) return [h("p", "The game has moved on."), button("", "Back to the table", closeSheet)];
    return [
      h("p", win.words, " If you just discard ", cardWord(card), ", you pass that up."),
      h(
        "div.pair",
        button("", "Just discard", answer({ type: "discard", card })),
        win.move
          ? button(".primary", win.move.label, answer(win.move.action))
          : button(".primary", "Back to my hand", closeSheet),
      ),
    ];
  });
}
