// Rule options and table settings, in a player's words. A variant adds the words for its own options.

import { pointCount } from "../ui/words.js";
import { variantNamed, variantOf } from "../variants/registry.js";
import * as say from "./rules.en.json";

/** @typedef {string | number | boolean | null} OptionValue Null is an option that is not set. */

/** A table with a scenario says this before anybody sits down at it. */
export const STACKED_DEAL = say.stackedDeal;

/** @type {Record<string, string>} */
const LABELS = say.labels;
/** @type {Record<string, Record<string, string>>} */
const VALUES = say.values;
const TIME_UNITS = /** @type {const} */ ([
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
]);

/**
 * An option that is newer than this page is labelled with its name.
 * @type {(variant: Api.Variant, option: Api.VariantOption) => string}
 */
export const optionLabel = (variant, { name }) =>
  variantNamed(variant.name).options.labels?.[name] ?? LABELS[name] ?? name;

/** @param {Api.Variant} variant @param {string} name @param {OptionValue} value */
export function optionValue(variant, name, value) {
  if (typeof value === "boolean") return value ? say.yes : say.no;
  const { values, inPoints } = variantNamed(variant.name).options;
  const words = (values?.[name] ?? VALUES[name])?.[`${value}`];
  return words ?? (inPoints.includes(name) ? pointCount(Number(value)) : `${value ?? say.none}`);
}

/** @param {object} rules @param {string} name @returns {OptionValue} */
export const ruleValue = (rules, name) => new Map(Object.entries(rules)).get(name) ?? null;

/** Returns the names of the options that end a game. @param {Api.Variant} variant */
export const endingsOf = (variant) => variantNamed(variant.name).options.endings;

/**
 * Returns a variant's defaults, some of which depend on the size of the table or on the options chosen.
 * @type {(variant: Api.Variant, seats: number, chosen: Api.Rules | Record<string, OptionValue>) => Api.Rules}
 */
export const usualRules = (variant, seats, chosen) => ({
  ...variant.rules,
  ...variantNamed(variant.name).options.defaultsFor?.(seats, chosen),
});

/** @param {number} seconds */
export function duration(seconds) {
  const [size, unit] = TIME_UNITS.find(([size]) => seconds % size === 0) ?? TIME_UNITS[3];
  return say.duration({ unit, count: seconds / size });
}

/** @param {Pick<Api.TableSettings, "untimed" | "turn_seconds">} settings */
export const timeLimit = ({ untimed, turn_seconds }) =>
  untimed ? say.untimed : say.timeLimit({ duration: duration(turn_seconds) });

/** @param {Pick<Api.Game, "variant" | "rules">} table */
export function gameLength(table) {
  const { endings, length } = variantOf(table).options;
  return endings.some((name) => ruleValue(table.rules, name)) ? length(table.rules) : say.endless;
}
