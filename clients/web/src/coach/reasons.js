// The coach's reasons, in words for a player. They come from a code and its facts, since `detail` is English.

import { cardWord, cardWords, nameOf, withCards } from "../ui/words.js";
import { COACH_WORDS } from "../variants/guides.js";
import * as say from "./reasons.en.json";

/** @import { Content } from "../ui/dom.js" */
/** @typedef {Record<"card" | "cards" | "name", Content> & { kind: string, count: number, points: number }} Facts */

/** @type {Record<string, Content | ((facts: Facts) => Content)>} */
const WORDS = { ...say.merits, ...say.faults, ...COACH_WORDS };

/** @type {(game: Api.Game, explained: Api.Hint | Api.ReviewItem) => Content} */
export function reasonWords(game, { reason, detail, card, cards = [], seat, kind = "", count = 0, points = 0 }) {
  const words = WORDS[reason] ?? withCards(detail);
  if (typeof words !== "function") return words;
  return words({
    card: card && cardWord(card),
    cards: cardWords(cards),
    name: nameOf(game, seat),
    kind,
    count,
    points,
  });
}
