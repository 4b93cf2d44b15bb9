// Making a recovery key, and saving it as a link or a file.

import { ROOT } from "../net/api.js";
import { asPlayer, changePlayer, currentPlayer, refreshPlayer } from "../net/player.js";
import { remember } from "../net/storage.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { openSheet } from "../ui/shell.js";
import { actionButton, button } from "../ui/widgets.js";
import * as say from "./account.en.json";
import { saveFile } from "./own-data.js";
import { inGroups } from "./phones.js";

export function openRecoveryKey() {
  let key = "";
  const make = async () => {
    const made = asPlayer.createRecoveryKey();
    key = (await made).recovery_key;
    // The offer stays until the key has left this browser.
    remember("unsaved-key", true);
    await changePlayer(made);
  };
  // Another phone may have made a key, which must not be replaced unasked.
  const player = new Loading(async () => (await refreshPlayer()).has_recovery_key || make().then(() => false));
  const replacing = () => [h("p", say.keyExists), actionButton(".primary", say.makeNewKey, make)];
  openSheet(say.recoveryKey, () => (key ? saving(key) : player.view(replacing)));
}

/** @param {string} key */
function saving(key) {
  const link = `${ROOT.href}#recover/${key}`;
  const noteSaved = () => remember("unsaved-key", null);
  const download = () => {
    const lines = [say.keyFileHead({ name: currentPlayer()?.name ?? "" }), link, inGroups(key), say.keyWarning];
    saveFile(say.keyFileName, "text/plain", `${lines.join("\n\n")}\n`);
    noteSaved();
  };
  return [
    h("p", say.keyPurpose),
    h("div", { oncopy: noteSaved }, copyField(say.recoveryLink, link)),
    button(".primary", say.saveAsFile, download),
    h("p.dim", say.keyWarning),
  ];
}
