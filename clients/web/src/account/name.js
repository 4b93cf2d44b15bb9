// What the player is called.

import { nameField } from "../home/masthead.js";
import { asPlayer, changePlayer, currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { form } from "../ui/widgets.js";
import * as say from "./account.en.json";

export function openRename() {
  const save = async (/** @type {Record<string, string>} */ { name }) => {
    await changePlayer(asPlayer.renameMe({ name }));
    closeSheetTitled(say.renameTitle);
  };
  const note = h("p.dim", say.renameNote);
  openSheet(say.renameTitle, () =>
    form(".stack", save, nameField(currentPlayer()?.name), note, h("button.primary", say.save)),
  );
}
