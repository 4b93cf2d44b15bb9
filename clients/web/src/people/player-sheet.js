// Another player: their record, and blocking or reporting them.

import { currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { button } from "../ui/widgets.js";
import { askToBlock, blockedPlayers, unblockButton } from "./blocking.js";
import * as say from "./people.en.json";
import { openReport } from "./report.js";
import { statistics } from "./statistics.js";

/** @param {Api.Player} player @param {import("./report.js").Occasion} [occasion] Where the sheet is opened. */
export function openPlayer(player, occasion) {
  const record = statistics(player.id);
  const blocked = blockedPlayers();
  const reopen = () => openPlayer(player, occasion);
  const block = () => askToBlock(player, reopen);
  const report = button("", occasion?.message_id ? say.reportMessage : say.report, () =>
    openReport(player, occasion, reopen),
  );
  const actions = (/** @type {Api.Player[]} */ list) => {
    const isBlocked = list.some(({ id }) => id === player.id);
    const toggle = isBlocked ? unblockButton(player, () => blocked.reload()) : button("", say.block, block);
    return [isBlocked && h("p.note", say.isBlocked), h("div.row", toggle, report)];
  };
  openSheet(player.name, () => [record(), player.id !== currentPlayer()?.id && blocked.view(actions)]);
}
