// Playing Gin: the first upcard, the count of deadwood, and the three ways to end a round.

import { without } from "../../cards/cards.js";
import { cardToPutDown, control, meter, yourTurn } from "../../play/place.js";
import { cardWord } from "../../ui/words.js";
import * as standard from "../standard.en.json";
import * as say from "./gin.en.json";
import { isGin } from "./melded.js";

/** @import { Place } from "../../play/place.js" */

const hasBigGin = (/** @type {Place} */ { game, turn }) => turn.allows("knock") && game.you.deadwood_points === 0;

/**
 * Finds a card that leaves gin when it is put down, trying the selected one first.
 * @param {Place} place
 */
const spareCard = ({ turn, hand }) =>
  [...hand.selection, ...turn.hand].find((card) => isGin(without(turn.hand, [card])));

/**
 * Returns the deadwood that putting the selected card down would leave.
 * @param {Place} place
 */
function deadwoodLeft(place) {
  const card = cardToPutDown(place);
  return card ? place.analyse(without(place.turn.hand, [card]))?.deadwood_points : undefined;
}

/** @type {import("../variant.js").Play} */
export const play = {
  instruction(place) {
    const { game, turn } = place;
    const { phase, discard_top: upcard, stock_count: stock } = game.round;
    if (phase === "offer" && upcard) return yourTurn(say.offer({ card: cardWord(upcard) }));
    if (turn.allows("draw_discard")) return yourTurn(standard.draw);
    if (turn.allows("draw_stock")) return yourTurn(say.bothPassed);
    if (hasBigGin(place)) return say.allMelded;
    if (turn.allows("knock")) return spareCard(place) ? say.haveGin : say.canKnock;
    return stock <= 2 ? say.lastDiscard : standard.discard;
  },

  whyNoDraw: ({ game }) => (game.round.phase === "offer" ? say.offerFirst : say.bothPassed),

  besidePilesNote: ({ knock_limit: limit }) => (limit ? say.limitNote({ limit }) : say.ginOnlyNote),

  meter(place) {
    const { round, you } = place.game;
    const [card, left] = [cardToPutDown(place), deadwoodLeft(place)];
    const points = left ?? you.deadwood_points ?? 0;
    const isSupposed = card && left !== undefined;
    const text = isSupposed ? say.deadwoodWithout({ points, card: cardWord(card) }) : say.deadwood({ points });
    return meter(text, points <= (round.knock_limit ?? 0));
  },

  buttons(place) {
    const { game, controls } = place;
    if (game.round.phase === "offer") {
      const options = { isReady: controls.suggests("pass") };
      return control(place, standard.pass, () => controls.sendAlone("pass"), options);
    }
    if (hasBigGin(place)) return control(place, say.bigGin, () => controls.sendAlone("knock"), { isReady: true });
    const [left, limit] = [deadwoodLeft(place), game.round.knock_limit ?? 0];
    const label = left === 0 || limit === 0 ? say.gin : say.knock;
    const isReady = left !== undefined && left <= limit;
    return control(place, label, () => controls.putDown("knock", say.cardWanted), { when: "after_draw", isReady });
  },

  win(place) {
    if (!place.turn.allows("knock")) return undefined;
    if (hasBigGin(place)) return { words: say.winByBigGin, move: { label: say.goBigGin, action: { type: "knock" } } };
    const card = spareCard(place);
    if (!card) return undefined;
    const words = say.winByGin({ card: cardWord(card) });
    return { words, move: { label: say.goGin, action: { type: "knock", card } } };
  },

  endingActions: ["knock"],

  meldLabel: ({ meld }) => standard.kinds[meld.kind],
};
