// Why a call failed, in words for a player. They come from its code and facts, since the server's `detail` is English.

import { RummyError } from "rummy-client";
import * as say from "./refusals.en.json";

/** @typedef {Omit<Required<Api.Problem>, "cards"> & { cards: string }} Facts A refusal has those that its words name. */
/** @typedef {Record<string, string | ((facts: Facts) => string)>} RefusalWords */

export const NOT_A_CODE = say.fields.code;

/** By code, or by reason where a code has several meanings. @type {RefusalWords} */
const WORDS = { ...say.codes, ...say.reasons };
/** What is wrong with the cards of a meld or a lay-off. @type {RefusalWords} */
const FAULTS = say.faults;
/** @type {RefusalWords} */
const FIELDS = say.fields;
/** @type {RefusalWords} */
const LIMITS = say.limits;

/** @param {RefusalWords | undefined} words */
export const addRefusalWords = (words) => Object.assign(WORDS, words);

/** The page itself says no, in words that are ready to be shown. */
export class OwnRefusal extends RummyError {
  /** @param {string} words */
  constructor(words) {
    super({ status: 409, detail: words });
  }
}

/** Cards are written as the API does, for `withCards`. @param {RummyError} error */
export function inWords(error) {
  if (error instanceof OwnRefusal) return error.detail;
  const { code = "", reason = "", limit_name: limit = "", errors, cards } = error.problem;
  const field = errors?.[0]?.field.split(".")[0] ?? "";
  const what = WORDS[reason] ?? FIELDS[field] ?? LIMITS[limit] ?? WORDS[code] ?? say.unknown;
  const more = code === "rate_limited" ? wait(error.retryAfterSeconds || 1) : FAULTS[reason];
  const facts = /** @type {Facts} */ ({ ...error.problem, cards: cards?.join(" ") });
  return [what, more ?? []]
    .flat()
    .map((words) => (typeof words === "string" ? words : words(facts)))
    .join(" ");
}

/** @param {number} seconds */
function wait(seconds) {
  if (seconds > 2 * 3600) return say.wait({ unit: "hours", count: Math.ceil(seconds / 3600) });
  if (seconds > 60) return say.wait({ unit: "minutes", count: Math.ceil(seconds / 60) });
  return say.wait({ unit: "seconds", count: seconds });
}
