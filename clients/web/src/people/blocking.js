// Blocking a player, and taking that back.

import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { announce } from "../ui/shell.js";
import { actionButton, askFirst } from "../ui/widgets.js";
import { fetchBlocked } from "./opponents.js";
import * as say from "./people.en.json";

export const blockedPlayers = () => new Loading(fetchBlocked);

/** @param {Api.Player} player @param {() => unknown} onBlocked */
export function askToBlock({ id, name }, onBlocked) {
  askFirst({
    title: say.askToBlock,
    words: () => say.aboutBlocking({ name: h("bdi", name) }),
    yes: say.block,
    async action() {
      await changeBlock(asPlayer.blockPlayer(id), say.nowBlocked({ name }));
      onBlocked();
    },
  });
}

/** @param {Api.Player} player @param {() => unknown} [onUnblocked] */
export function unblockButton({ id, name }, onUnblocked) {
  const unblock = () => changeBlock(asPlayer.unblockPlayer(id), say.nowUnblocked({ name })).then(onUnblocked);
  return actionButton("", say.unblock, unblock, { "aria-label": say.unblockNamed({ name }) });
}

/** @param {Promise<void>} change @param {string} outcome */
async function changeBlock(change, outcome) {
  await change;
  announce(outcome);
  dispatchEvent(new Event("blockschanged"));
}
