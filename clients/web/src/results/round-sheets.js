// The sheets about one round that has ended: its hands, its review, its replay and the check of its deal.

import { costliestMoves } from "../coach/review.js";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { actionButton } from "../ui/widgets.js";
import { dealCheckView } from "./deal/check-view.js";
import { replayView } from "./replay/replay-view.js";
import * as say from "./results.en.json";
import { showdown } from "./showdown.js";
import { roundHeading, roundTitle } from "./standings.js";

/** @import { Content } from "../ui/dom.js" */

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {() => Content} wayOn What leads away from the sheet.
 */
export function openRound(game, result, wayOn) {
  const back = h("button", { onclick: () => openRound(game, result, wayOn) }, say.backToRound(result));
  openSheet(roundTitle(result), () => [
    roundHeading(game, result),
    wayOn(),
    showdown(game, result),
    roundButtons(game, result, back),
    roundReview(game, result, back),
  ]);
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {Content} [back] Ends each of the sheets that these open.
 */
export function roundButtons(game, result, back) {
  const openCheck = async () => {
    const view = dealCheckView(game, result, await fetchRound(game, result.number));
    openSheet(say.dealTitle(result), () => [view, back]);
  };
  return h(
    "div.pair",
    actionButton("", say.replay, () => openReplay(game, result, back)),
    actionButton("", say.checkDeal, openCheck),
  );
}

/** @type {(game: Api.Game, result: Api.RoundResult, back?: Content) => Content} */
export const roundReview = (game, result, back) =>
  costliestMoves(game, result, (seq) => openReplay(game, result, back, seq));

/** @type {(game: Api.Game, result: Api.RoundResult, back?: Content, seq?: number) => Promise<void>} */
async function openReplay(game, result, back, seq) {
  const view = replayView(game, await fetchRound(game, result.number), seq);
  openSheet(say.replayTitle(result), () => [view(), back]);
}

/**
 * @param {Api.Game} game
 * @param {number} number
 */
async function fetchRound({ id }, number) {
  let replay = await asPlayer.getRound(id, number);
  while (replay.has_more) {
    const page = await asPlayer.getRound(id, number, { after: replay.events.at(-1)?.seq });
    replay = { ...page, events: [...replay.events, ...page.events] };
  }
  return replay;
}
