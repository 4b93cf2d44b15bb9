// Playing a classic game: the opening, and a taken discard that must be played or put back.

import { control, layingInstruction, meldButton, meter, undoButton, yourTurn } from "../../play/place.js";
import { cardWord } from "../../ui/words.js";
import * as standard from "../standard.en.json";
import * as say from "./classic.en.json";

/** @type {import("../variant.js").Play} */
export const play = {
  instruction(place) {
    const { game, turn } = place;
    if (turn.allows("draw_discard")) return yourTurn(standard.draw);
    if (turn.allows("draw_stock")) return yourTurn(say.drawStock);
    if (!turn.owedCard) return layingInstruction(place);
    const owed = { card: cardWord(turn.owedCard), hasOpened: game.seats[game.you.seat].opened };
    return turn.preview ? say.stillOwed(owed) : say.owed(owed);
  },

  whyNoDraw: () => say.whyNoDraw,

  meter({ game, turn }) {
    if (!turn.hasDrawn || game.seats[game.you.seat].opened) return null;
    const [points, needed] = [turn.preview?.opening_value ?? 0, game.rules.opening_points];
    const lacking = points > 0 && turn.owedCard && cardWord(turn.owedCard);
    return meter(
      lacking ? say.openingWithout({ points, needed, card: lacking }) : say.opening({ points, needed }),
      points >= needed && !lacking,
      Math.min(1, points / needed),
    );
  },

  buttons(place) {
    const { turn, controls } = place;
    const putBack = () => controls.sendAlone("put_back");
    return [
      turn.allows("put_back") && !turn.preview
        ? control(place, say.putBack, putBack, { isReady: controls.suggests("put_back"), isTool: true })
        : undoButton(place),
      meldButton(place),
    ];
  },
};
