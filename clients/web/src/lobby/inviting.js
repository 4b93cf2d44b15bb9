// The invitations of a table that is waiting for players.

import { asPlayer } from "../net/player.js";
import { recentOpponents } from "../people/opponents.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { actionButton } from "../ui/widgets.js";
import * as say from "./lobby.en.json";
import { freeSeats, runsLobby } from "./roster.js";

/** @import { Table } from "rummy-client" */

/** Returns the player's own open invitation to a table, if they have one. @param {string} gameId */
export async function invitationTo(gameId) {
  const { items } = await asPlayer.listInvitations({ limit: 100 });
  return items.find(({ game_id: id }) => id === gameId);
}

/** @param {Table} table @param {Api.Invitee} invitee */
export function withdrawButton(table, { player_id: id, name, state }) {
  const [label, named] = state === "open" ? [say.withdraw, say.withdrawNamed] : [say.clear, say.clearNamed];
  const withdraw = () => table.update(() => asPlayer.withdrawInvitation(table.id, id));
  return actionButton(".quiet", label, withdraw, { "aria-label": named({ name }) });
}

/** @param {Table} table */
export function openInviting(table) {
  const opponents = recentOpponents();
  const row = (/** @type {Api.Opponent} */ person) =>
    h("li", { key: person.id }, h("bdi.grow", person.name), table.game && offer(table, table.game, person));
  const nobody = h("p", say.nobodyToInvite);
  openSheet(say.invitePeople, () =>
    opponents.view((people) => (people.length ? h("ul.roster.seated", people.map(row)) : nobody)),
  );
}

/** @param {Table} table @param {Api.Game} game @param {Api.Opponent} person */
function offer(table, game, { id, name }) {
  if (game.seats.some((seat) => seat.player_id === id)) return h("small", say.atTheTable);
  if (game.invited?.some((each) => each.player_id === id && each.state === "open")) return h("small", say.invited);
  if (game.status !== "lobby" || !freeSeats(game)) return h("small", say.noFreeSeat);
  if (!runsLobby(game)) return h("small", say.tooLateToInvite);
  const invite = () => table.update(() => asPlayer.invitePlayer(game.id, { player_id: id }));
  return actionButton("", say.invite, invite, { "aria-label": say.inviteNamed({ name }) });
}
