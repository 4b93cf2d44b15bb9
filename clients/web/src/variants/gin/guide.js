// How to play Gin.

import * as shared from "../../guide/guide.en.json";
import { endRules, meldRules } from "../../guide/shared-rules.js";
import * as say from "./guide.en.json";

/** @type {import("../variant.js").Guide} */
export const guide = (rules) => ({
  aim: say.aim,
  chapters: {
    [shared.chapters.turn]: [say.offer, shared.draw, say.discard],
    [shared.chapters.melds]: [...meldRules(rules), say.bands, say.values],
    [say.knocking]: [knockLimit(rules), say.howToKnock, say.layOffs, Boolean(rules.edition) && say.groupings],
    [shared.chapters.scoring]: [
      say.knock,
      say.undercut({ bonus: rules.undercut_bonus ?? 0 }),
      say.gin({ bonus: rules.gin_bonus ?? 0 }),
      say.bigGin({ bonus: rules.big_gin_bonus ?? 0 }),
      say.stalemate({ turns: rules.stalemate_turns }),
      Boolean(rules.edition) && say.redeal,
    ],
    [shared.chapters.end]: [
      ...endRules(rules),
      Boolean(rules.box_bonus) && say.boxBonus({ bonus: rules.box_bonus ?? 0 }),
      Boolean(rules.game_bonus && rules.target_score) && say.gameBonus({ bonus: rules.game_bonus ?? 0 }),
      Boolean(rules.box_bonus || (rules.game_bonus && rules.target_score)) && say.bonuses,
    ],
  },
});

/** @param {Api.Rules} rules */
function knockLimit({ oklahoma, knock_limit: limit }) {
  if (oklahoma) return say.oklahoma;
  return limit ? say.limit({ limit }) : say.ginOnly;
}
