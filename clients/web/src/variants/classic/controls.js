// Playing a classic game: the opening, and a taken discard that must be played or put back.

import { control, layingInstruction, meldButton, meter, undoButton, yourTurn } from "../../play/place.js";
import { cardWord } from "../../ui/words.js";

/** @type {import("../variant.js").Play} */
export const play = {
  instruction(place) {
    const { game, turn } = place;
    if (turn.allows("draw_discard")) return yourTurn("Tap the stock or the discard.");
    if (turn.allows("draw_stock")) return yourTurn("Draw from the stock.");
    if (!turn.owedCard) return layingInstruction(place);
    const use = [game.seats[game.you.seat].opened ? "Play " : "Open with ", cardWord(turn.owedCard)];
    return [use, turn.preview ? " too, or undo and put it back." : ", or put it back."];
  },

  whyNoDraw: () => "You put that card back, so draw from the stock.",

  meter({ game, turn }) {
    if (!turn.hasDrawn || game.seats[game.you.seat].opened) return null;
    const [points, needed] = [turn.preview?.opening_value ?? 0, game.rules.opening_points];
    const lacking = points > 0 && turn.owedCard && [", without ", cardWord(turn.owedCard)];
    return meter(
      [`Opening: ${points} of ${needed}`, lacking],
      points >= needed && !lacking,
      Math.min(1, points / needed),
    );
  },

  buttons(place) {
    const { turn, controls } = place;
    const putBack = () => controls.sendAlone("put_back");
    return [
      turn.allows("put_back") && !turn.preview
        ? control(place, "Put back", putBack, { isReady: controls.suggests("put_back"), isTool: true })
        : undoButton(place),
      meldButton(place),
    ];
  },
};
