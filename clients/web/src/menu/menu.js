// The table's menu. It follows the game while it is open, as do the sheets that it leads to.

import { openGuide } from "../guide/guide.js";
import { rulesSummary } from "../lobby/rules-summary.js";
import { openPlayer } from "../people/player-sheet.js";
import { clubLink } from "../play/title.js";
import { soundSwitch } from "../playback/sounds.js";
import { openScoreSheet } from "../results/score-sheet.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { avatar } from "../ui/widgets.js";
import { dayAndTime, nameOf } from "../ui/words.js";
import { askToCallOff, canOffer } from "./calling-off.js";
import { canLeave, openLeaving } from "./leaving.js";
import * as say from "./menu.en.json";
import { openPairing, openWatching } from "./sharing.js";

/** @import { Table } from "../play/game-screen.js" */

/** @param {Table} table */
export function openMenu(table) {
  const entry = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    h("button", { key: label, onclick }, label);
  openSheet(say.menu, () => {
    const { game } = table;
    return [
      h(
        "div.pair.menu",
        entry(say.guide, () => openGuide(game)),
        entry(say.players, () => openPlayers(table)),
        entry(say.showOnTv, () => openPairing(table)),
        entry(say.letWatch, () => openWatching(table)),
        (game.round ?? game.last_round) && entry(say.scoreSheet, () => openScoreSheet(table)),
      ),
      clubLink(game),
      soundSwitch(),
      h("section", h("h3", say.rules), rulesSummary(game)),
      canOffer(game) && h("button", { onclick: () => askToCallOff(table) }, say.callOff),
      canLeave(game) && h("button.danger", { onclick: () => openLeaving(table) }, say.leaveGame),
    ];
  });
}

/** @param {Table} table */
function openPlayers(table) {
  openSheet(say.players, () =>
    h(
      "ul.players",
      table.game.seats.map((seat) => h("li", { key: seat.player_id }, playerView(table.game, seat))),
    ),
  );
}

/**
 * @param {Api.Game} game
 * @param {Api.Seat} seat
 */
function playerView(game, seat) {
  const { player_id: id, name } = seat;
  const facts = [
    seat.seat === game.you?.seat && say.you,
    seat.seat === game.host && say.host,
    seat.bot && !seat.has_left && say.computer({ level: seat.bot }),
    seat.has_left && (seat.left_reason === "left" ? say.left : say.missedTurns),
    seat.eliminated && say.eliminated,
    seat.away_until && say.onHoliday({ until: dayAndTime(seat.away_until) }),
  ];
  const content = [
    avatar(seat),
    h("span.grow", nameOf(game, seat.seat), " ", h("small", facts.filter(Boolean).join(" · "))),
  ];
  return id
    ? h("button.scorer", { onclick: () => openPlayer({ id, name }, { game_id: game.id }) }, content)
    : h("div.scorer", content);
}
