// A table that is waiting for players, on the phone.

import { openInviting } from "../later.js";
import { asPlayer } from "../net/player.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { HOUR_MS } from "../ui/durations.js";
import { errorLine } from "../ui/shell.js";
import { actionButton, askFirst, button, joinLink, joinQr, panel } from "../ui/widgets.js";
import { spacedCode, timeLeft } from "../ui/words.js";
import { withdrawButton } from "./inviting.js";
import { levelSelect, usualLevel } from "./levels.js";
import * as say from "./lobby.en.json";
import { partnerChoice } from "./partner.js";
import { freeRows, freeSeats, inviteeRow, runsLobby } from "./roster.js";
import { rulesAndGuide, takenSeats } from "./seats.js";

/** @import { Table } from "rummy-client" */

const SHOW_CLOSING_BELOW_MS = HOUR_MS;

/** @param {Table} table @param {() => void} pairTv */
export function lobbyView(table, pairTv) {
  const { game } = table;
  if (!game) return null;
  const isHost = runsLobby(game);
  const taken = takenSeats(game, (seat) => isHost && seat.seat !== game.host && removeButton(table, seat));
  const invited = game.invited?.map((invitee) =>
    inviteeRow(invitee, game.you?.seat === game.host && withdrawButton(table, invitee)),
  );
  return h(
    "main.page",
    invitation(game),
    h(
      "section.panel",
      h("h2", say.waiting({ count: game.settings.seat_count - game.seats.length })),
      h("ul.roster.seated", taken, invited, freeRows(freeSeats(game))),
      partnerChoice(table, game),
      closingNote(game),
      isHost && hostControls(table, game),
      h("button", { onclick: pairTv }, say.showOnTv),
      errorLine(),
    ),
    panel(say.rules, rulesAndGuide(game)),
  );
}

/** @param {Api.Game} game */
function invitation(game) {
  const code = game.join_code ?? "";
  const url = joinLink(code);
  // Sharing is rejected when the player closes the phone's share sheet.
  const share = () => navigator.share?.({ url }).catch(() => {});
  return h(
    "section.panel.invitation",
    h("h2", { tabindex: -1, "data-focus-home": true }, say.joinCode),
    h("p.code", spacedCode(code)),
    !freeSeats(game) && h("p.note", say.onlyInvited),
    joinQr(code),
    copyField(say.joinLink, url),
    "share" in navigator && h("button", { onclick: share }, say.share),
  );
}

/** @param {Table} table @param {Api.Seat} seat */
function removeButton(table, { player_id: id, name }) {
  const isPossible = () => {
    const { game } = table;
    return game?.status === "lobby" && game.seats.some((seat) => seat.player_id === id);
  };
  const ask = () =>
    askFirst({
      title: say.removeTitle,
      words: () => (isPossible() ? say.removeWarning : say.removeTooLate)({ name: h("bdi", name) }),
      yes: say.remove,
      isPossible,
      action: () => table.update(() => asPlayer.kickPlayer(table.id, { player_id: id ?? "" })),
    });
  return id && button(".quiet", say.remove, ask, { "aria-label": say.removeNamed({ name }) });
}

/** @param {Api.Game} game */
function closingNote({ settings, deadline = "" }) {
  if (settings.fill_with_bots_after) return h("p.note", say.fillsIn({ timeLeft: timeLeft(deadline) }));
  const isSoon = Date.parse(deadline) - Date.now() < SHOW_CLOSING_BELOW_MS;
  return isSoon && h("p.note", say.closesIn({ timeLeft: timeLeft(deadline) }));
}

/** @param {Table} table @param {Api.Game} game */
function hostControls(table, game) {
  const fillUp = () => table.update(() => asPlayer.startGame(table.id, { fill_with_bots: usualLevel() }));
  return [
    game.seats.length > 1 &&
      actionButton(".primary", say.startNow, () => table.update(() => asPlayer.startGame(table.id))),
    freeSeats(game) > 0 && button("", say.invitePeople, () => openInviting(table)),
    !game.settings.rated &&
      h("div.filling", levelSelect(say.level, "fill_level"), actionButton("", say.fillUp, fillUp)),
  ];
}
