// Notes what this device showed of each round while it was played. The deal check trusts only these notes, since the
// server could tell another story afterwards. So a note is added to, and never replaced.

import { recall, remember } from "../../net/storage.js";
import { variantOf } from "../../variants/registry.js";
import { drawSight, endingSight, handSight, moveSight, tableSight } from "./sights.js";

const ROUNDS_KEPT = 200;
/** The notes must leave room for the token and the saved moves, in a storage of about five megabytes. */
const CHARACTERS_KEPT = 1_000_000;

/** @import { Sights } from "./sights.js" */
/**
 * @typedef {ReturnType<typeof setupOf>} Setup
 * @typedef {object} Shown
 * @property {Setup} [setup] As it was first shown.
 * @property {string[]} [commitments] An honest server shows only one.
 * @property {Sights} [sights]
 * @property {boolean} [result] Whether the end of the round has been shown.
 */

/**
 * Gathers all but the seed that decides where a round's cards go.
 * @param {Api.Game} game
 * @param {{ number: number, dealer: number }} round
 * @param {boolean[]} isDealtIn By seat.
 */
export function setupOf({ variant, rules, scenario, you }, { number, dealer }, isDealtIn) {
  return {
    variant,
    decks: rules.decks,
    jokers: rules.jokers,
    hasExtraCard: Boolean(rules.extra_first_card),
    turnsOver: rules.empty_stock === "turn_over",
    isStacked: Boolean(scenario) && number === 1,
    dealer,
    isDealtIn,
    seat: you?.seat ?? -1,
  };
}

/** @type {(game: Api.Game, number: number) => string} */
const nameOf = ({ id }, number) => `shown:${id}/${number}`;

/** @type {(game: Api.Game, number: number) => Shown} */
export const shownOf = (game, number) => recall(nameOf(game, number)) ?? {};

/**
 * @param {Api.Game} game As it is on the screen.
 * @param {Api.AnyGameEvent[]} news The events that the screen tells of.
 */
export function noteRound(game, news) {
  const { round, you, seats, event_seq: seq } = game;
  if (!round) return;
  const shown = shownOf(game, round.number);
  const isDealtIn = seats.map(({ eliminated }) => !eliminated);
  const variant = variantOf(game);
  const table = {
    faceUp: round.discards ?? (round.discard_top ? [round.discard_top] : []),
    stockCount: round.stock_count,
    cardCounts: seats.map((seat) => seat.card_count),
    melds: round.melds,
    setAside: variant.history.setAside?.(round),
  };
  const events = news.filter((event) => event.seq >= round.first_seq);
  save(game, round.number, {
    ...shown,
    setup: shown.setup ?? setupOf(game, round, isDealtIn),
    commitments: joined(shown.commitments, [round.deal_commitment]),
    sights: {
      ...shown.sights,
      hand: joined(shown.sights?.hand, you?.hand ? [handSight(seq, you.hand)] : []),
      table: joined(shown.sights?.table, [tableSight(seq, table)]),
      moves: joined(
        shown.sights?.moves,
        events.map((event) => moveSight(variant, event)),
      ),
      draws: joined(
        shown.sights?.draws,
        events.flatMap((event) => {
          const { drawn = [] } = variant.history.handChange(event);
          return drawn[0] ? drawSight(event.seq, drawn) : [];
        }),
      ),
    },
  });
}

/**
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 */
export function noteResult(game, result) {
  const { number, seats } = result;
  const shown = shownOf(game, number);
  const ending = joined(shown.sights?.ending, [endingSight(seats, variantOf(game).history.setAside?.(result))]);
  save(game, number, { ...shown, sights: { ...shown.sights, ending }, result: true });
}

/** @type {(noted: string[] | undefined, fresh: string[]) => string[]} */
const joined = (noted, fresh) => [...new Set([...(noted ?? []), ...fresh])];

/** @type {(game: Api.Game, number: number, shown: Shown) => void} */
function save(game, number, shown) {
  const name = nameOf(game, number);
  if (!recall(name)) makeRoomFor(name);
  remember(name, shown);
}

/** Forgets the oldest rounds. @param {string} newest */
function makeRoomFor(newest) {
  const kept = [newest];
  let characters = 0;
  for (const name of recall("rounds-noted") ?? []) {
    characters += JSON.stringify(recall(name)).length;
    if (kept.length < ROUNDS_KEPT && characters <= CHARACTERS_KEPT) kept.push(name);
    else remember(name, null);
  }
  remember("rounds-noted", kept);
}
