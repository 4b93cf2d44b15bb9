// A tournament as a line in its club's list, and its rounds' tables.

import { asPlayer, currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { actionButton, button, folded } from "../ui/widgets.js";
import { seatName } from "../ui/words.js";
import { variantTitle } from "../variants/registry.js";
import { figure } from "./ranking.js";
import * as say from "./tournaments.en.json";

/**
 * @typedef {object} Shown
 * @property {Api.Tournament} tournament
 * @property {Api.Club} club
 * @property {(change: Promise<unknown>) => Promise<unknown>} after Makes a change, and reads the tournament again.
 */

/** @param {Api.TournamentOutline} tournament */
export const summary = ({ variant, format, status, round_number: number, round_count: count = 0, player_count }) =>
  [
    variantTitle(variant),
    say.formats[format],
    say.playerCount({ count: player_count }),
    say.progress({ status, number, count }),
  ].join(" · ");

/** @param {Api.TournamentOutline} tournament */
export function tournamentEntry(tournament) {
  const { id, name, has_entered: hasEntered, ended_at: endedAt } = tournament;
  const title = h("span.grow", h("b", h("bdi", name)), " ", h("small", summary(tournament)));
  return h(
    "li",
    { key: id },
    h("a", { href: `#tournament/${id}` }, title, hasEntered && !endedAt && h("span.badge", say.entered)),
  );
}

/** @param {Pick<Shown, "tournament" | "club">} shown @param {string} id */
export function plainName({ tournament, club }, id) {
  const { name = "?" } = [...club.members, ...tournament.standings].find((each) => each.player_id === id) ?? {};
  return seatName({ seats: [] }, { name, player_id: id });
}

/** @param {Shown} shown @param {string} id */
export const nameIn = (shown, id) => h("bdi", plainName(shown, id));

/** The latest round is open, and the earlier ones are folded away. @param {Shown} shown */
export function roundsView(shown) {
  const [latest, ...earlier] = [...shown.tournament.rounds].reverse();
  const content = (/** @type {Api.TournamentRound} */ { tables, byes }) => [
    h(
      "ul.pairings",
      tables.map((table) => tableView(shown, table)),
    ),
    byes.length > 0 && h("p.dim", say.byes({ names: byes.map((id) => nameIn(shown, id)) })),
  ];
  return (
    latest &&
    h(
      "section.panel",
      h("h2", say.round(latest)),
      content(latest),
      earlier.map((each) => folded(say.round(each), content(each))),
    )
  );
}

/** @param {Shown} shown @param {Api.TournamentTable} table */
function tableView(shown, table) {
  const { game_id: id, status, seats, ruled_by: ruler } = table;
  const seatView = (/** @type {Api.TournamentSeat} */ { player_id: player, points }) =>
    h(
      "p",
      { "data-own": player === currentPlayer()?.id },
      nameIn(shown, player),
      points !== undefined && h("b", figure(points)),
    );
  const note = h("small", say.tableStatus({ status }), ruler && [" · ", say.ruledBy({ name: nameIn(shown, ruler) })]);
  const mayRule = shown.club.is_organiser && shown.tournament.status !== "cancelled";
  return h(
    "li.board",
    { key: id },
    seats.map(seatView),
    h("p", note, mayRule && button(".link", say.decide, () => openRuling(shown, table))),
  );
}

/** @param {Shown} shown @param {Api.TournamentTable} table */
function openRuling(shown, { game_id, seats }) {
  const { tournament, after } = shown;
  const rule = (/** @type {Promise<unknown>} */ call) => after(call).then(() => closeSheetTitled(say.decideTable));
  const award = (/** @type {Api.TournamentSeat} */ { player_id }) =>
    actionButton("", say.awardTo({ name: nameIn(shown, player_id) }), () =>
      rule(asPlayer.awardTable(tournament.id, { game_id, player_id })),
    );
  openSheet(say.decideTable, () => [
    h("p", say.aboutDeciding),
    seats.map(award),
    actionButton(".danger", say.void, () => rule(asPlayer.voidTable(tournament.id, { game_id }))),
  ]);
}
