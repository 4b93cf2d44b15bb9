// A table that is waiting for players, on the phone.

import { asPlayer } from "../net/player.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { HOUR_MS } from "../ui/durations.js";
import { errorLine } from "../ui/shell.js";
import { actionButton, askFirst, button, joinLink, joinQr, panel } from "../ui/widgets.js";
import { count, nameOf, spacedCode, timeLeft } from "../ui/words.js";
import { openInviting, withdrawButton } from "./inviting.js";
import { levelSelect, usualLevel } from "./levels.js";
import { emptySeats, freeSeats, heldSeatsNote, runsLobby, seatRow } from "./roster.js";
import { rulesAndGuide, takenSeats } from "./seats.js";

/** @import { Table } from "rummy-client" */

const SHOW_CLOSING_BELOW_MS = HOUR_MS;

/** @param {Table} table @param {() => void} pairTv */
export function lobbyView(table, pairTv) {
  const { game } = table;
  if (!game) return null;
  const isHost = runsLobby(game);
  const taken = takenSeats(game, (seat) => isHost && seat.seat !== game.host && removeButton(table, seat));
  const empty = emptySeats(game, (invitee) => game.you?.seat === game.host && withdrawButton(table, invitee));
  return h(
    "main.page",
    invitation(game),
    h(
      "section.panel",
      h("h2", `Waiting for ${count(game.settings.seat_count - game.seats.length, "more player")}`),
      h("ul.roster.seated", taken, empty),
      closingNote(game),
      isHost && hostControls(table, game),
      h("button", { onclick: pairTv }, "Show on a TV"),
      errorLine(),
    ),
    panel("Rules", rulesAndGuide(game)),
  );
}

/** Lists the seats without controls, for a screen that only watches. @param {Api.Game} game */
export function lobbySeats(game) {
  const taken = game.seats.map((seat) => seatRow(game, seat, nameOf(game, seat.seat)));
  return h("ul.roster", taken, emptySeats(game));
}

/** @param {Api.Game} game */
function invitation(game) {
  const code = game.join_code ?? "";
  const url = joinLink(code);
  // Sharing is rejected when the player closes the phone's share sheet.
  const share = () => navigator.share?.({ url }).catch(() => {});
  return h(
    "section.panel.invitation",
    h("h2", { tabindex: -1, "data-focus-home": true }, "Join code"),
    h("p.code", spacedCode(code)),
    heldSeatsNote(game),
    joinQr(code),
    copyField("Join link", url),
    "share" in navigator && h("button", { onclick: share }, "Share the link"),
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
      title: "Remove this player?",
      words: () => [
        h("bdi", name),
        isPossible() ? " cannot join this table again, unless you invite them." : " can no longer be removed.",
      ],
      yes: "Remove",
      isPossible,
      action: () => table.update(() => asPlayer.kickPlayer(table.id, { player_id: id ?? "" })),
    });
  return id && button(".quiet", "Remove", ask, { "aria-label": `Remove ${name}` });
}

/** @param {Api.Game} game */
function closingNote({ settings, deadline = "" }) {
  if (settings.fill_with_bots_after) return h("p.note", `${timeLeft(deadline)} until computer players fill the table.`);
  const isSoon = Date.parse(deadline) - Date.now() < SHOW_CLOSING_BELOW_MS;
  return isSoon && h("p.note", `${timeLeft(deadline)} until the table closes, if it is not full.`);
}

/** @param {Table} table @param {Api.Game} game */
function hostControls(table, game) {
  const fillUp = () => table.update(() => asPlayer.startGame(table.id, { fill_with_bots: usualLevel() }));
  return [
    game.seats.length > 1 &&
      actionButton(".primary", "Start now", () => table.update(() => asPlayer.startGame(table.id))),
    freeSeats(game) > 0 && button("", "Invite people", () => openInviting(table)),
    !game.settings.rated &&
      h("div.filling", levelSelect("Level", "fill_level"), actionButton("", "Fill up with computer players", fillUp)),
  ];
}
