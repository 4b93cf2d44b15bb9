// Playing Indian Rummy: what a declaration still lacks, dropping, and declaring.

import { without } from "../../cards/cards.js";
import { cardToPutDown, control, meter, yourTurn } from "../../play/place.js";
import { askFirst } from "../../ui/widgets.js";
import { cardWord } from "../../ui/words.js";
import * as standard from "../standard.en.json";
import * as say from "./indian.en.json";

/** @import { Place } from "../../play/place.js" */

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
    lack: runs && (!runs.some(isPure) ? say.noPureRun : runs.length < 2 && say.noSecondRun),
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
    return say.dropCost({ points: cost, isOut });
  };
  const isPossible = () => turn.allows("drop");
  askFirst({ title: say.askToDrop, words, yes: say.dropOut, isPossible, action: () => controls.sendAlone("drop") });
}

/** @type {import("../variant.js").Play} */
export const play = {
  instruction({ turn }) {
    if (turn.allows("draw_discard")) return yourTurn(standard.draw);
    if (turn.allows("draw_stock")) return yourTurn(say.wildDiscard);
    if (turn.allows("declare")) return say.canDeclare;
    return standard.discard;
  },

  whyNoDraw: () => say.whyNoDraw,

  besidePilesNote: () => say.setAsideNote,

  meter(place) {
    const { leftOut, points, lack } = appraise(place);
    const most = mostToPay(place);
    const values = { points, most, isCapped: points > most };
    const text = leftOut ? say.deadwoodWithout({ ...values, card: cardWord(leftOut) }) : say.deadwood(values);
    return meter([text, lack && ` · ${lack}`], points === 0 && lack === false);
  },

  buttons(place) {
    const { turn, controls } = place;
    return turn.hasDrawn
      ? control(place, say.declare, () => controls.putDown("declare", say.cardWanted), {
          isReady: appraise(place).isDeclarable,
        })
      : control(place, say.drop, () => askToDrop(place), { isReady: controls.suggests("drop") });
  },

  win(place, card) {
    if (!place.turn.allows("declare")) return undefined;
    if (!appraise(place).isDeclarable) return { words: say.winByOtherCard };
    return { words: say.win, move: { label: say.declare, action: { type: "declare", card } } };
  },

  endingActions: ["declare"],

  meldLabel({ meld, counts }) {
    const name = isPure(meld) ? say.pureRun : standard.kinds[meld.kind];
    return counts ? name : say.notYet({ meld: name });
  },
};
