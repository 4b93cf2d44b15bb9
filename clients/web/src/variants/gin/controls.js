// Playing Gin: the first upcard, the count of deadwood, and the three ways to end a round.

import { without } from "../../cards/cards.js";
import { cardToPutDown, control, meter, yourTurn } from "../../play/place.js";
import { h } from "../../ui/dom.js";
import { cardWord } from "../../ui/words.js";
import { isGin } from "./melded.js";

/** @import { Place } from "../../play/place.js" */

const CARD_WANTED = "Select the one card to put face down, then knock.";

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
    if (phase === "offer" && upcard) return yourTurn(["Tap ", cardWord(upcard), " to take it, or pass."]);
    if (turn.allows("draw_discard")) return yourTurn("Tap the stock or the discard.");
    if (turn.allows("draw_stock")) return yourTurn("You both passed, so draw from the stock.");
    if (hasBigGin(place)) return h("b", "All eleven cards are melded!");
    if (turn.allows("knock"))
      return [h("b", spareCard(place) ? "You have gin! " : "You can knock. "), "Select a card to put down."];
    return stock <= 2 ? "Your discard ends the round, with no score." : "Select a card to discard.";
  },

  whyNoDraw: ({ game }) =>
    game.round.phase === "offer" ? "First take the face-up card, or pass." : "You both passed, so draw from the stock.",

  besidePilesNote: ({ knock_limit: limit }) =>
    limit ? `You can knock once your deadwood is ${limit} or less.` : "In this round only gin ends the play.",

  meter(place) {
    const { round, you } = place.game;
    const [card, left] = [cardToPutDown(place), deadwoodLeft(place)];
    const points = left ?? you.deadwood_points ?? 0;
    const supposing = card && left !== undefined && [" without ", cardWord(card)];
    return meter([`Deadwood: ${points}`, supposing], points <= (round.knock_limit ?? 0));
  },

  buttons(place) {
    const { game, controls } = place;
    if (game.round.phase === "offer") {
      const options = { isReady: controls.suggests("pass") };
      return control(place, "Pass", () => controls.sendAlone("pass"), options);
    }
    if (hasBigGin(place)) return control(place, "Big gin", () => controls.sendAlone("knock"), { isReady: true });
    const [left, limit] = [deadwoodLeft(place), game.round.knock_limit ?? 0];
    const label = left === 0 || limit === 0 ? "Gin" : "Knock";
    const isReady = left !== undefined && left <= limit;
    return control(place, label, () => controls.putDown("knock", CARD_WANTED), { when: "after_draw", isReady });
  },

  win(place) {
    if (!place.turn.allows("knock")) return undefined;
    if (hasBigGin(place))
      return { words: "You have big gin.", move: { label: "Go big gin", action: { type: "knock" } } };
    const card = spareCard(place);
    if (!card) return undefined;
    const words = ["You have gin, with ", cardWord(card), " to spare."];
    return { words, move: { label: "Go gin", action: { type: "knock", card } } };
  },

  endingActions: ["knock"],

  meldLabel: ({ meld }) => (meld.kind === "run" ? "Run" : "Set"),
};
