// One tournament: entering it, the standings, and each round's tables.

import { otherMembers } from "../lobby/new-table.js";
import { duration } from "../lobby/rule-words.js";
import { rulesSummary } from "../lobby/rules-summary.js";
import { asPlayer, currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { actionButton, askFirst, button, folded, form, panel, select, subpage } from "../ui/widgets.js";
import { UNKNOWN_GAME } from "../ui/words.js";
import { isKnown } from "../variants/registry.js";
import { Polled } from "./polled.js";
import { rankingTable } from "./ranking.js";
import { nameIn, plainName, roundsView, summary } from "./tournament-parts.js";
import * as say from "./tournaments.en.json";

/** @import { Shown } from "./tournament-parts.js" */

/** @param {string} id */
export function tournamentScreen(id) {
  const whole = new Polled(async () => {
    const tournament = await asPlayer.getTournament(id);
    return { tournament, club: await asPlayer.getClub(tournament.club_id) };
  });
  const title = () => whole.value?.tournament.name ?? say.tournament;
  const view = () =>
    subpage(
      title(),
      whole.view((value) => body({ ...value, after: (change) => whole.after(change) })),
    );
  return { view, title, stop: () => whole.close() };
}

/** @param {Shown} shown */
function body(shown) {
  const { tournament, club } = shown;
  const { status, standings } = tournament;
  if (!isKnown(tournament.variant)) return h("p.panel", UNKNOWN_GAME);
  const timeLimit = h("p", say.timeLimit({ duration: duration(tournament.round_seconds) }));
  const ranked = standings.map((each) => ({
    ...each,
    name: plainName(shown, each.player_id),
    note: each.withdrawn && say.withdrawn,
  }));
  return [
    h(
      "section.panel",
      h("p", summary(tournament)),
      status === "open" && entering(shown),
      status === "playing" && tournament.has_entered && playing(shown),
      folded(say.rules, rulesSummary({ ...tournament, seats: [], status: "lobby" }), timeLimit, h("p", say.tieBreaks)),
    ),
    club.is_organiser && status === "open" && startButton(shown),
    tournament.round_number ? panel(say.standings, rankingTable(ranked)) : panel(say.entrants, entrants(shown)),
    roundsView(shown),
    club.is_organiser && !tournament.ended_at && panel(say.forOrganisers, organising(shown)),
    h("a.button", { href: `#club/${club.id}` }, say.toClub),
  ];
}

/** @param {Shown} shown */
function entrants(shown) {
  const names = shown.tournament.standings.map(
    ({ player_id: id, partner_id: partner = "" }) =>
      id > partner && h("li", { key: id }, h("span", nameIn(shown, id), partner && [" & ", nameIn(shown, partner)])),
  );
  return names.length ? h("ul.roster", names) : h("p.dim", say.nobodyEntered);
}

/** @param {Shown} shown */
function entering(shown) {
  const { tournament, club, after } = shown;
  const { id, standings, partner_requests: requests } = tournament;
  const enter = (partner = "") => after(asPlayer.enterTournament(id, { partner_id: partner || undefined }));
  const withdraw = actionButton("", say.withdraw, () => after(asPlayer.withdrawFromTournament(id)));
  if (tournament.has_entered) return [h("p.dim", say.aboutEntering), withdraw];
  if (!tournament.has_pairs) return actionButton(".primary", say.enter, () => enter());
  const own = requests.find((request) => request.player_id === currentPlayer()?.id);
  const askers = requests.filter((request) => request.partner_id === currentPlayer()?.id).map((each) => each.player_id);
  const free = otherMembers(club).filter((member) => !standings.some(({ player_id }) => player_id === member.id));
  const choice = select(
    say.partner,
    "partner",
    free.map((member) => [member.id, member.name]),
  );
  return [
    askers.map((asker) => [
      h("p", say.asksYou({ name: nameIn(shown, asker) })),
      actionButton(".primary", say.accept, () => enter(asker)),
    ]),
    own
      ? [h("p.dim", say.asked({ name: nameIn(shown, own.partner_id) })), withdraw]
      : free.length > 0 && form(".inline", ({ partner }) => enter(partner), choice, h("button", say.enter)),
  ];
}

/** @param {Shown} shown */
function playing({ tournament: { id, rounds }, after }) {
  const isOwn = (/** @type {Api.TournamentTable} */ { seats }) =>
    seats.some((seat) => seat.player_id === currentPlayer()?.id);
  const table = rounds.at(-1)?.tables.find((each) => each.status === "playing" && isOwn(each));
  const askToWithdraw = () =>
    askFirst({
      title: say.askToWithdraw,
      words: () => say.aboutWithdrawing,
      yes: say.withdraw,
      action: () => after(asPlayer.withdrawFromTournament(id)),
    });
  return [
    table ? h("a.button.primary", { href: `#game/${table.game_id}` }, say.yourTable) : h("p.dim", say.waitingForOthers),
    button("", say.withdraw, askToWithdraw),
  ];
}

/** @param {Shown} shown */
function startButton({ tournament, after }) {
  const action = () => after(asPlayer.startTournament(tournament.id));
  return button(".primary", say.start, () =>
    askFirst({ title: say.askToStart, words: () => say.aboutStarting, yes: say.start, action }),
  );
}

/** @param {Shown} shown */
function organising(shown) {
  const { tournament, after } = shown;
  const others = tournament.standings.filter((each) => !each.withdrawn && each.player_id !== currentPlayer()?.id);
  const askToWithdraw = (/** @type {Record<string, string>} */ { player_id }) =>
    askFirst({
      title: say.withdrawAPlayer,
      words: () => say.aboutWithdrawingAnother({ name: nameIn(shown, player_id) }),
      yes: say.withdraw,
      action: () => after(asPlayer.withdrawFromTournament(tournament.id, { player_id })),
    });
  const askToCancel = () =>
    askFirst({
      title: say.askToCancel,
      words: () => say.aboutCancelling,
      yes: say.cancel,
      no: say.keep,
      action: () => after(asPlayer.cancelTournament(tournament.id)),
    });
  const choice = select(
    say.player,
    "player_id",
    others.map((each) => [each.player_id, each.name]),
  );
  return [
    others.length > 0 && form(".stack", askToWithdraw, choice, h("button", say.withdrawAPlayer)),
    button(".danger", say.cancel, askToCancel),
  ];
}
