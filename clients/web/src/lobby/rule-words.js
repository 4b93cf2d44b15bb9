// Rule options and table settings, in a player's words. A variant adds the words for its own options.

import { count } from "../ui/words.js";
import { variantNamed, variantOf } from "../variants/registry.js";

/** @typedef {string | number | boolean | null} OptionValue Null is an option that is not set. */

/** A table with a scenario says this before anybody sits down at it. */
export const STACKED_DEAL = "The host chose the cards of the first deal";

/** @type {Record<string, string>} */
const LABELS = {
  decks: "Decks",
  jokers: "Jokers",
  hand_size: "Cards dealt",
  ace_high: "Q-K-A is a run",
  ace_points: "Points for an ace",
  joker_points: "Points for a joker",
  joker_swap: "Jokers can be won back from the table",
  rediscard: "The discard just taken may be thrown again",
  stalemate_turns: "Idle turns that end a round",
  target_score: "Play to",
  max_rounds: "Rounds",
  wrap_around: "K-A-2 is a run",
  must_discard: "The last card must be discarded",
  meld_jokers: "Jokers in one meld",
  joker_discard: "Jokers may be discarded",
};

/** @type {Record<string, Record<string, string>>} */
const VALUES = {
  hand_size: { null: "As usual" },
  target_score: { null: "No target" },
  max_rounds: { null: "No limit" },
  meld_jokers: { any: "Any number", not_adjacent: "Never side by side", half: "At most half", one: "Only one" },
};
export const RATED = "Rated: people only, standard rules, no hints";
const TIME_UNITS = /** @type {const} */ ([
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
]);

/**
 * An option that is newer than this page is labelled with the server's description.
 * @type {(variant: Api.Variant, option: Api.VariantOption) => string}
 */
export const optionLabel = (variant, { name, description }) =>
  variantNamed(variant.name).options.labels?.[name] ?? LABELS[name] ?? description;

/** @param {Api.Variant} variant @param {string} name @param {OptionValue} value */
export function optionValue(variant, name, value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const { values, inPoints } = variantNamed(variant.name).options;
  const words = (values?.[name] ?? VALUES[name])?.[`${value}`];
  return words ?? (inPoints.includes(name) ? count(Number(value), "point") : `${value ?? "None"}`);
}

/** @param {object} rules @param {string} name @returns {OptionValue} */
export const ruleValue = (rules, name) => new Map(Object.entries(rules)).get(name) ?? null;

/** @param {number} seconds */
export function duration(seconds) {
  const [size, unit] = TIME_UNITS.find(([size]) => seconds % size === 0) ?? TIME_UNITS[3];
  return count(seconds / size, unit);
}

/** @param {Pick<Api.TableSettings, "untimed" | "turn_seconds">} settings */
export const timeLimit = ({ untimed, turn_seconds }) =>
  untimed ? "No time limit" : `${duration(turn_seconds)} for a turn`;

/** @param {Pick<Api.Game, "variant" | "rules">} table */
export function gameLength(table) {
  const { endings, length } = variantOf(table).options;
  return endings.some((name) => ruleValue(table.rules, name))
    ? length(table.rules)
    : "Played until the table tallies up";
}
