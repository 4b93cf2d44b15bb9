// Passing, which ends the round in a game whose stock is not rebuilt.

import { control, undoButton } from "../play/place.js";
import { askFirst } from "../ui/widgets.js";
import * as say from "./standard.en.json";

/** Returns Pass while the player may, and otherwise Undo. @param {import("../play/place.js").Place} place */
export function passOrUndo(place) {
  const { turn, controls } = place;
  const isPossible = () => turn.allows("pass");
  if (!isPossible() || turn.preview) return undoButton(place);
  const action = () => controls.sendAlone("pass");
  const ask = () => askFirst({ title: say.askToPass, words: () => say.passing, yes: say.endRound, isPossible, action });
  return control(place, say.pass, ask, { isReady: controls.suggests("pass"), isTool: true });
}
