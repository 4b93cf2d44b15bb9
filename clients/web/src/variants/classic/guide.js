// How to play a classic game.

import * as shared from "../../guide/guide.en.json";
import { endRules, jokerRules, layingRules, meldRules, rediscardRule } from "../../guide/shared-rules.js";
import * as say from "./guide.en.json";

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({
  aim: say.aim,
  chapters: {
    [shared.chapters.turn]: [
      rules.extra_first_card && say.extraCard,
      shared.draw,
      rules.taken_discard === "always" && say.playAtOnce,
      ...layingRules(rules),
      rules.taken_discard !== "always" && rediscardRule(rules),
      rules.empty_stock === "turn_over" ? say.turnOver : shared.reshuffle,
    ],
    [shared.chapters.melds]: meldRules(rules),
    [say.opening]: rules.opening_points ? openingRules(rules) : [],
    [shared.chapters.jokers]: [
      ...jokerRules(rules),
      rules.jokers > 0 && rules.joker_swap && rules.swap_from_sets === "complete" && say.completeSet,
    ],
    [shared.chapters.scoring]: scoringRules(rules),
    [shared.chapters.end]: endRules(rules),
  },
});

/** @param {Api.Rules} rules */
function openingRules(rules) {
  return [
    say.openingPoints({ points: rules.opening_points }),
    rules.ace_points === 1 ? say.openingLowAce : say.openingValues({ ace: rules.ace_points, isHigh: rules.ace_high }),
    rules.jokers > 0 && say.openingJoker,
    (rules.taken_discard ?? "opening") === "opening" && say.openWithDiscard,
  ];
}

/** @param {Api.Rules} rules */
function scoringRules(rules) {
  const isPenalty = rules.scoring === "penalty";
  const multiplier = rules.all_at_once_multiplier ?? 1;
  return [
    isPenalty ? say.penalty : say.bounty,
    say.handValues({ ace: rules.ace_points, hasJokers: rules.jokers > 0, joker: rules.joker_points }),
    multiplier > 1 && say.allAtOnce({ multiplier }),
    say.stalemate({ turns: rules.stalemate_turns, isPenalty }),
  ];
}
