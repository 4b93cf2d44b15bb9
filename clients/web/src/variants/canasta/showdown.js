// How a side's round of Canasta was scored. The sum stands under the hand that is listed last of the side's.

import { sorted } from "../../cards/cards.js";
import * as standard from "../standard.en.json";
import * as say from "./canasta.en.json";

/** @type {import("../variant.js").Results["account"]} */
export function account({ seats }, result, seat) {
  const own = seats[seat.seat].side;
  const side = result.sides?.find((each) => each.side === own);
  const last = seats.findLast((each) => each.side === own && each.seat !== result.winner)?.seat ?? seat.seat;
  const parts = side && [
    say.sum.melded({ points: side.melded_points }),
    side.canasta_points > 0 && say.sum.canastas({ points: side.canasta_points }),
    side.red_threes > 0 &&
      say.sum.redThrees({ points: Math.abs(side.red_three_points), counts: side.melded_points > 0 }),
    side.going_out_points > 0 && say.sum.goingOut({ points: side.going_out_points }),
    say.sum.held({ points: side.hand_points }),
  ];
  return {
    groups: [{ cards: sorted(seat.cards, "rank") }],
    tag: seat.seat === result.winner ? (result.concealed ? say.concealed : standard.out) : undefined,
    sum: seat.seat === last ? parts?.filter(Boolean).join(" ") : undefined,
  };
}
