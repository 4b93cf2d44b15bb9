// The invitations of a table that is waiting for players.

import { asPlayer } from "../net/player.js";
import { actionButton } from "../ui/widgets.js";
import * as say from "./lobby.en.json";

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
