// What a player should know of a table before they sit down at it.

import { h } from "../ui/dom.js";
import { winningTotal } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import {
  endingsOf,
  gameLength,
  optionLabel,
  optionValue,
  ruleValue,
  STACKED_DEAL,
  timeLimit,
  usualRules,
} from "./rule-words.js";
import * as say from "./summary.en.json";
import { seatCounts, withVariant } from "./variants.js";

/**
 * @typedef {Pick<Api.Game, "variant" | "rules" | "settings" | "scenario" | "seats">
 *   & Partial<Pick<Api.Game, "status" | "you">>} Table An invitation has no status, since it is always to a lobby.
 */

/** @param {Table} table */
export function rulesSummary(table) {
  const { variant, rules, settings, scenario } = table;
  const opening = rules.opening_points > 0 && say.opening({ count: rules.opening_points });
  const facts = [
    scenario && h("b", STACKED_DEAL),
    h("b", timeLimit(settings)),
    table.status !== "finished" && costOfAbsence(table),
    gameLength({ variant, rules }),
    winningTotal(rules),
    ...(variantOf(table).options.summary?.(rules, settings.seat_count) ?? [opening]),
    say.nextRound[settings.next_round],
    settings.rated && say.rated,
    !settings.hints && say.noHints,
    settings.shuffle_seats && say.shuffledSeats,
    settings.visibility === "public" && say.open,
  ];
  return h(
    "div.rules-summary",
    bullets(facts.filter(Boolean)),
    withVariant(variant, (listed) => unusualRules(listed, rules, settings.seat_count)),
  );
}

/** Says what missed turns cost. In a lobby, every free seat counts as a person to come. @param {Table} table */
function costOfAbsence({ settings, seats, status = "lobby", you }) {
  if (settings.untimed) return say.absence.untimed;
  const others = seats.filter(({ seat, has_left }) => seat !== you?.seat && !has_left);
  const isLobby = status === "lobby";
  if (!isLobby && others.every(({ bot }) => bot)) return say.absence.waits;
  const rivals = isLobby ? settings.seat_count - 1 : others.filter(({ eliminated }) => !eliminated).length;
  return rivals < 2 ? say.absence.loses : say.absence.standIn;
}

/** @param {Api.Variant} variant @param {Api.Rules} rules @param {number} seats */
function unusualRules(variant, rules, seats) {
  const alreadyTold = [...endingsOf(variant), "opening_points"];
  const changedAt = (/** @type {number} */ size) => {
    const usual = usualRules(variant, size, rules);
    return (variant.options ?? []).filter(
      ({ name }) => !alreadyTold.includes(name) && ruleValue(rules, name) !== ruleValue(usual, name),
    );
  };
  const lines = changedAt(seats).map((option) =>
    say.rule({
      label: optionLabel(variant, option),
      value: optionValue(variant, option.name, ruleValue(rules, option.name)),
    }),
  );
  // A rematch keeps its game's rules, but has only as many seats as were taken.
  const isStandard = seatCounts(variant).some((size) => size > seats && !changedAt(size).length);
  return lines.length > 0 && [h("p.dim", isStandard ? say.asLargerTable : say.houseRules), bullets(lines)];
}

/** @param {import("../ui/dom.js").Content[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    lines.map((line) => h("li", line)),
  );
