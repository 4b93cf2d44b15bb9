// How a hand of a classic game was scored.

import { sorted } from "../../cards/cards.js";
import * as standard from "../standard.en.json";
import * as say from "./classic.en.json";

/** @type {import("../variant.js").Results["account"]} */
export function account({ rules }, result, seat) {
  const groups = [{ cards: sorted(seat.cards, "suit") }];
  const times = result.all_at_once ? ` × ${rules.all_at_once_multiplier}` : "";
  if (seat.seat !== result.winner) {
    return { groups, sum: say.inHand({ points: seat.hand_points, times: rules.scoring === "penalty" ? times : "" }) };
  }
  const others = result.seats.filter((other) => other !== seat).map((other) => other.hand_points);
  const bounty = times && others.length > 1 ? `(${others.join(" + ")})` : others.join(" + ");
  return {
    groups,
    tag: result.all_at_once ? say.allAtOnce : standard.out,
    sum: rules.scoring === "bounty" ? say.bounty({ sum: bounty + times, hands: others.length }) : undefined,
  };
}
