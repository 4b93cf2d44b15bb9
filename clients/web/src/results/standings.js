// The heading of a result, and the players in order. A phone and a TV both show them.

import { h } from "../ui/dom.js";
import { avatar } from "../ui/widgets.js";
import { nameOf, who } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { bestTotalFirst, gameHeadline, roundHeadline, signed, whatWins, withMinus } from "./endings.js";
import * as say from "./standings.en.json";

/** @type {Record<string, string>} */
const REASONS = say.reasons;
const FOCUS_HOME = { tabindex: -1, "data-focus-home": true };

/**
 * Heads the game's result if it is over, and otherwise that of its last round.
 * @param {Api.Game} game
 */
export function resultHeading(game) {
  if (!game.result) return game.last_round && roundHeading(game, game.last_round);
  return h(
    "div.result-head",
    h("h2", FOCUS_HOME, gameHeadline(game, game.result)),
    h("p", whyItEnded(game, game.result), " ", whatWins(game), rankingNotes(game, game.result)),
  );
}

/** @param {Api.Game} game @param {Api.GameResult} result */
function whyItEnded(game, { reason }) {
  const stayers = game.seats.filter((seat) => !seat.has_left && !seat.eliminated);
  // The operator ended it, or nobody moved for months.
  const couldHaveGoneOn = reason === "abandoned" && stayers.length > 1 && stayers.some((seat) => !seat.bot);
  if (couldHaveGoneOn) return say.gameCutShort;
  return variantOf(game).words.gameEndings?.[reason] ?? REASONS[reason] ?? say.gameOver;
}

/**
 * Explains what would otherwise look like a fault in the order of the standings.
 * @param {Api.Game} game
 * @param {Api.GameResult} result
 */
const rankingNotes = ({ seats }, result) => [
  result.void && [" ", say.isVoid],
  result.standings.some(({ bonus }) => bonus) && [" ", say.bonusesDoNotRank],
  seats.some((seat) => seat.has_left && !seat.eliminated) && [" ", say.leaversRankLast],
];

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 */
export function roundHeading(game, result) {
  return h(
    "div.result-head",
    h("h2", FOCUS_HOME, roundHeadline(game, result)),
    h(
      "p",
      say.roundOver({ number: result.number }),
      " ",
      variantOf(game).results.roundNote?.(result),
      " ",
      whatWins(game),
    ),
  );
}

/**
 * Lists the players, the best first.
 * @param {Api.Game} game
 */
export function standings(game) {
  const order = game.result?.standings ?? [...game.seats].sort(bestTotalFirst(game.rules));
  return h(
    "ol.standings",
    { "aria-label": say.standings },
    order.map((standing) => standingView(game, standing)),
  );
}

/**
 * @param {Api.Game} game
 * @param {Partial<Api.Standing> & { seat: number, score: number }} standing
 */
function standingView(game, { seat, rank, score, bonus, rating_change: ratingChange }) {
  const { has_left: hasLeft, left_reason: leftReason, eliminated } = game.seats[seat];
  const absence = leftReason === "missed_turns" ? say.missedTurns : say.left;
  const facts = [
    eliminated ? say.eliminated : hasLeft && absence,
    bonus && say.bonus({ bonus }),
    ratingChange !== undefined && (ratingChange ? say.rating({ change: signed(ratingChange) }) : say.ratingUnchanged),
  ].filter(Boolean);
  return h(
    "li.scorer",
    { key: seat, "data-winner": rank === 1 },
    rank && h("span.rank", `${rank}.`),
    avatar(game.seats[seat]),
    h("span.grow", who(game, seat), facts.length > 0 && h("small", facts.join(" · "))),
    h("span.total", withMinus(score)),
  );
}

/** @param {Api.Game} game */
export const waitingFor = (game) => say.waitingFor({ names: game.waiting_for.map((seat) => nameOf(game, seat)) });

/** @param {Api.RoundResult} result */
export const roundTitle = ({ number }) => say.round({ number });
