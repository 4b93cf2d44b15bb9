// How to play Contract Rummy, and the coach's words for it.

import * as shared from "../../guide/guide.en.json";
import { jokerRules } from "../../guide/shared-rules.js";
import { winningTotal } from "../../ui/words.js";
import * as say from "./guide.en.json";

export const coachWords = say.coach;

/** @type {import("../variant.js").Guide} */
export function guide(rules) {
  const { first_contract: first = 1, last_contract: last = 1, max_buys: buys = 0 } = rules;
  return {
    aim: say.aim,
    chapters: {
      [say.chapters.contracts]: Object.values(say.contracts).slice(first - 1, last),
      [shared.chapters.turn]: [shared.draw, say.opening, say.layingOff, shared.ending, shared.reshuffle],
      [shared.chapters.melds]: [say.set, say.run],
      [say.chapters.buying]: buys ? [say.wishing, say.buying, say.buys({ count: buys })] : [],
      [shared.chapters.jokers]: [...jokerRules(rules), rules.jokers > 0 && say.swap],
      [shared.chapters.scoring]: [say.score, say.stalemate({ turns: rules.stalemate_turns })],
      [shared.chapters.end]: [say.end({ last }), `${winningTotal(rules)}.`],
    },
  };
}
