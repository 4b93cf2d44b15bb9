// Sets a suggested move up for the player. The server suggests from the start of the move, knowing nothing of what is
// staged, so the suggestion is added to that where it fits, and only told where it does not.

import { asPlayer } from "../net/player.js";
import { variantOf } from "../variants/registry.js";

/** @import { Turn } from "./turn.js" */
/** @typedef {{ actions: Api.AnyMoveAction[], needsUndo: boolean }} SetUp */
/** @typedef {SetUp & { suggestion: Api.Hint }} Hint */

const LAYING = ["meld", "lay_off", "swap_joker"];

const isStageable = (/** @type {Api.AnyMoveAction} */ { type, count }) => LAYING.includes(type) || Boolean(count);

/** @type {(turn: Turn) => (action: Api.AnyMoveAction) => boolean} */
export const endsTurn = (turn) => (action) =>
  ["discard", ...(variantOf(turn.game).play.endingActions ?? [])].includes(action.type);

/**
 * @param {Turn} turn
 * @returns {Promise<Hint>}
 */
export async function setUpHint(turn) {
  const suggestion = await asPlayer.getHint(turn.game.id);
  const count = variantOf(turn.game).play.takesWholePile ? turn.game.round.discard_count : undefined;
  const actions = suggestion.actions.map((action) => (action.type === "draw_discard" ? { count, ...action } : action));
  return { ...(await setUp(turn, actions)), suggestion };
}

/** @type {(turn: Turn, suggested: Api.MoveAction[]) => Promise<SetUp>} */
async function setUp(turn, suggested) {
  if (turn.actions.length) return addToStaged(turn, suggested);
  // What follows a draw that the whole table sees must wait until it has been made.
  const actions = isStageable(suggested[0]) ? suggested : suggested.slice(0, 1);
  await turn.staged.replace(actions.filter(isStageable));
  return { actions, needsUndo: false };
}

/** @type {(turn: Turn, suggested: Api.MoveAction[]) => Promise<SetUp>} */
async function addToStaged(turn, suggested) {
  const staged = turn.staged.actions;
  let staging = await turn.staged.check(staged);
  for (const action of suggested.filter(isStageable)) {
    const longer = await turn.staged.check([...staging.actions, action]);
    if (longer.preview.valid) staging = longer;
  }
  const ending = suggested.filter(endsTurn(turn));
  const canEnd = ending.length > 0 && (await turn.staged.check([...staging.actions, ...ending])).preview.complete;
  const actions = [...staging.actions.slice(staged.length), ...(canEnd ? ending : [])];
  if (!staging.preview.complete) return { actions: suggested, needsUndo: true };
  if (actions.length) await turn.staged.keep(staging);
  const isFollowed = suggested.every((action) => staged.some((own) => isAlike(own, action)));
  return actions.length || isFollowed || staging.preview.goes_out
    ? { actions, needsUndo: false }
    : { actions: suggested, needsUndo: true };
}

/** @type {(one: Api.MoveAction, other: Api.MoveAction) => boolean} */
function isAlike(one, other) {
  const gist = (/** @type {Api.AnyMoveAction} */ { type, card, cards = [], count }) =>
    `${[type, card, count, [...cards].sort()]}`;
  return gist(one) === gist(other);
}
