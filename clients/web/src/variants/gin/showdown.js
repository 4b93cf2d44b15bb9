// How a hand of Gin was scored: its melds, lay-offs and deadwood, and the bonus.

import { sorted } from "../../cards/cards.js";
import * as standard from "../standard.en.json";
import * as say from "./gin.en.json";

/** @type {Record<string, { tag: string, bonus?: "gin_bonus" | "big_gin_bonus" | "undercut_bonus" }>} */
const WINS = {
  knock: { tag: say.hasKnocked },
  undercut: { tag: say.undercut, bonus: "undercut_bonus" },
  gin: { tag: say.gin, bonus: "gin_bonus" },
  big_gin: { tag: say.bigGin, bonus: "big_gin_bonus" },
};

/** @type {import("../variant.js").Results["account"]} */
export function account({ rules }, result, seat) {
  const groups = [
    ...(seat.melds ?? []).map(({ cards, kind }) => ({ cards, label: standard.kinds[kind] })),
    { cards: seat.laid_off ?? [], label: say.laidOff },
    {
      cards: sorted(seat.deadwood ?? [], "rank"),
      label: say.loose({ points: seat.deadwood_points ?? 0 }),
      isLoose: true,
    },
  ];
  const win = WINS[result.reason];
  if (!win) return { groups };
  if (seat.seat !== result.winner) return { groups, tag: result.reason === "undercut" ? say.hasKnocked : undefined };
  const theirs = result.seats[1 - seat.seat].deadwood_points;
  const deadwood = seat.deadwood_points ? `${theirs} − ${seat.deadwood_points}` : `${theirs}`;
  const bonus = win.bonus && rules[win.bonus];
  const sum = bonus ? say.sumWithBonus({ deadwood, bonus, reason: result.reason }) : say.sum({ deadwood });
  return { groups, tag: win.tag, sum };
}
