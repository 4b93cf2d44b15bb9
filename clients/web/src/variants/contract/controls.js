// Playing Contract Rummy: the contract in one move, and wishes between turns.

import { layingInstruction, meldButton, meter, undoButton, yourTurn } from "../../play/place.js";
import { h } from "../../ui/dom.js";
import * as standard from "../standard.en.json";
import * as say from "./contract.en.json";
import { discardOffTurn, mayBuy, openWishes } from "./wishes.js";

const LAST_CONTRACT = 7;

/** @param {Api.Round} round */
export function contractOf({ contract }) {
  const { number = 1, sets = 0, runs = 0 } = contract ?? {};
  const melds = [sets > 0 && say.sets({ count: sets }), runs > 0 && say.runs({ count: runs })];
  return say.contract({ number, melds: melds.flatMap((each) => each || []), isWholeHand: number === LAST_CONTRACT });
}

/** @type {import("../variant.js").Play} */
export const play = {
  discardOffTurn,

  instruction(place) {
    const { game, turn } = place;
    const { preview } = turn;
    if (!turn.hasDrawn) return yourTurn(standard.draw);
    if (preview?.problem?.code === "contract_not_met") return say.meldMore;
    const hasJustOpened = game.seats[game.you.seat].opened ? !turn.allows("lay_off") : preview;
    if (hasJustOpened && !preview?.goes_out) return say.layOffLater;
    return turn.allows("lay_off") && !preview ? say.selectToLayOff : layingInstruction(place);
  },

  whyNoDraw: () => "",

  meter: ({ game: { round, seats, you }, turn }) =>
    meter(contractOf(round), seats[you.seat].opened || Boolean(turn.preview?.complete)),

  buttons(place) {
    const { game, turn } = place;
    const label = [say.wishes, h("small", say.wishCount({ count: game.you.wishes?.length ?? 0 }))];
    return [
      mayBuy(game) && !turn.actions.length
        ? h("button.tool", { onclick: () => openWishes(place) }, label)
        : undoButton(place),
      meldButton(place),
    ];
  },
};
