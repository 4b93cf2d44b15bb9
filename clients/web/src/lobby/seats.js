// The people and the rules of a table that has not started.

import { openGuide } from "../later.js";
import { playerButton } from "../people/player-button.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { seatName } from "../ui/words.js";
import * as say from "./lobby.en.json";
import { seatRow } from "./roster.js";
import { rulesSummary } from "./rules-summary.js";

/** @import { Content } from "../ui/dom.js" */
/** @typedef {Pick<Api.Game, "id" | "variant" | "rules" | "settings" | "seats" | "scenario">} Table */

/** A person's name opens their sheet. @param {Table} table @param {(seat: Api.Seat) => Content} [action] */
export const takenSeats = (table, action) =>
  table.seats.map((seat) => {
    const { player_id: id } = seat;
    const name = seatName(table, seat);
    return seatRow(
      table,
      seat,
      id ? playerButton({ id, name }, { game_id: table.id }) : h("bdi", name),
      action?.(seat),
    );
  });

/** @param {Table} table */
export const rulesAndGuide = (table) => [rulesSummary(table), guideButton(table)];

/** Describes a table to somebody who may sit down at it. @param {Table} table @param {Content} answers */
export const tableDetails = (table, answers) => [
  rulesSummary(table),
  answers,
  h("p.dim", say.seatsTaken({ taken: table.seats.length, seats: table.settings.seat_count })),
  h("ul.roster.seated", { "aria-label": say.atTheTable }, takenSeats(table)),
  guideButton(table),
];

/** @param {Table} table */
const guideButton = (table) => button("", say.guide, () => openGuide(table));
