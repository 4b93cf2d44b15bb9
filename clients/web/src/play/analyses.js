// What the views ask the server: how some cards group, and whether a step is legal. Each question is asked when a view
// first needs it. Its answer is undefined until it has come, and the page then repaints. A turn can be played without.

import { RummyError } from "rummy-client";
import { asPlayer } from "../net/player.js";
import { repaint } from "../ui/shell.js";
import { variantOf } from "../variants/registry.js";

const MOST_KEPT = 80;

/** @type {Map<string, unknown>} */
const answers = new Map();

/**
 * @param {import("./turn.js").Seated} game
 * @param {string[]} cards
 */
export function analysisOf(game, cards) {
  const body = { variant: game.variant, ...variantOf(game).cards.analysisFields(game), cards: [...cards].sort() };
  return cards.length ? answerTo(body, () => asPlayer.analyseHand(body)) : undefined;
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {Api.MoveAction[]} actions
 */
export const isLegal = (turn, actions) =>
  answerTo([turn.game.id, turn.position, actions], () => turn.staged.check(actions))?.preview.valid;

/** @type {<Answer>(question: object, call: () => Promise<Answer>) => Answer | undefined} */
export function answerTo(question, call) {
  const key = JSON.stringify(question);
  if (!answers.has(key)) ask(key, call);
  return /** @type {Awaited<ReturnType<typeof call>> | undefined} */ (answers.get(key));
}

/** @type {(key: string, call: () => Promise<unknown>) => Promise<void>} */
async function ask(key, call) {
  if (answers.size >= MOST_KEPT) answers.delete([...answers.keys()][0]);
  answers.set(key, undefined);
  try {
    answers.set(key, await call());
    repaint();
  } catch (error) {
    if (!(error instanceof RummyError)) throw error;
    if (error.isUnsettled) answers.delete(key);
    else if (error.status === 429) setTimeout(() => answers.delete(key), error.retryAfterSeconds * 1000);
  }
}
