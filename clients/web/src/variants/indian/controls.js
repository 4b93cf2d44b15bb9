// Playing Indian Rummy: what a declaration still lacks, dropping, and declaring.

import { without } from "../../cards/cards.js";
import { cardToPutDown, control, meter, yourTurn } from "../../play/place.js";
import { h } from "../../ui/dom.js";
import { askFirst } from "../../ui/widgets.js";
import { cardWord, count } from "../../ui/words.js";

/** @import { Place } from "../../play/place.js" */

const CARD_WANTED = "Select the one card to put down, then declare.";

const isPure = (/** @type {Api.HandMeld} */ { kind, jokers }) => kind === "run" && !jokers.length;

/**
 * Returns the hand's deadwood and the run that it lacks for a declaration, leaving out the selected card.
 * @param {Place} place
 */
function appraise(place) {
  const { game, turn } = place;
  const card = cardToPutDown(place);
  const supposed = card ? place.analyse(without(turn.hand, [card])) : undefined;
  const analysis = supposed ?? place.analyse(turn.hand);
  const runs = analysis?.opening_melds.filter(({ kind }) => kind === "run");
  return {
    leftOut: supposed && card,
    points: supposed?.deadwood_points ?? game.you.deadwood_points ?? 0,
    lack: runs && (!runs.some(isPure) ? "no pure run" : runs.length < 2 && "no second run"),
    isDeclarable: turn.allows("declare") && supposed?.deadwood.length === 0,
  };
}

/** @param {Place} place */
const hasDrawn = ({ game: { round, you }, table }) =>
  table.events.some(
    (/** @type {Api.AnyGameEvent} */ { type, seat, seq }) =>
      seq > round.first_seq && seat === you.seat && type.startsWith("drew_"),
  );

/** @param {Place} place */
function mostToPay(place) {
  const { rules, round, you } = place.game;
  const awaitsFirstTurn = round.turn !== you.seat && !hasDrawn(place);
  return Math.floor((rules.max_penalty ?? Infinity) / (rules.edition && awaitsFirstTurn ? 2 : 1));
}

/** @param {Place} place */
function askToDrop(place) {
  const { game, turn, controls } = place;
  const { rules, you } = game;
  const words = () => {
    const cost = (hasDrawn(place) ? rules.middle_drop : rules.first_drop) ?? 0;
    const isOut = rules.pool !== undefined && game.seats[you.seat].score + cost >= rules.pool;
    return [`You sit the rest of it out, and pay ${count(cost, "point")}.`, isOut && " That puts you out of the pool."];
  };
  const isPossible = () => turn.allows("drop");
  askFirst({ title: "Drop this round?", words, yes: "Drop out", isPossible, action: () => controls.sendAlone("drop") });
}

/** @type {import("../variant.js").Play} */
export const play = {
  instruction({ turn }) {
    if (turn.allows("draw_discard")) return yourTurn("Tap the stock or the discard.");
    if (turn.allows("draw_stock")) return yourTurn("The discard is wild, so tap the stock.");
    if (turn.allows("declare")) return [h("b", "You can declare! "), "Select the spare card."];
    return "Select a card to discard.";
  },

  whyNoDraw: () => "A wild card cannot be taken from the discards.",

  besidePilesNote: () => "That card only shows which rank is wild. It cannot be taken.",

  meter(place) {
    const { leftOut, points, lack } = appraise(place);
    const most = mostToPay(place);
    const text = [
      `Deadwood: ${points}`,
      points > most && ` (pays ${most})`,
      leftOut && [" without ", cardWord(leftOut)],
    ];
    return meter([text, lack && ` · ${lack}`], points === 0 && lack === false);
  },

  buttons(place) {
    const { turn, controls } = place;
    return turn.hasDrawn
      ? control(place, "Declare", () => controls.putDown("declare", CARD_WANTED), {
          isReady: appraise(place).isDeclarable,
        })
      : control(place, "Drop", () => askToDrop(place), { isReady: controls.suggests("drop") });
  },

  win(place, card) {
    if (!place.turn.allows("declare")) return undefined;
    if (!appraise(place).isDeclarable) return { words: "You can declare, if you put the right card down." };
    return { words: "You can declare.", move: { label: "Declare", action: { type: "declare", card } } };
  },

  endingActions: ["declare"],

  meldLabel({ meld, counts }) {
    const name = isPure(meld) ? "Pure run" : meld.kind === "run" ? "Run" : "Set";
    return counts ? name : `${name}, not yet`;
  },
};
