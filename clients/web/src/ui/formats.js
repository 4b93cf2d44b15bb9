// What the compiled messages of a catalogue call. The build turns ICU MessageFormat into calls of these.

/** @import { Content } from "./dom.js" */
/** @typedef {Record<string, Content>} Cases */

/** The build defines it, since each language has a script of its own. English is British, as in "a, b and c". */
const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
const numbers = new Intl.NumberFormat(LOCALE);
const cardinals = new Intl.PluralRules(LOCALE);

/** Joins the parts into a string, unless one of them is an element. @param {Content} content @returns {Content} */
export function whole(content) {
  const parts = /** @type {Content[]} */ (/** @type {unknown[]} */ ([content]).flat(Infinity));
  const shown = parts.filter((part) => part || part === 0);
  return shown.some((part) => typeof part === "object") ? shown : shown.join("");
}

/** @param {unknown} value @param {Cases} cases */
export const select = (value, cases) => cases[Object.keys(cases).includes(`${value}`) ? `${value}` : "other"];

/** @param {number} value @param {Cases} cases */
export const plural = (value, cases) => cases[value] ?? select(cardinals.select(value), cases);

/** @param {number} value @param {Cases} cases */
export const selectordinal = (value, cases) =>
  cases[value] ?? select(new Intl.PluralRules(LOCALE, { type: "ordinal" }).select(value), cases);

export const number = (/** @type {number} */ value) => numbers.format(value);

/** @param {string | number} moment */
export const day = (moment) => new Date(moment).toLocaleDateString(LOCALE, { day: "numeric", month: "short" });

/** @param {string | number} moment */
export const time = (moment) => new Date(moment).toLocaleTimeString(LOCALE, { hour: "2-digit", minute: "2-digit" });

/** Intl lists only strings, so it gets the items' numbers. @param {Content[]} items @param {Intl.ListFormatType} type */
function list(items, type) {
  const parts = new Intl.ListFormat(LOCALE, { type }).formatToParts(items.map((_, index) => `${index}`));
  return parts.map(({ type, value }) => (type === "element" ? items[Number(value)] : value));
}

export const allOf = (/** @type {Content[]} */ items) => list(items, "conjunction");
export const oneOf = (/** @type {Content[]} */ items) => list(items, "disjunction");
export const series = (/** @type {Content[]} */ items) => list(items, "unit");
