// Puts the end of a round or of the game into words.

import { about, nameOf, winningTotal } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./endings.en.json";
import { holderOf } from "./stand-ins.js";

/** @type {Record<string, string>} */
const DRAWS = say.draws;

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 */
export function roundHeadline(game, { winner, reason, seats }) {
  if (winner === undefined) return DRAWS[reason] ?? say.roundCutShort;
  const headline = variantOf(game).words.wins?.[reason] ?? (reason === "out" ? say.wentOut : say.wonRound);
  return headline(seats[winner].stand_in ? { you: false, name: holderOf(game, winner, true) } : about(game, winner));
}

/**
 * @param {import("../ui/words.js").Seating} game
 * @param {Api.GameResult} result
 */
export function gameHeadline(game, { standings }) {
  const winners = standings.filter(({ rank }) => rank === 1).map(({ seat }) => seat);
  if (winners.length === standings.length) return say.tie;
  if (winners.length === 1) return say.wins(about(game, winners[0]));
  const others = winners.filter((seat) => seat !== game.you?.seat);
  const arePartners = new Set(winners.map((seat) => game.seats[seat].side ?? seat)).size === 1;
  return (arePartners ? say.sideWins : say.shareWin)({
    you: others.length < winners.length,
    names: others.map((seat) => nameOf(game, seat)),
  });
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
