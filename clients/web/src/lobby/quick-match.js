// The form that finds a table with strangers.

import { asPlayer, openGame } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { checkbox, form, select } from "../ui/widgets.js";
import { FIRST_VARIANT } from "../variants/registry.js";
import * as say from "./forms.en.json";
import { gameSelect, numberSelect, seatCounts, withVariant } from "./variants.js";

/** @typedef {"live" | "daily" | "relaxed"} Pace */

/** @type {[Pace, string][]} */
const PACES = [
  ["live", say.paces.live],
  ["daily", say.paces.daily],
  ["relaxed", say.paces.relaxed],
];
/** Only equal requests are matched, so the wait is not a choice of its own. */
const SECONDS_BEFORE_BOTS = { live: 60, daily: 3600, relaxed: 3600 };

export function openQuickMatch() {
  /** @type {{ variant: string, seats: number, pace: Pace, isRated: boolean, fillsUp: boolean }} */
  const wish = recall("match") ?? { variant: FIRST_VARIANT, seats: 2, pace: "relaxed", isRated: false, fillsUp: false };
  const view = (/** @type {Api.Variant} */ variant) => {
    const seats = seatCounts(variant).findLast((count) => count <= wish.seats) ?? 2;
    const wait = SECONDS_BEFORE_BOTS[wish.pace];
    const fillsUp = wish.fillsUp && !wish.isRated;
    const find = () => {
      remember("match", wish);
      const request = { variant: variant.name, seat_count: seats, pace: wish.pace, rated: wish.isRated };
      return openGame(asPlayer.quickMatch, { ...request, fill_with_bots_after: fillsUp ? wait : undefined });
    };
    const fillLabel = say.fillUpAfter({ minutes: wait / 60 });
    return form(
      ".stack",
      find,
      h("p", say.quickMatchLead),
      h(
        "div.fields",
        gameSelect("table_variant", wish.variant, (name) => (wish.variant = name)),
        numberSelect(say.seats, "seats", seatCounts(variant), seats, (number) => (wish.seats = number)),
      ),
      select(say.pace, "pace", PACES, wish.pace, (pace) => (wish.pace = pace)),
      h(
        "div",
        checkbox(say.rated, wish.isRated, (isOn) => (wish.isRated = isOn)),
        checkbox(fillLabel, fillsUp, (isOn) => (wish.fillsUp = isOn), { disabled: wish.isRated }),
      ),
      h("button.primary", say.find),
    );
  };
  openSheet(say.quickMatch, () => withVariant(wish.variant, view));
}
