// A table that is being set up: which choices go together, and the request that they make.
// The server decides. This repeats its conditions only so that the form offers nothing that it would refuse.

import { FIRST_VARIANT, variantNamed } from "../variants/registry.js";
import { endingsOf, ruleValue, usualRules } from "./rule-words.js";
import { range, seatCounts } from "./variants.js";

/** @import { OptionValue } from "./rule-words.js" */
/**
 * @typedef {object} Draft
 * @property {string} variant
 * @property {Record<string, OptionValue>} rules Only those that the player has chosen.
 * @property {string[]} typed The options for which the player types a number.
 * @property {number} seats
 * @property {number} bots
 * @property {string[]} invited
 * @property {number | null} turnSeconds Null for no limit.
 * @property {string} nextRound
 * @property {boolean} isPublic
 * @property {boolean} isRated
 * @property {boolean} hasHints
 * @property {boolean} shufflesSeats
 * @property {Api.Club} [club]
 * @property {boolean} [isTournament]
 */

/** @type {Draft} */
export const PLAIN_DRAFT = {
  variant: FIRST_VARIANT,
  rules: {},
  typed: [],
  seats: 2,
  bots: 0,
  invited: [],
  turnSeconds: 259200,
  nextRound: "host",
  isPublic: false,
  isRated: false,
  hasHints: true,
  shufflesSeats: false,
};

/** A tournament's game must end by itself. */
const TOURNAMENT_ROUNDS = 3;
const LEAST_STOCK = 8;
const MOST_POINTS_FOR_A_CARD = 10;
const MOST_LISTED_IN_FULL = 30;
/** These are offered for a range that is too wide to list. */
const ROUND_NUMBERS = [0, 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 80, 100, 120, 150, 200, 250, 300, 500, 1000];
/** @type {Record<string, number[]>} */
const CUSTOMARY_NUMBERS = {
  target_score: [50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000, 5000],
  max_rounds: [...range(1, 12), 15, 20, 30, 50],
};

/** Returns the rules that would be in force. @param {Api.Variant} variant @param {Draft} draft @returns {Api.Rules} */
export const rulesOf = (variant, { seats, rules }) => ({ ...usualRules(variant, seats, rules), ...rules });

/** A table can start before it is full, so the deal must work for each smaller number too. */
function canBeDealt(/** @type {Api.Variant} */ variant, /** @type {Draft} */ draft) {
  const rules = rulesOf(variant, draft);
  const { handSize, cardsTurnedUp, arePossible } = variantNamed(variant.name).options;
  if (arePossible?.(rules) === false) return false;
  return range(2, draft.seats).every((players) => {
    const hand = rules.hand_size ?? handSize(players, rules);
    const stock = 52 * rules.decks + rules.jokers - players * hand - cardsTurnedUp;
    return stock >= LEAST_STOCK && rules.opening_points <= MOST_POINTS_FOR_A_CARD * hand;
  });
}

/** @param {Api.Variant} variant @param {Draft} draft */
export const possibleSeats = (variant, draft) =>
  seatCounts(variant).filter((seats) => canBeDealt(variant, { ...draft, seats }));

/** @param {Api.Variant} variant @param {Draft} draft @param {Api.VariantOption} option */
export function possibleValues(variant, draft, option) {
  if (option.name === "wrap_around" && !rulesOf(variant, draft).ace_high) return [false];
  const offered = offeredValues(variant, option, draft.rules[option.name]);
  return offered.filter((value) => canBeDealt(variant, withRule(draft, option, value)));
}

/**
 * Returns null if every value is listed.
 * @param {Api.Variant} variant @param {Draft} draft @param {Api.VariantOption} option */
export function typeableRange(variant, draft, option) {
  const { min = 0, max = 0 } = option;
  if (isListedInFull(option)) return null;
  return { min, max: range(min, max).findLast((value) => canBeDealt(variant, withRule(draft, option, value))) ?? min };
}

/** @param {Draft} draft @param {Api.VariantOption} option @param {OptionValue} value @returns {Draft} */
export const withRule = (draft, { name }, value) => ({ ...draft, rules: { ...draft.rules, [name]: value } });

/** @param {Api.VariantOption} option */
const isListedInFull = ({ min = 0, max = 0 }) => max - min <= MOST_LISTED_IN_FULL;

/** @type {(variant: Api.Variant, option: Api.VariantOption, chosen?: OptionValue) => OptionValue[]} */
function offeredValues(variant, option, chosen) {
  const { name, type, choices, min = 0, max = 0 } = option;
  if (type === "boolean") return [false, true];
  if (choices) return choices;
  const usual = ruleValue(variant.rules, name);
  const customary = variantNamed(variant.name).options.customary?.[name] ?? CUSTOMARY_NUMBERS[name] ?? ROUND_NUMBERS;
  const listed = isListedInFull(option) ? range(min, max) : customary;
  const numbers = [...new Set([...listed, usual, chosen])].filter((each) => typeof each === "number");
  const inRange = numbers.filter((number) => number >= min && number <= max).sort((one, other) => one - other);
  return usual === null ? [null, ...inRange] : inRange;
}

/** @param {Api.Variant} variant @param {Draft} draft */
export const endsByItself = (variant, draft) =>
  endingsOf(variant).some((name) => ruleValue(rulesOf(variant, draft), name));

/** @param {Draft} draft */
export const mayBeUntimed = (draft) => !draft.isPublic && !draft.isRated && !draft.isTournament;

/** Changes whichever choices no longer go with the others. @param {Api.Variant} variant @param {Draft} chosen @returns {Draft} */
export function settled(variant, chosen) {
  const draft = { ...chosen, rules: chosen.isRated ? {} : { ...chosen.rules } };
  if (!rulesOf(variant, draft).ace_high) delete draft.rules.wrap_around;
  draft.seats = possibleSeats(variant, draft).findLast((seats) => seats <= chosen.seats) ?? PLAIN_DRAFT.seats;
  draft.invited = draft.invited.slice(0, draft.seats - 1);
  draft.bots = draft.isRated ? 0 : Math.min(draft.bots, draft.seats - 1 - draft.invited.length);
  if (!mayBeUntimed(draft)) draft.turnSeconds ??= PLAIN_DRAFT.turnSeconds;
  if (draft.nextRound === "auto" && !endsByItself(variant, draft)) draft.nextRound = PLAIN_DRAFT.nextRound;
  if (draft.isTournament && !endsByItself(variant, draft)) draft.rules.max_rounds = TOURNAMENT_ROUNDS;
  return draft;
}

/** @param {Draft} draft @param {string} level */
export function requestFor(draft, level) {
  const unrated = {
    rules: draft.rules,
    bots: Array(draft.bots).fill(level),
    next_round: draft.nextRound,
    hints: draft.hasHints,
  };
  return /** @type {Api.CreateGameRequest} */ ({
    variant: draft.variant,
    seat_count: draft.seats,
    invite: draft.invited,
    club_id: draft.club?.id,
    visibility: draft.isPublic ? "public" : "private",
    shuffle_seats: draft.shufflesSeats,
    ...(draft.turnSeconds === null ? { untimed: true } : { turn_seconds: draft.turnSeconds }),
    ...(draft.isRated ? { rated: true } : unrated),
  });
}
