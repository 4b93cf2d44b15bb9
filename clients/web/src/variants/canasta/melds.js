// The melds of the two sides. Suits do not matter, so a meld is drawn as one stack with its counts.

import { RANKS, rankLetter, rankOf } from "../../cards/cards.js";
import { h } from "../../ui/dom.js";
import { nameOf } from "../../ui/words.js";
import * as say from "./canasta.en.json";

/** @type {import("../variant.js").Table["stack"]} */
export const stack = {
  view: ({ cards, jokers, canasta }) =>
    h(
      "span.canasta-stack",
      { "data-canasta": canasta },
      h("b", rankLetter(rankOf(cards[0]))),
      h("span", `×${cards.length}`),
      h("span.wilds", jokers.length > 0 && `★${jokers.length}`),
    ),
  name: ({ cards, jokers, canasta = "" }) => say.stack({ count: cards.length, wilds: jokers.length, canasta }),
};

/**
 * The viewer's side comes last, nearest to the hand.
 * @param {Api.Game} game
 * @param {Api.Meld[]} melds
 */
export function meldGroups(game, melds) {
  const own = game.seats[game.you?.seat ?? -1]?.side;
  const place = (/** @type {Api.Meld} */ { cards }) => RANKS.indexOf(rankOf(cards[0])) || RANKS.length;
  return (own === 0 ? [1, 0] : [0, 1]).flatMap((side) => {
    const laid = melds.filter(({ owner }) => game.seats[owner].side === side);
    const names = game.seats.filter((seat) => seat.side === side).map(({ seat }) => nameOf(game, seat));
    const title = say.side({ isOwn: side === own, names, canastas: laid.filter(({ canasta }) => canasta).length });
    return laid.length ? { title, melds: laid.sort((one, other) => place(one) - place(other)) } : [];
  });
}
