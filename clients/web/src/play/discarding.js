// Ending a turn with a discard. A tap on the pile, a card dragged there and the Discard button all come here.

import { h } from "../ui/dom.js";
import { closeSheet, openSheet } from "../ui/shell.js";
import { button } from "../ui/widgets.js";
import { cardWord } from "../ui/words.js";
import * as say from "./controls.en.json";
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
  if (!card || !play.win?.(place, card)) return controls.putDown("discard", say.selectDiscard);
  const answer = (/** @type {Api.MoveAction} */ action) => () => {
    closeSheet();
    controls.send(action);
  };
  openSheet(say.discardWinning, () => {
    const win = turn.position === position && play.win?.(place, card);
    if (!win) return [h("p", say.movedOn), button("", say.backToTable, closeSheet)];
    return [
      h("p", win.words, " ", say.passUp({ card: cardWord(card) })),
      h(
        "div.pair",
        button("", say.justDiscard, answer({ type: "discard", card })),
        win.move
          ? button(".primary", win.move.label, answer(win.move.action))
          : button(".primary", say.backToHand, closeSheet),
      ),
    ];
  });
}
