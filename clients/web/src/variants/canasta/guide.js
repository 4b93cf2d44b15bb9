// How to play Canasta, and the coach's words for it.

import * as shared from "../../guide/guide.en.json";
import { endRules } from "../../guide/shared-rules.js";
import * as say from "./guide.en.json";

export const coachWords = say.coach;

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({
  aim: say.aim,
  chapters: {
    [shared.chapters.turn]: [say.draw, say.laying, shared.ending, say.goingOut, say.emptyStock],
    [shared.chapters.melds]: [say.meld, say.canasta, say.stacks, say.opening],
    [say.chapters.pile]: [say.pile, say.frozen, say.blocked],
    [say.chapters.threes]: [say.redThrees, say.blackThrees],
    [shared.chapters.scoring]: [say.score, say.values, say.bonuses],
    [shared.chapters.end]: endRules(rules, say.target({ points: rules.target_score ?? 0 })),
  },
});
