// The coach's review of the player's own moves in a round that has ended.

import { asPlayer } from "../net/player.js";
import { answerTo } from "../play/analyses.js";
import { advice } from "../play/narration.js";
import { h } from "../ui/dom.js";
import { actionButton } from "../ui/widgets.js";
import { reasonWords } from "./reasons.js";
import * as say from "./review.en.json";

const COSTLIEST = 3;
/** In points. A smaller loss is within the coach's own error. */
const WORTH_A_MENTION = 1;

/**
 * Returns undefined until the review has come, and the page then repaints.
 * @type {(game: Api.Game, round: Api.RoundResult) => Api.ReviewItem[] | undefined}
 */
export const reviewOf = ({ id, you }, { number }) =>
  you && answerTo(["review", id, you.seat, number], () => fetchReview(id, number));

/** @type {(id: string, number: number) => Promise<Api.ReviewItem[]>} */
async function fetchReview(id, number) {
  let { items, has_more: hasMore } = await asPlayer.getReview(id, number);
  while (hasMore) {
    const page = await asPlayer.getReview(id, number, { after: items.at(-1)?.seq });
    [items, hasMore] = [[...items, ...page.items], page.has_more];
  }
  return items;
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} round
 * @param {(seq: number) => Promise<unknown>} showInReplay
 */
export function costliestMoves(game, round, showInReplay) {
  const items = reviewOf(game, round);
  if (!items?.length) return null;
  const costly = items.filter(({ loss }) => loss >= WORTH_A_MENTION).sort((one, other) => other.loss - one.loss);
  const shown = costly.slice(0, COSTLIEST);
  const row = (/** @type {Api.ReviewItem} */ item) =>
    h(
      "li",
      { key: item.seq },
      actionButton("", judgement(game, item), () => showInReplay(item.seq)),
    );
  return h(
    "section.costliest",
    h("h3", say.costliest({ count: shown.length })),
    shown.length ? h("ol", shown.map(row)) : h("p.dim", say.nothingCostly),
  );
}

/** @type {(game: Api.Game, item: Api.ReviewItem) => ReturnType<typeof h>} */
export function judgement(game, item) {
  const { verdict, loss, best } = item;
  const isBest = verdict === "best";
  return h(
    "span.judgement",
    { "data-verdict": verdict },
    isBest
      ? h("span", say.wasBest({ advice: advice(game, best) }))
      : h("b", say.verdict({ verdict }), loss >= WORTH_A_MENTION && say.loss({ points: Math.round(loss) })),
    h("span", reasonWords(game, item)),
    !isBest && h("small", say.better({ advice: advice(game, best) })),
  );
}
