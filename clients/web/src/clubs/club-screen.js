// One club: its tournaments, its open tables and its leaderboard.

import { openNewTable } from "../lobby/new-table.js";
import { lobbyEntry } from "../lobby/public-tables-screen.js";
import { firstItems, WHOLE_PAGE } from "../net/lists.js";
import { asPlayer } from "../net/player.js";
import { PageChat } from "../talk/page-chat.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { actionButton, button, panel, subpage, unreadBadge } from "../ui/widgets.js";
import { isKnown } from "../variants/registry.js";
import * as say from "./clubs.en.json";
import { askToLeave, openMembers, openSettings } from "./members.js";
import { openNewTournament } from "./new-tournament.js";
import { Polled } from "./polled.js";
import { rankingTable } from "./ranking.js";
import { tournamentEntry } from "./tournament-parts.js";
import * as ofTournaments from "./tournaments.en.json";

const POLL_MS = 10_000;
const TOURNAMENTS_AT_A_TIME = 5;

/** @param {string} id */
export function clubScreen(id) {
  let wanted = TOURNAMENTS_AT_A_TIME;
  const chat = new PageChat({ clubId: id });
  const whole = new Polled(async () => {
    const club = await asPlayer.getClub(id);
    const [tournaments, tables, board] = await Promise.all([
      firstItems((page) => asPlayer.allTournaments(id, page), wanted + 1),
      asPlayer.listClubTables(id, WHOLE_PAGE),
      asPlayer.getClubLeaderboard(id),
    ]);
    return { club, tournaments, tables: tables.items.filter(({ variant }) => isKnown(variant)), board: board.items };
  }, POLL_MS);
  const showMore = () => {
    wanted += 4 * TOURNAMENTS_AT_A_TIME;
    return whole.after(Promise.resolve());
  };
  const openChat = () => openSheet(say.chat, () => chat.view());

  /** @param {NonNullable<typeof whole.value>} value */
  const body = ({ club, tournaments, tables, board }) => [
    h(
      "div.row",
      !chat.error && button(".counted", [say.chat, unreadBadge(chat.unread)], openChat),
      button("", say.memberCount({ count: club.member_count }), () => openMembers(whole)),
      club.is_organiser && button("", say.inviteAndSettings, () => openSettings(whole)),
    ),
    panel(
      ofTournaments.tournaments,
      list(tournaments.slice(0, wanted).map(tournamentEntry), ofTournaments.none),
      tournaments.length > wanted && actionButton(".quiet", ofTournaments.showMore, showMore),
      club.is_organiser && button("", ofTournaments.newTournament, () => openNewTournament(club)),
    ),
    panel(
      say.openTables,
      list(tables.map(lobbyEntry), say.noTables),
      button("", say.newTable, () => openNewTable({ club })),
    ),
    panel(say.leaderboard, board.length ? rankingTable(board) : h("p.dim", say.nobodyPlayed)),
    button(".danger", say.leave, () => askToLeave(club)),
  ];
  const title = () => whole.value?.club.name ?? say.club;
  return {
    view: () => subpage(title(), whole.view(body)),
    title,
    stop() {
      whole.close();
      chat.close();
    },
  };
}

/** @param {import("../ui/dom.js").Content[]} entries @param {string} ifEmpty */
const list = (entries, ifEmpty) => (entries.length ? h("ul.inbox", entries) : h("p.dim", ifEmpty));
