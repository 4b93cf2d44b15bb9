// Playing as the same person on another phone.

import { ROOT } from "../net/api.js";
import { asPlayer, changePlayer } from "../net/player.js";
import { copyField } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { openSheet } from "../ui/shell.js";
import { actionButton, askFirst, button, panel } from "../ui/widgets.js";
import { dayAndTime, timeLeft } from "../ui/words.js";
import * as say from "./account.en.json";
import { openSignIn } from "./signing-in.js";

export const inGroups = (/** @type {string} */ code) => code.replace(/.{4}(?=.)/g, "$& ");

/** Returns a view that fetches the list when it is first shown. */
export function phonesPanel() {
  /** @type {Loading<Api.DeviceList>} */
  const devices = new Loading(() => asPlayer.listDevices());
  const row = (/** @type {Api.Device} */ { id, current, name, created_at }) =>
    h(
      "li",
      { key: id },
      h(
        "span.grow",
        h("bdi", current ? say.thisPhone : (name ?? say.anotherPhone)),
        " ",
        h("small", say.since({ moment: dayAndTime(created_at) })),
      ),
      !current && actionButton(".quiet", say.signOut, () => askToSignOut(id, devices)),
    );
  const goHome = () => (location.hash = "");
  return () =>
    panel(
      say.phones,
      button("", say.moveToNewPhone, openTransferCode),
      button("", say.enterCode, () => openSignIn(goHome)),
      devices.view(({ items }) => h("ul.roster.seated", items.map(row))),
    );
}

/** The list is read again first, since it says what else would end. @param {string} id @param {Loading<Api.DeviceList>} devices */
async function askToSignOut(id, devices) {
  await devices.reload();
  const device = devices.value?.items.find((each) => each.id === id);
  const losses = [device?.ends_recovery_key && say.signOutEndsKey, device?.ends_alerts && say.signOutEndsAlerts];
  askFirst({
    title: say.signOutTitle,
    words: () => [say.signOutEffect, losses.map((loss) => loss && [" ", h("b", loss)])],
    yes: say.signOut,
    action: () => changePlayer(asPlayer.signOutDevice(id)).then(() => devices.reload()),
  });
}

export function openTransferCode() {
  /** @type {Loading<Api.TransferCode>} */
  const transfer = new Loading(() => asPlayer.createTransferCode());
  const view = (/** @type {Api.TransferCode} */ { code, expires_at: expiry }) => {
    if (Date.parse(expiry) < Date.now()) {
      return [h("p", say.codeExpired), actionButton(".primary", say.makeNewCode, () => transfer.reload())];
    }
    return [
      h("p", say.transferHelp({ address: ROOT.href })),
      h("div.transfer", copyField(say.transferCode, inGroups(code))),
      h("p.dim", say.transferWarning({ left: timeLeft(expiry) })),
    ];
  };
  openSheet(say.moveToNewPhone, () => transfer.view(view));
}
