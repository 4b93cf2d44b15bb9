// Compares every card that this device showed of a round with what the round's seed gives.

import { variantOf } from "../../variants/registry.js";
import { flowOf } from "../replay/steps.js";
import * as say from "./deal.en.json";
import { playFromSeed } from "./dealing.js";
import { sha256 } from "./sha256.js";
import { setupOf, shownOf } from "./shown.js";
import { drawSight, endingSight, handSight, moveSight, seqOf, tableSight } from "./sights.js";

/**
 * @typedef {{ claim: string, holds: boolean }} Finding
 * @typedef {"matches" | "partly" | "unwitnessed" | "differs"} Verdict
 */

/**
 * Returns null for a round that was stacked from the start, and so had no shuffle.
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {Api.RoundReplay} history The server's word, which is checked and not trusted.
 */
export function checkDeal(game, result, history) {
  const shown = shownOf(game, result.number);
  const isDealtIn = history.hands.map((hand) => hand.length > 0);
  const told = setupOf(game, result, isDealtIn);
  const { setup = told, commitments, sights = {} } = shown;
  if (setup.isStacked) return null;

  const replay = playFromSeed(setup, result.seed, history);
  const expected = sightsFromSeed(setup, replay, history.events);
  /** @type {(claim: string, seen: string[] | undefined, possible: string[]) => Finding | false} */
  const sighted = (claim, seen = [], possible) =>
    seen.length > 0 && { claim, holds: seen.every((each) => possible.includes(each)) };
  const seal = sha256(result.seed);
  const findings = [
    commitments
      ? finding(say.claims.notedSeal, `${commitments}` === seal)
      : finding(say.claims.presentSeal, result.deal_commitment === seal),
    JSON.stringify(told) !== JSON.stringify(setup) && finding(say.claims.setup, false),
    sighted(say.claims.hand, sights.hand, expected.hand),
    sighted(say.claims.table, sights.table, expected.table),
    sighted(say.claims.draws, sights.draws, expected.draws),
    sighted(say.claims.moves, sights.moves, expected.moves),
    sighted(
      say.claims.ending,
      [...(sights.ending ?? []), endingSight(result.seats, variantOf(setup).history.setAside?.(result))],
      expected.ending,
    ),
    finding(say.claims.history, replay.isFaithful),
  ].flatMap((each) => each || []);

  const hand = replay.dealt.hands[setup.seat] ?? [];
  const unseen = movesNotSeen(setup, history.events, (sights.hand ?? []).map(seqOf));
  const unchecked = [
    hand.length > 0 && !sights.hand?.length && say.handUnseen,
    unseen > 0 && say.movesUnseen({ count: unseen }),
  ].flatMap((each) => each || []);
  return { verdict: verdictOn(findings, unchecked, commitments), findings, unchecked, hand, commitments };
}

/** @type {(claim: string, holds: boolean) => Finding} */
const finding = (claim, holds) => ({ claim, holds });

/** @type {(findings: Finding[], unchecked: string[], commitments?: string[]) => Verdict} */
function verdictOn(findings, unchecked, commitments) {
  if (findings.some(({ holds }) => !holds)) return "differs";
  if (!commitments) return "unwitnessed";
  return unchecked.length ? "partly" : "matches";
}

/**
 * Lists all that an honest server can have shown this seat.
 * @param {import("./shown.js").Setup} setup
 * @param {ReturnType<typeof playFromSeed>} replay
 * @param {Api.AnyGameEvent[]} events
 */
function sightsFromSeed(setup, { positions, last }, events) {
  const { seat } = setup;
  const variant = variantOf(setup);
  const ownHands = [...positions].map(([seq, { hands }]) => handSight(seq, hands[seat] ?? []));
  const tables = [...positions].map(([seq, { hands, discards, stock, melds, setAside }]) => {
    const faceUp = variant.table.hasOpenPile ? discards : discards.slice(-1);
    const cardCounts = hands.map((hand) => hand.length);
    return tableSight(seq, { faceUp, stockCount: stock.length, cardCounts, melds, setAside });
  });
  const draws = events
    .filter((event) => event.seat === seat)
    .map((event) => {
      const { drawn = [] } = variant.history.handChange(event);
      return drawSight(event.seq, positions.get(event.seq - 1)?.stock.slice(0, drawn.length) ?? []);
    });
  const lastHands = last.hands.map((cards) => ({ cards }));
  return {
    hand: ownHands,
    table: tables,
    draws,
    moves: events.map((event) => moveSight(variant, event)),
    ending: [endingSight(lastHands, last.setAside)],
  };
}

/**
 * Counts the moves that the player made from a hand that this device never showed, as on another phone.
 * What the server played for them after a time-out is no such move.
 * @param {import("./shown.js").Setup} setup
 * @param {Api.AnyGameEvent[]} events
 * @param {number[]} seenAt The `seq` of each time that the hand was shown.
 */
function movesNotSeen(setup, [started, ...events], seenAt) {
  let [unseen, lastChange] = [0, started];
  for (const event of events) {
    const change = variantOf(setup).history.handChange(event);
    const { coming, going } = flowOf(change);
    if (event.seat !== setup.seat || coming.length + going.length === 0) continue;
    const beginsMove = event.version !== lastChange.version && !event.automatic && !change.isOffTurn;
    if (beginsMove && !seenAt.some((seq) => lastChange.seq <= seq && seq < event.seq)) unseen++;
    lastChange = event;
  }
  return unseen;
}
