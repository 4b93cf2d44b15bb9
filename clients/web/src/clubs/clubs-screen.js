// The player's clubs, and the ways into another.

import { asPlayer } from "../net/player.js";
import { NOT_A_CODE, OwnRefusal } from "../net/refusals.js";
import { h } from "../ui/dom.js";
import { codeIn, isCode } from "../ui/pasted.js";
import { actionButton, codeField, field, form, panel, subpage, unreadBadge } from "../ui/widgets.js";
import * as say from "./clubs.en.json";
import { Polled } from "./polled.js";

/** @param {string} linkedCode The code in the link that led here, if one did. */
export function clubsScreen(linkedCode) {
  const clubs = new Polled(() => asPlayer.listClubs());
  const create = async (/** @type {Record<string, string>} */ { name }) => {
    location.hash = `club/${(await asPlayer.createClub({ name })).id}`;
  };
  const view = () =>
    subpage(
      say.clubs,
      linkedCode &&
        h(
          "section.panel",
          h("p", say.invited),
          actionButton(".primary", say.joinThisClub, () => join(linkedCode)),
        ),
      panel(
        say.yourClubs,
        clubs.view(({ items }) => (items.length ? h("ul.inbox", items.map(entry)) : h("p.dim", say.noClubs))),
      ),
      panel(
        say.joinAClub,
        form(".inline", ({ code }) => join(codeIn(code)), codeField(say.codeOrLink), h("button", say.join)),
      ),
      panel(
        say.foundAClub,
        form(".inline", create, field(say.clubName, { name: "name", autocomplete: "off" }), h("button", say.create)),
      ),
    );
  return { view, title: () => say.clubs, stop: () => clubs.close() };
}

/** @param {string} code */
async function join(code) {
  if (!isCode(code)) throw new OwnRefusal(NOT_A_CODE);
  location.hash = `club/${(await asPlayer.joinClub({ code })).id}`;
}

/** @param {Api.ClubOutline} club */
function entry({ id, name, member_count: count, unread_messages: unread }) {
  const title = h("span.grow", h("b", h("bdi", name)), " ", h("small", say.memberCount({ count })));
  return h("li", { key: id }, h("a", { href: `#club/${id}` }, title, unreadBadge(unread)));
}
