// The table of a club's leaderboard, or of a tournament's standings.

import { currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import * as say from "./clubs.en.json";

/** @param {number} value */
export const figure = (value) => say.figure({ value });

/** @param {(Api.ClubLeaderboardEntry & { note?: string | false })[]} entries */
export function rankingTable(entries) {
  const rows = entries.map(({ player_id: id, rank, name, note, played, won, points }) =>
    h(
      "tr",
      { key: id, "data-own": id === currentPlayer()?.id },
      h("th", { scope: "row" }, h("span.place", `${rank}. `), h("bdi", name), note && [" ", h("small", note)]),
      h("td", played),
      h("td", won),
      h("td", h("b", figure(points))),
    ),
  );
  const columns = Object.values(say.columns).map((title) => h("th", { scope: "col" }, title));
  return h("table.figures.board", h("thead", h("tr", columns)), h("tbody", rows));
}
