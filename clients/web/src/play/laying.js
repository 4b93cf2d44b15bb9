// The ways in which the selected cards might go on the table. The server says which of them are legal.

import { JOKER, sorted } from "../cards/cards.js";
import { variantOf } from "../variants/registry.js";

/** @import { Turn } from "./turn.js" */
/**
 * @typedef {object} Way
 * @property {Api.AnyMoveAction} step What the player does.
 * @property {Api.MoveAction[]} actions All that would then be staged.
 */

/** @type {(turn: Turn, step: Api.MoveAction) => Way} */
const oneMore = (turn, step) => ({ step, actions: [...turn.staged.actions, step] });

/** @type {(turn: Turn, cards: string[]) => Way[]} */
export const waysToMeld = (turn, cards) =>
  variantOf(turn.game)
    .cards.meldActions(cards)
    .map((step) => oneMore(turn, step));

/**
 * If no way is legal, the first has the refusal that helps most.
 * @type {(turn: Turn, meld: Api.Meld, cards: string[]) => Way[]}
 */
export function waysToPlayOn(turn, meld, cards) {
  const { game } = turn;
  const layOffs = variantOf(game).cards.layOffActions(meld, cards, game.rules);
  const swap = oneMore(turn, { type: "swap_joker", meld_id: meld.id, card: cards[0] });
  const swaps = maySwap(turn, meld, cards) ? [swap] : [];
  const place = variantOf(game).play.opensWithLayOffs ? undefined : placeOfGrowing(turn, meld);
  if (place === undefined) return [...swaps, ...layOffs.map((step) => oneMore(turn, step))];
  // In rank order, the new cards leave the meld's jokers where they are.
  const added = cards.includes(JOKER) ? cards : sorted(cards, "rank");
  /** @type {(step: Api.AnyMoveAction) => Way} */
  const joining = (step) => {
    const actions = [...turn.staged.actions];
    const all = step.end === "low" ? [...added, ...meld.cards] : [...meld.cards, ...added];
    actions[place] = { type: "meld", kind: meld.kind, cards: all };
    return { step, actions };
  };
  return [...layOffs.map(joining), ...swaps];
}

/** @type {(turn: Turn, meld: Api.Meld, cards: string[]) => boolean} */
export const maySwap = ({ game }, meld, cards) =>
  cards.length === 1 && variantOf(game).cards.maySwap(meld, cards[0], game.rules);

/**
 * Finds the staged action that makes this meld, if only melds follow it. Cards then join that action, so that they
 * count towards an opening, as a lay-off would not. After any other action the player has opened, and can lay off.
 * @type {(turn: Turn, meld: Api.Meld) => number | undefined}
 */
function placeOfGrowing({ game, actions, melds }, { id }) {
  const fromEnd = melds.length - melds.findIndex((meld) => meld.id === id);
  const isStaged = fromEnd <= melds.length - game.round.melds.length;
  return isStaged && actions.slice(-fromEnd).every(({ type }) => type === "meld")
    ? actions.length - fromEnd
    : undefined;
}
