// Says which cards an event moves, and between which places on the screen.

import { variantOf } from "../variants/registry.js";
import { STOCK } from "./flights.js";

/** @import { Dealt } from "../variants/variant.js" */
/** @import { Trip } from "./flights.js" */

const PILE = "[data-discards], .open-pile, .fan";
/** So many backs stand for a whole hand or pile. */
const HANDFUL = 5;

/** @type {(count: number) => undefined[]} */
const backs = (count) => Array.from({ length: Math.max(0, Math.min(count, HANDFUL)) });

/** @type {(cards: (string | undefined)[], from: string, to: string) => Trip[]} */
const between = (cards, from, to) => cards.map((card) => ({ card, from, to }));

/** @type {(game: Dealt, seat: number | undefined) => string} */
const handOf = ({ you }, seat) => (you?.hand && you.seat === seat ? ".hand" : `.seat[data-seat="${seat}"]`);

/** @type {(before: Dealt, after: Dealt, event: Api.AnyGameEvent) => Trip[]} */
export function tripsOf(before, after, event) {
  const { type, seat = -1, meld, round_result: result } = event;
  if (type === "round_started") return deal(after);
  if (type === "stock_rebuilt") return between(backs(after.round.stock_count), PILE, STOCK);
  if (result) {
    const { melds = [], deadwood = [] } = result.seats[result.winner ?? -1] ?? {};
    const cards = melds.length ? [...melds.flatMap(({ cards }) => cards), ...deadwood] : [];
    return between(cards, handOf(after, result.winner), ".finale");
  }
  const { drawn = [], taken = [], won = [], gave = [], setAside = [] } = variantOf(after).history.handChange(event);
  const faceDown = event.melds ? before.seats[seat].card_count - after.seats[seat].card_count - gave.length : 0;
  const place = meld ? `[data-meld="${meld.id}"]` : PILE;
  const hand = handOf(after, seat);
  const { discard_top: top, discards } = before.round;
  return [
    // The old top discard stays in view until the new one has landed on it.
    ...between(place === PILE && gave.length && top && !discards ? [top] : [], PILE, PILE),
    ...between([...gave, ...backs(faceDown)], hand, place),
    ...between(setAside, hand, `.seat[data-seat="${seat}"] .seat-facts`),
    ...between([...taken, ...won], place, hand),
    ...between(drawn, STOCK, hand),
  ];
}

/** Deals a card at a time, round the table from the dealer's left, and then turns one up. @param {Dealt} game */
function deal(game) {
  const { seats, round, you } = game;
  const inOrder = [...seats.slice(round.dealer + 1), ...seats.slice(0, round.dealer + 1)];
  const dealt = inOrder.flatMap(({ seat, card_count: count }) => {
    const cards = (seat === you?.seat && you.hand) || backs(count);
    return between(cards, STOCK, handOf(game, seat)).map((trip, index) => ({ trip, share: index / cards.length }));
  });
  const hands = dealt.sort((one, other) => one.share - other.share).map(({ trip }) => trip);
  return [...hands, ...between(round.discard_top ? [round.discard_top] : [], STOCK, PILE)];
}
