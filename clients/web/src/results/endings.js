// Puts the end of a round or of the game into words.

import { listed, who, winningTotal } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { holderOf } from "./stand-ins.js";

/** @type {Record<string, string>} */
const DRAWS = { stalemate: "Nobody could go out", stock_out: "The stock ran out" };

/** @type {Record<string, string>} */
const GAME_REASONS = {
  decided: "The table tallied up.",
  target_score: "The target score was reached.",
  max_rounds: "That was the last round.",
  deadline: "Nobody chose to play on in time.",
  abandoned: "Too few players stayed.",
};

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 */
export function roundHeadline(game, { winner, reason, seats }) {
  if (winner === undefined) return DRAWS[reason] ?? "The round was cut short";
  const name = holderOf(game, winner, Boolean(seats[winner].stand_in));
  const headline = variantOf(game).words.wins?.[reason];
  return headline?.({ you: name === "You", name }) ?? [name, reason === "out" ? " went out" : " won the round"];
}

/**
 * @param {import("../ui/words.js").Seating} game
 * @param {Api.GameResult} result
 */
export function gameHeadline(game, { standings }) {
  const winners = standings.filter(({ rank }) => rank === 1).map(({ seat }) => seat);
  if (winners.length === standings.length) return "It is a tie";
  const verb = winners.length > 1 ? " share the win" : winners[0] === game.you?.seat ? " win" : " wins";
  return [listed(winners.map((seat) => who(game, seat))), verb];
}

/** @param {Api.Game} game @param {Api.GameResult} result */
export function whyItEnded(game, { reason }) {
  const stayers = game.seats.filter((seat) => !seat.has_left && !seat.eliminated);
  // The operator ended it, or nobody moved for months.
  const couldHaveGoneOn = reason === "abandoned" && stayers.length > 1 && stayers.some((seat) => !seat.bot);
  if (couldHaveGoneOn) return "The game was cut short.";
  return variantOf(game).words.gameEndings?.[reason] ?? GAME_REASONS[reason] ?? "The game is over.";
}

/** @param {Api.Game} game */
export const whatWins = (game) => variantOf(game).results.whatWins?.(game.rules) ?? `${winningTotal(game.rules)}.`;

/** Returns a comparator. @type {(rules: Api.Rules) => (one: { score: number }, other: { score: number }) => number} */
export const bestTotalFirst = (rules) => (one, other) =>
  (rules.scoring === "penalty" ? 1 : -1) * (one.score - other.score);

/** @param {number} points */
export const withMinus = (points) => `${points}`.replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : withMinus(points));
