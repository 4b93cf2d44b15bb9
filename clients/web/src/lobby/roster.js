// The rows that list a lobby's seats, on a phone and on a TV.

import { h } from "../ui/dom.js";
import { avatar } from "../ui/widgets.js";
import * as say from "./roster.en.json";

/** @import { Content } from "../ui/dom.js" */
/** @typedef {Pick<Api.Game, "settings" | "seats">} Table */

/** Counts the seats that are neither taken nor held for somebody. @param {Api.Game} game */
export const freeSeats = ({ settings, seats, invited = [] }) =>
  settings.seat_count - seats.length - invited.filter(({ state }) => state === "open").length;

/** The first to come to a quick match has no say once a second person sits there. @param {Table} table */
const hasHost = ({ settings, seats }) => !settings.quick_match || seats.filter((seat) => !seat.bot).length < 2;

/** Whether the player may invite people, remove them and start the game. @param {Api.Game} game */
export const runsLobby = (game) => game.you?.seat === game.host && hasHost(game);

/**
 * In a lobby the host has the first seat.
 * @param {Table} table @param {Api.Seat} seat @param {Content} name @param {Content} [action]
 */
export function seatRow(table, seat, name, action) {
  const role = seat.bot ? say.roles.computer : seat.seat === 0 && hasHost(table) && say.roles.host;
  return h("li", { key: seat.player_id }, avatar(seat), h("span.grow", name, " ", h("small", role)), action);
}

/** @param {Api.Invitee} invitee @param {Content} [action] */
export function inviteeRow({ player_id: key, name, state }, action) {
  const role = state === "open" ? say.roles.invited : say.roles.declined;
  return h("li.free", { key }, h("span.avatar"), h("span.grow", h("bdi", name), " ", h("small", role)), action);
}

/** @param {number} count */
export const freeRows = (count) =>
  Array.from({ length: count }, () => h("li.free", h("span.avatar"), h("span.grow", say.freeSeat)));
