// The sheet in which a host invites recent opponents.

import { asPlayer } from "../net/player.js";
import { recentOpponents } from "../people/opponents.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { actionButton } from "../ui/widgets.js";
import * as say from "./forms.en.json";
import { freeSeats, runsLobby } from "./roster.js";

/** @import { Table } from "rummy-client" */

/** @param {Table} table */
export function openInviting(table) {
  const opponents = recentOpponents();
  const row = (/** @type {Api.Opponent} */ person) =>
    h("li", { key: person.id }, h("bdi.grow", person.name), table.game && offer(table, table.game, person));
  const nobody = h("p", say.nobodyYet);
  openSheet(say.invitePeople, () =>
    opponents.view((people) => (people.length ? h("ul.roster.seated", people.map(row)) : nobody)),
  );
}

/** @param {Table} table @param {Api.Game} game @param {Api.Opponent} person */
function offer(table, game, { id, name }) {
  if (game.seats.some((seat) => seat.player_id === id)) return h("small", say.atTheTable);
  if (game.invited?.some((each) => each.player_id === id && each.state === "open")) return h("small", say.isInvited);
  if (game.status !== "lobby" || !freeSeats(game)) return h("small", say.noFreeSeat);
  if (!runsLobby(game)) return h("small", say.tooLateToInvite);
  const invite = () => table.update(() => asPlayer.invitePlayer(game.id, { player_id: id }));
  return actionButton("", say.invite, invite, { "aria-label": say.inviteNamed({ name }) });
}
