// How to play Indian Rummy.

import * as shared from "../../guide/guide.en.json";
import { endRules, limitRules, meldRules } from "../../guide/shared-rules.js";
import * as say from "./guide.en.json";

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({
  aim: say.aim,
  chapters: {
    [shared.chapters.turn]: [
      shared.draw,
      say.discard,
      say.drop({ first: rules.first_drop ?? 0, later: rules.middle_drop ?? 0 }),
      shared.reshuffle,
    ],
    [shared.chapters.melds]: meldRules(rules),
    [say.wildCards]: [rules.jokers ? say.wildWithJokers : say.wild, say.tinted, say.wildDiscard],
    [say.declaring]: [say.twoRuns, say.bands, say.wrongDeclaration],
    [shared.chapters.scoring]: [
      say.most({ points: rules.max_penalty ?? 0 }),
      Boolean(rules.edition) && say.beforeFirstTurn({ points: Math.floor((rules.max_penalty ?? 0) / 2) }),
      say.whatCounts,
      say.values,
      say.stalemate({ turns: rules.stalemate_turns }),
    ],
    [shared.chapters.end]: [
      Boolean(rules.pool) && say.pool({ points: rules.pool ?? 0 }),
      ...(rules.pool ? limitRules(rules) : endRules(rules)),
    ],
  },
});
