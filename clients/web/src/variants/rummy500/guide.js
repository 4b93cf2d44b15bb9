// How to play Rummy 500.

import * as shared from "../../guide/guide.en.json";
import { endRules, jokerRules, layingRules, meldRules } from "../../guide/shared-rules.js";
import * as say from "./guide.en.json";

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({
  aim: say.aim,
  chapters: {
    [shared.chapters.turn]: [
      say.draw,
      say.deepest,
      ...layingRules(rules),
      rules.rediscard ? say.rediscard : say.noRediscard,
      say.emptyStock,
    ],
    [shared.chapters.melds]: meldRules(rules),
    [shared.chapters.jokers]: jokerRules(rules),
    [shared.chapters.scoring]: [
      say.score,
      rules.ace_points === 1 ? say.lowAce : say.values({ ace: rules.ace_points }),
      rules.jokers > 0 && say.joker({ points: rules.joker_points }),
      say.colour,
      say.goingOut,
      say.stalemate({ turns: rules.stalemate_turns }),
    ],
    [shared.chapters.end]: endRules(rules, say.target({ points: rules.target_score ?? 0 })),
  },
});
