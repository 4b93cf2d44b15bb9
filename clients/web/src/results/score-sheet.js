// The score sheet: each round's gains, and the totals. It follows the game while it is open.

import { asPlayer } from "../net/player.js";
import { withShortNames } from "../play/short-names.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { who } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { digest } from "./deal/check-view.js";
import { whatWins, withMinus } from "./endings.js";
import { Followed } from "./followed.js";
import * as say from "./results.en.json";
import { openRound } from "./round-sheets.js";
import { wasStoodIn } from "./stand-ins.js";
import { roundTitle } from "./standings.js";

/** @import { Table } from "../play/game-screen.js" */

const MOST_LEVEL_NAMES = 3;

/** @param {Table} table */
export function openScoreSheet(table) {
  /** @type {Followed<Api.ScoreSheet>} */
  const sheet = new Followed(() => asPlayer.listRounds(table.id));
  const back = () => h("button", { onclick: () => openScoreSheet(table) }, say.backToScoreSheet);
  openSheet(say.scoreSheet, () => {
    const { game } = table;
    const scores = (/** @type {Api.ScoreSheet} */ { items }) => [
      scoresView(game, items, (round) => openRound(game, round, back)),
      h("p.dim", whatWins(game), " ", items.length ? say.tapARound : say.noRoundYet),
    ];
    return [
      game.last_round ? sheet.follow(game.last_round.number).view(scores) : scores({ items: [] }),
      game.round && h("details.fine-print", h("summary", say.seal), digest(say.sealNoted, game.round.deal_commitment)),
    ];
  });
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult[]} rounds
 * @param {(round: Api.RoundResult) => void} open
 */
function scoresView(game, rounds, open) {
  const roundRow = (/** @type {Api.RoundResult} */ round) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("button", { "aria-label": roundTitle(round), onclick: () => open(round) }, round.number),
      ),
      round.seats.map((seat) => gainCell(game, round, seat)),
    );
  const isCrowded = game.seats.length > MOST_LEVEL_NAMES;
  const named = isCrowded ? withShortNames(game) : game;
  const standings = [...(game.result?.standings ?? [])].sort((one, other) => one.seat - other.seat);
  return h(
    "table.scores",
    { "aria-label": say.scores, "data-crowded": isCrowded },
    h(
      "thead",
      h(
        "tr",
        h("th", { scope: "col" }, say.round),
        game.seats.map(({ seat }) => h("th", { scope: "col", "data-seat": seat }, h("span", who(named, seat)))),
      ),
    ),
    h("tbody", rounds.map(roundRow)),
    h(
      "tfoot",
      footRow(
        say.total,
        game.seats.map(({ score }) => score),
      ),
      standings.some(({ bonus }) => bonus) &&
        footRow(
          say.bonus,
          standings.map(({ bonus = 0 }) => bonus),
        ),
    ),
  );
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} round
 * @param {Api.RoundSeat} seat
 */
function gainCell(game, round, seat) {
  const { wasOut, gainNote } = variantOf(game).results;
  if (wasOut?.(game.rules, seat)) return h("td", h("small", say.notes.out));
  const hasWon = seat.seat === round.winner;
  const note = wasStoodIn(round, seat) ? say.notes.standIn : hasWon ? say.notes.won : gainNote?.(seat);
  return h("td", { "data-winner": hasWon }, withMinus(seat.gained), note && h("small", ` ${note}`));
}

/**
 * @param {string} title
 * @param {number[]} figures
 */
const footRow = (title, figures) =>
  h(
    "tr",
    h("th", { scope: "row" }, title),
    figures.map((figure) => h("td", withMinus(figure))),
  );
