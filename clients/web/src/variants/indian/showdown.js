// How a hand of Indian Rummy was scored: the melds that count, and the loose cards or the drop that it pays for.

import { sorted } from "../../cards/cards.js";
import * as standard from "../standard.en.json";
import * as say from "./indian.en.json";

/** @type {import("../variant.js").Results["account"]} */
export function account({ rules }, result, seat) {
  const tag = rules.pool && seat.score >= rules.pool ? say.outOfPool : undefined;
  if (!seat.cards.length) return { groups: [], tag };
  const groups = [
    ...(seat.melds ?? []).map((meld) => ({ cards: meld.cards, label: meldKind(meld) })),
    {
      cards: sorted(seat.deadwood ?? [], "suit"),
      label: say.loose({ points: seat.deadwood_points ?? 0 }),
      isLoose: true,
    },
  ];
  if (seat.seat === result.winner) {
    return { groups, tag: result.reason === "declared" ? say.hasDeclared : say.lastIn };
  }
  if (seat.dropped) return { groups, tag: tag ?? say.hasDropped, sum: say.forDropping({ points: seat.gained }) };
  return { groups, tag, sum: penalty(rules, seat) };
}

/** @param {Api.HandMeld} meld */
function meldKind({ kind, jokers }) {
  return kind === "run" && !jokers.length ? say.pureRun : standard.kinds[kind];
}

/**
 * The server lists only the melds that count.
 * @param {Api.Rules} rules
 * @param {Api.RoundSeat} seat
 */
function penalty(rules, { melds = [], deadwood_points: points = 0, gained }) {
  const cap = gained === rules.max_penalty ? "most" : "no_turn";
  return say.penalty({ melds: melds.length, points, gained, cap: points > gained ? cap : "none" });
}
