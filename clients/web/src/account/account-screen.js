// The player's own name, holiday, alerts, record, phones and data.

import { openAlerts } from "../alerts/alerts-sheet.js";
import { config, holidayNote, supportLink } from "../home/masthead.js";
import { currentPlayer, refreshPlayer } from "../net/player.js";
import { statistics } from "../people/statistics.js";
import { soundSwitch } from "../playback/sounds.js";
import { h } from "../ui/dom.js";
import { languageSelect } from "../ui/language.js";
import { Loading } from "../ui/loading.js";
import { repaint } from "../ui/shell.js";
import { button, panel, subpage } from "../ui/widgets.js";
import * as say from "./account.en.json";
import { openHoliday } from "./holiday.js";
import { openRename } from "./name.js";
import { ownDataPanel } from "./own-data.js";
import { phonesPanel } from "./phones.js";
import { openRecoveryKey } from "./recovery-key.js";

export function accountScreen() {
  const player = new Loading(refreshPlayer);
  const record = statistics(currentPlayer()?.id ?? "");
  const phones = phonesPanel();
  // The repaint counts down the time that a transfer code has left.
  const clock = setInterval(repaint, 1000);
  if (!config.value) config.reload();
  const changes = () => [
    h("div.row", button("", say.changeName, openRename), button("", say.holiday, openHoliday)),
    holidayNote(),
  ];
  // A banned player may only download or delete their data.
  const view = () =>
    subpage(
      say.title,
      h("section.panel", h("h2", h("bdi", currentPlayer()?.name)), player.view(changes)),
      player.value && [byTurnsPanel(), panel(say.statistics, record()), phones()],
      panel(say.thisDevice, languageSelect(), soundSwitch()),
      ownDataPanel(),
      h("p.links", supportLink()),
    );
  return { view, title: () => say.title, stop: () => clearInterval(clock) };
}

const byTurnsPanel = () =>
  panel(
    say.byTurns,
    button("", say.alerts, openAlerts),
    button("", say.recoveryKey, openRecoveryKey),
    h("p.dim", currentPlayer()?.has_recovery_key ? say.keyIsThere : say.keyIsMissing),
  );
