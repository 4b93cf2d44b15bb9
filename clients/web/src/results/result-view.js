// The end of a round or of the game, on the phone.

import { asPlayer } from "../net/player.js";
import { stories } from "../play/narration.js";
import { clubLink } from "../play/title.js";
import { h } from "../ui/dom.js";
import { errorLine } from "../ui/shell.js";
import { actionButton, askFirst } from "../ui/widgets.js";
import { timeLeft } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { roundHeadline } from "./endings.js";
import { Rematch } from "./rematch.js";
import * as say from "./results.en.json";
import { roundButtons, roundReview } from "./round-sheets.js";
import { openScoreSheet } from "./score-sheet.js";
import { showdown } from "./showdown.js";
import { seatedAsThen } from "./stand-ins.js";
import { resultHeading, roundTitle, standings, waitingFor } from "./standings.js";

/** @import { Table } from "../play/game-screen.js" */

/** @type {WeakMap<Table, Rematch>} */
const rematches = new WeakMap();

/** @param {Table} table */
export function resultView(table) {
  const { game } = table;
  const round = game.last_round;
  if (!rematches.has(table)) rematches.set(table, new Rematch(table));
  return h(
    "main.page.results",
    h(
      "section.panel.result",
      { key: game.status },
      resultHeading(game),
      game.result ? [standings(game), rematches.get(table)?.view(), clubLink(game)] : decision(table),
      errorLine(),
    ),
    round &&
      h(
        "section.panel.hands-panel",
        game.result &&
          h(
            "div",
            h("h2", roundTitle(round)),
            h("p.dim", roundHeadline(game, round), ". ", variantOf(game).results.roundNote?.(round)),
          ),
        showdown(game, round),
        lastTurn(table, round),
      ),
    round &&
      h("div.stack", h("button", { onclick: () => openScoreSheet(table) }, say.scoreSheet), roundButtons(game, round)),
    // It comes a moment later, so it goes last, where it moves nothing.
    round && roundReview(game, round),
  );
}

/**
 * The table vanishes with the round, so this says how it was won.
 * @param {Table} table
 * @param {Api.RoundResult} round
 */
function lastTurn({ game, events }, round) {
  const end = events.findIndex((event) => event.type === "round_ended" && event.round_result.number === round.number);
  const story = round.winner !== undefined && end > 0 && stories(seatedAsThen(game, round), events.slice(0, end)).pop();
  return story && h("p.centred.last-turn", story.content);
}

/** @param {Table} table */
function decision(table) {
  const { game } = table;
  const seat = game.seats[game.you?.seat ?? -1];
  if (seat.left_reason === "missed_turns" && !seat.eliminated) {
    return actionButton(".primary", say.takeSeatBack, () => table.update(() => asPlayer.resumeGame(table.id)));
  }
  const time = game.deadline && h("p.centred.dim", say.timeToDecide({ timeLeft: timeLeft(game.deadline) }));
  if (!game.waiting_for.includes(seat.seat)) {
    return [h("p.centred", seat.eliminated && [say.youAreOut, " "], waitingFor(game)), time];
  }
  const number = game.last_round?.number ?? 0;
  const playOn = () => table.update(() => asPlayer.decide(table.id, { round_number: number, choice: "play_on" }));
  return [
    h(
      "div.pair",
      actionButton(".primary", say.playOn, playOn),
      h("button", { onclick: () => askToTallyUp(table, number) }, say.tallyUp),
    ),
    time,
  ];
}

/**
 * @param {Table} table
 * @param {number} number The round after which the player asked.
 */
function askToTallyUp(table, number) {
  const isOpen = () => table.game.status === "between_rounds" && table.game.last_round?.number === number;
  askFirst({
    title: say.tallyUpTitle,
    words: () => {
      if (isOpen()) return say.tallyUpWarning;
      return table.game.result ? say.endedMeanwhile : say.dealtMeanwhile;
    },
    yes: say.endGame,
    isPossible: isOpen,
    action: () => table.update(() => asPlayer.decide(table.id, { round_number: number, choice: "finish" })),
  });
}
