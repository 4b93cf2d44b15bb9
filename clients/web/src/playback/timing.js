// How long each event is shown, and what is left out when there is not the time for all.

import { isYourTurn } from "rummy-client";

/** A plain turn takes a second. An event that is not listed moves no card, and takes no time. */
const EVENT_MS = /** @type {Record<string, number>} */ ({
  round_started: 1400,
  drew_stock: 450,
  drew_discard: 600,
  put_back: 500,
  melded: 750,
  laid_off: 600,
  joker_swapped: 750,
  discarded: 550,
  stock_rebuilt: 800,
  turn_timed_out: 700,
  passed: 700,
  dropped: 900,
  knocked: 800,
  declared: 800,
  bought: 800,
  red_three: 600,
  round_ended: 2200,
});
const LONGEST_MS = 7000;
const SHARE_OF_CLOCK = 0.05;
const FASTEST = 2;

/** A round that was abandoned has no ending to show. @param {Api.AnyGameEvent} event */
export const durationOf = ({ type, round_result: result }) => (result?.reason !== "abandoned" && EVENT_MS[type]) || 0;

/** Returns how long the table may lag behind this game. @param {Api.Game} game */
export function timeAllowed(game) {
  const timeLeft = isYourTurn(game) && game.deadline ? Date.parse(game.deadline) - Date.now() : Infinity;
  return Math.min(LONGEST_MS, timeLeft * SHARE_OF_CLOCK);
}

/**
 * Picks the event to show next, so that all are over in time. They speed up first, and then the earliest are left out.
 * @param {Api.AnyGameEvent[]} events At least one, each with a duration.
 * @param {number} timeMs
 * @returns {{ event: Api.AnyGameEvent, ms: number }}
 */
export function nextBeat([event, ...later], timeMs) {
  const total = later.reduce((sum, each) => sum + durationOf(each), durationOf(event));
  if (later.length && total > timeMs * FASTEST) return nextBeat(later, timeMs);
  return { event, ms: durationOf(event) * Math.max(0, Math.min(1, timeMs / total)) };
}
