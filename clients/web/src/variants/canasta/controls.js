// Playing Canasta: the whole pile, and the points that a side needs to open.

import { cardRow } from "../../cards/card-face.js";
import { layingInstruction, meldButton, meter, yourTurn } from "../../play/place.js";
import { h } from "../../ui/dom.js";
import { openSheet } from "../../ui/shell.js";
import { cardWord } from "../../ui/words.js";
import { passOrUndo } from "../passing.js";
import * as say from "./canasta.en.json";
import { isFrozen } from "./cards.js";

/** @import { Place } from "../../play/place.js" */

/** Says how large the pile is, and opens it. @param {Place} place */
function pileButton({ game, turn }) {
  const look = () =>
    openSheet(say.pileTitle, () => {
      const { round } = turn.game;
      return round && [cardRow(round.discards ?? []), h("p", say.pileNote({ isFrozen: isFrozen(round) }))];
    });
  const count = game.round.discard_count - turn.dug.length;
  const frozen = count > 0 && isFrozen(game.round);
  return h("button.pile-size", { onclick: look, "data-frozen": frozen }, say.pileSize({ count, isFrozen: frozen }));
}

/** @param {Place} place */
function whyNoDraw({ game: { round, seats, you }, turn }) {
  if (turn.allows("draw_discard")) return say.noStock;
  const top = round.discard_top ?? "";
  if (/^([23].|JK)$/.test(top)) return say.whyNoPile.blocked;
  return isFrozen(round) || !seats[you.seat].opened ? say.whyNoPile.frozen : say.whyNoPile.noUse;
}

/** @type {import("../variant.js").Play} */
export const play = {
  takesWholePile: true,
  opensWithLayOffs: true,
  pileButton,
  whyNoDraw,

  instruction(place) {
    const { turn } = place;
    const problem = turn.preview?.problem;
    if (turn.owedCard) return say.owed({ card: cardWord(turn.owedCard), reason: problem?.reason ?? "" });
    if (problem?.code === "cannot_go_out") return say.keepACard;
    if (problem?.reason === "black_threes") return say.threesGoLast;
    if (turn.hasDrawn) return layingInstruction(place);
    return yourTurn(say.draw({ stock: turn.allows("draw_stock"), pile: turn.allows("draw_discard") }));
  },

  meter({ game: { seats, you }, turn }) {
    if (!turn.hasDrawn || seats[you.seat].opened) return null;
    const [points, needed] = [turn.preview?.opening_value ?? 0, you.opening_points ?? 0];
    return meter(say.opening({ points, needed }), points >= needed, Math.min(1, points / needed));
  },

  buttons: (place) => [passOrUndo(place), meldButton(place)],
};
