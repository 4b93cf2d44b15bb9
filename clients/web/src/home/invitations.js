// Invitations and offers of a rematch.

import { gameLength, STACKED_DEAL, timeLimit } from "../lobby/rule-words.js";
import { tableDetails } from "../lobby/seats.js";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { actionButton, panel } from "../ui/widgets.js";
import { variantTitle } from "../variants/registry.js";
import * as say from "./home.en.json";

/** @param {Api.Invitation[]} invitations @param {() => Promise<void>} refresh */
export function invitationsPanel(invitations, refresh) {
  const entries = invitations.map((invitation) => entry(invitation, refresh));
  return entries.length > 0 && panel(say.invitations, h("ul.stack", entries));
}

/** @param {Api.Invitation} invitation @param {() => Promise<void>} refresh */
function entry(invitation, refresh) {
  const { from, game_id: id, variant, rules, settings } = invitation;
  // The list is fetched again after a refusal too, since that means that the invitation has gone.
  const accept = async () => {
    await asPlayer.acceptInvitation(id).finally(refresh);
    location.hash = `game/${id}`;
  };
  const decline = async () => {
    await asPlayer.declineInvitation(id).finally(refresh);
    closeSheetTitled(say.invitation);
  };
  const offer = invitation.rematch_of ? say.offersRematch : say.invitesYou;
  const title = h("b", offer({ name: h("bdi", from.name), game: variantTitle(variant) }));
  const warning = invitation.scenario && h("b", `${STACKED_DEAL}. `);
  const answers = [actionButton(".primary", say.accept, accept), actionButton("", say.decline, decline)];
  const details = () =>
    openSheet(say.invitation, () => [h("p", title), tableDetails({ ...invitation, id }, h("div.pair", answers))]);
  return h(
    "li.offer",
    { key: id },
    h("p", title, " ", h("small", warning, `${timeLimit(settings)}. ${gameLength({ variant, rules })}.`)),
    h("div.row", answers, h("button", { onclick: details }, say.details)),
  );
}
