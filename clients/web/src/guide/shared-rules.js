// The lines of How to play that several games share.

import { winningTotal } from "../ui/words.js";
import * as say from "./guide.en.json";

/** @type {Record<string, string>} */
const JOKER_LIMITS = say.jokerLimits;

/** @param {Api.Rules} rules */
export function meldRules(rules) {
  const aces = rules.wrap_around ? say.aceWraps : say.aceHigh;
  return [say.set, say.run, rules.ace_high ? aces : say.aceLow];
}

/**
 * Explains jokers, in the games whose melds lie on the table.
 * @param {Api.Rules} rules
 */
export function jokerRules(rules) {
  if (!rules.jokers) return [];
  return [
    say.joker,
    JOKER_LIMITS[rules.meld_jokers ?? "any"],
    rules.joker_swap ? say.swap : say.noSwap,
    rules.joker_discard === false && say.jokerDiscard,
  ];
}

/**
 * Explains a turn after its draw, in the games whose melds lie on the table.
 * @param {Api.Rules} rules
 */
export const layingRules = (rules) => [say.laying, say.ending, rules.must_discard ? say.mustDiscard : say.mayDiscard];

/** @param {Api.Rules} rules */
export const rediscardRule = (rules) => (rules.rediscard ? say.rediscard : say.noRediscard);

/**
 * @param {Api.Rules} rules
 * @param {string} [target] Replaces the words for `target_score`.
 */
export const limitRules = (rules, target = say.target({ points: rules.target_score ?? 0 })) => [
  Boolean(rules.target_score) && target,
  Boolean(rules.max_rounds) && say.lastRound({ round: rules.max_rounds ?? 0 }),
];

/**
 * Says how a game ends that the best total wins.
 * @type {typeof limitRules}
 */
export const endRules = (rules, target) => [
  ...limitRules(rules, target),
  !rules.target_score && !rules.max_rounds && say.openEnd,
  `${winningTotal(rules)}.`,
];
