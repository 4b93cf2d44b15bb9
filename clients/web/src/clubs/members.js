// A club's members, and what its organisers can change.

import { ROOT } from "../net/api.js";
import { asPlayer, currentPlayer } from "../net/player.js";
import { playerButton } from "../people/player-button.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { actionButton, askFirst, button, field, form } from "../ui/widgets.js";
import { spacedCode } from "../ui/words.js";
import * as say from "./clubs.en.json";

/** @import { Content } from "../ui/dom.js" */
/** @typedef {Pick<import("./polled.js").Polled<{ club: Api.Club }>, "view" | "after">} Followed */

/** @param {Followed} followed */
export function openMembers(followed) {
  const row = (/** @type {Api.Club} */ club, /** @type {Api.ClubMember} */ member) => {
    const { player_id: id, name } = member;
    const manage = () => openMember(followed, club, member);
    return h(
      "li",
      { key: id },
      h("span.grow", playerButton({ id, name }), member.is_organiser && [" ", h("small", say.organiser)]),
      club.is_organiser && button(".quiet", say.manage, manage, { "aria-label": say.manageNamed({ name }) }),
    );
  };
  openSheet(say.members, () =>
    followed.view(({ club }) =>
      h(
        "ul.roster.seated",
        club.members.map((member) => row(club, member)),
      ),
    ),
  );
}

/** @param {Followed} followed @param {Api.Club} club @param {Api.ClubMember} member */
function openMember(followed, club, { player_id: id, name, is_organiser: isOrganiser }) {
  const change = (/** @type {Promise<unknown>} */ call) => followed.after(call).then(() => openMembers(followed));
  const askToRemove = () =>
    askFirst({
      title: say.askToRemove,
      words: () => say.aboutRemoving({ name: h("bdi", name) }),
      yes: say.remove,
      action: () => change(asPlayer.removeClubMember(club.id, id)),
    });
  openSheet(name, () => [
    isOrganiser
      ? actionButton("", say.dismiss, () => change(asPlayer.dismissOrganiser(club.id, id)))
      : actionButton("", say.appoint, () => change(asPlayer.appointOrganiser(club.id, id))),
    id !== currentPlayer()?.id && button(".danger", say.remove, askToRemove),
  ]);
}

/** @param {Followed} followed */
export function openSettings(followed) {
  /** @param {{ club: Api.Club }} value @returns {Content} */
  const view = ({ club: { id, name, join_code: code } }) => {
    const askToReplace = () =>
      askFirst({
        title: say.askToReplace,
        words: () => say.aboutReplacing,
        yes: say.replaceCode,
        action: () => followed.after(asPlayer.replaceClubCode(id)).then(() => openSettings(followed)),
      });
    const rename = async (/** @type {Record<string, string>} */ fields) => {
      await followed.after(asPlayer.renameClub(id, { name: fields.name }));
      closeSheetTitled(say.inviteAndSettings);
    };
    return (
      code && [
        h("p.code.centred", spacedCode(code)),
        copyField(say.joinLink, `${ROOT.href}#clubs/${code}`),
        button("", say.replaceCode, askToReplace),
        form(".inline", rename, field(say.clubName, { name: "name", value: name }), h("button", say.rename)),
      ]
    );
  };
  openSheet(say.inviteAndSettings, () => followed.view(view));
}

/** @param {Api.Club} club */
export function askToLeave({ id, member_count: count }) {
  askFirst({
    title: say.askToLeave,
    words: () => say.aboutLeaving({ isLast: count === 1 }),
    yes: say.leave,
    async action() {
      await asPlayer.leaveClub(id);
      location.hash = "clubs";
    },
  });
}
