// Days on which the player's clock stands still in slow games.

import * as home from "../home/home.en.json";
import { asPlayer, awayUntil, changePlayer, currentPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { DAY_MS } from "../ui/durations.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { actionButton, form, select } from "../ui/widgets.js";
import { dayAndTime } from "../ui/words.js";
import * as say from "./account.en.json";

export function openHoliday() {
  const now = Date.now();
  const change = async (/** @type {Promise<unknown>} */ call) => {
    await changePlayer(call);
    closeSheetTitled(say.holiday);
  };
  const save = (/** @type {Record<string, string>} */ { until }) => change(asPlayer.startHoliday({ until }));
  const view = () => {
    const until = awayUntil();
    const daysLeft = currentPlayer()?.away_days_left ?? 0;
    const ends = Array.from({ length: daysLeft }, (_, index) => {
      const end = (until ?? now) + (index + 1) * DAY_MS;
      return /** @type {const} */ ([
        new Date(end).toISOString(),
        say.holidayLength({ count: index + 1, moment: dayAndTime(end) }),
      ]);
    });
    const [label, verb] = until ? [say.awayForAnother, say.extendHoliday] : [say.awayFor, say.startHoliday];
    return [
      h("p", say.holidayEffect),
      h("p", say.holidayEndsQuickMatch),
      until && h("p", h("b", home.onHoliday({ moment: dayAndTime(until) }))),
      until && actionButton("", say.iAmBack, () => change(asPlayer.endHoliday())),
      h("p.dim", say.daysLeft({ count: daysLeft })),
      daysLeft > 0 && form(".stack", save, select(label, "until", ends), h("button.primary", verb)),
    ];
  };
  openSheet(say.holiday, view);
}
