// People the player has played with, and those they have blocked.

import { openNewTable } from "../lobby/new-table.js";
import { h } from "../ui/dom.js";
import { button, panel, subpage } from "../ui/widgets.js";
import { blockedPlayers, unblockButton } from "./blocking.js";
import { recentOpponents } from "./opponents.js";
import * as say from "./people.en.json";
import { playerButton } from "./player-button.js";

export function peopleScreen() {
  const opponents = recentOpponents();
  const blocked = blockedPlayers();
  const reload = () => Promise.all([opponents.reload(), blocked.reload()]);
  addEventListener("blockschanged", reload);
  const view = () =>
    subpage(
      say.people,
      panel(
        say.playedWith,
        opponents.view((people) => list(people, inviteButton, say.noOpponents)),
      ),
      panel(
        say.blocked,
        blocked.view((people) => list(people, unblockButton, say.nobodyBlocked)),
      ),
    );
  return { view, title: () => say.people, stop: () => removeEventListener("blockschanged", reload) };
}

/** @param {Api.Player} person */
const inviteButton = ({ id, name }) =>
  button("", say.invite, () => openNewTable({ invited: [id] }), { "aria-label": say.inviteNamed({ name }) });

/**
 * @param {Api.Player[]} people @param {(person: Api.Player) => import("../ui/dom.js").Content} action
 * @param {string} ifEmpty
 */
function list(people, action, ifEmpty) {
  const rows = people.map((person) =>
    h("li", { key: person.id }, h("span.grow", playerButton(person)), action(person)),
  );
  return rows.length ? h("ul.roster.seated", rows) : h("p.dim", ifEmpty);
}
