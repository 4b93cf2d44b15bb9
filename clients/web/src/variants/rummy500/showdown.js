// How a hand of Rummy 500 was scored: what it melded, against what it was left with.

import { sorted } from "../../cards/cards.js";
import * as standard from "../standard.en.json";
import * as say from "./rummy500.en.json";

/** @type {import("../variant.js").Results["account"]} */
export function account(_game, result, seat) {
  return {
    groups: [{ cards: sorted(seat.cards, "suit") }],
    tag: seat.seat === result.winner ? standard.out : undefined,
    sum: say.sum({ laid: seat.melded_points ?? 0, held: seat.hand_points }),
  };
}
