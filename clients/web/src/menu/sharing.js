// Letting a TV or a spectator see the table, and shutting them out again.

import { ROOT } from "../net/api.js";
import { asPlayer } from "../net/player.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { codeIn } from "../ui/pasted.js";
import { announce, closeSheetTitled, openSheet } from "../ui/shell.js";
import { actionButton, askFirst, codeField, form } from "../ui/widgets.js";
import * as say from "./menu.en.json";

/** @import { Table } from "../play/game-screen.js" */

/** @param {Api.Game} game */
const isHost = (game) => game.you?.seat === game.host;

/** @param {Table} table */
export function openPairing(table) {
  const address = `${ROOT.href}#tv`;
  let outcome = "";
  const pair = async (/** @type {Record<string, string>} */ { code }) => {
    await asPlayer.pairScreen(table.id, { code: codeIn(code) });
    closeSheetTitled(say.showOnTv);
    announce(say.paired);
  };
  const unpair = async () => {
    await asPlayer.unpairScreens(table.id);
    outcome = isHost(table.game) ? say.allUnpaired : say.ownUnpaired;
  };
  const view = () => [
    h("p", say.openOnTv({ address })),
    copyField(say.tvAddress, address),
    form(".inline", pair, codeField(say.tvCode), h("button.primary", say.pair)),
    actionButton("", isHost(table.game) ? say.unpairAll : say.unpairOwn, unpair),
    h("p.outcome", { role: "status" }, outcome),
  ];
  openSheet(say.showOnTv, view);
}

/** @param {Table} table */
export function openWatching(table, outcome = "") {
  const replace = () =>
    askFirst({
      title: say.askToReplace,
      words: () => say.aboutReplacing,
      yes: say.replace,
      async action() {
        await table.update(() => asPlayer.replaceWatchToken(table.id));
        openWatching(table, say.replaced);
      },
    });
  openSheet(say.letWatch, () => {
    const { game } = table;
    const place = `#watch/${game.watch_token}`;
    return [
      h("p", say.aboutWatching),
      copyField(say.watchLink, ROOT.href + place),
      h("p.outcome", { role: "status" }, outcome),
      h(
        "div.pair",
        h("a.button", { href: place, target: "_blank" }, say.openLink),
        isHost(game) && h("button", { onclick: replace }, say.replaceLink),
      ),
    ];
  });
}
