// Works out the tables that lay between two of the server's games. They hold only what the viewer's own events name.

import { after, firstDiscards, flowOf } from "../results/replay/steps.js";
import { variantOf } from "../variants/registry.js";

/** @import { Seated } from "../play/turn.js" */
/** @import { Dealt } from "../variants/variant.js" */

export const isUndealt = (/** @type {Dealt} */ game) => game.event_seq < game.round.first_seq;

/** Returns the result of the round that is still on the table. Only a game in playback has one. */
export const endingOf = (/** @type {Api.Game} */ { round, last_round: result }) =>
  result?.number === round?.number ? result : undefined;

/**
 * Returns the table just before the round's deal. The viewer keeps their hand, unseen, so that it has its room.
 * @param {Dealt} game
 * @returns {Dealt}
 */
export function undealt(game) {
  const { round, seats, you } = game;
  const bare = { melds: [], discard_top: undefined, discard_count: 0, discards: round.discards && [] };
  return {
    ...game,
    event_seq: round.first_seq - 1,
    round: { ...round, ...bare, turn: round.dealer },
    seats: seats.map((seat) => ({
      ...seat,
      card_count: 0,
      opened: false,
      dropped: false,
      melded_points: 0,
      ...variantOf(game).history.seatAfter?.(seat),
    })),
    you: you && { ...you, allowed: [] },
  };
}

/**
 * Returns the table after one more event. Nobody can move at it, and the turn stays with the seat that acted.
 * @param {Dealt} game
 * @param {Api.AnyGameEvent} event
 * @returns {Dealt}
 */
export function gameAfter(game, event) {
  const { you } = game;
  const next = { ...game, event_seq: event.seq, you: you && { ...you, allowed: [] } };
  if (event.type === "round_started") return dealt(next, event);
  if (event.type === "round_ended") return { ...next, last_round: event.round_result };
  return played(next, event);
}

/** @type {(game: Dealt, event: Api.AnyGameEvent) => Dealt} */
function dealt(game, event) {
  const { cards, hand_size: size = 0, stock_count = 0 } = event;
  return {
    ...game,
    round: { ...game.round, ...pileOf(game, firstDiscards(event)), stock_count },
    seats: game.seats.map((seat) => ({ ...seat, card_count: seat.eliminated ? 0 : size })),
    you: game.you?.hand ? { ...game.you, hand: cards } : game.you,
  };
}

/** @type {(game: Dealt, event: Api.AnyGameEvent) => Dealt} */
function played(game, event) {
  const { round, seats, you } = game;
  const { seat: actor = round.turn, meld } = event;
  const variant = variantOf(game);
  const laid = round.melds.find(({ id }) => id === meld?.id);
  // An event does not say who scores each card of a meld, any more than a staged move does.
  const scored =
    meld && variant.play.stagedMeld?.(/** @type {Seated} */ ({ ...game, you: { seat: actor } }), meld, laid);
  const before = {
    events: [],
    hands: seats.map(({ seat }) => (seat === you?.seat && you.hand) || []),
    discards: round.discards ?? (round.discard_top ? [round.discard_top] : []),
    stockCount: round.stock_count,
    melds: round.melds,
  };
  const { hands, discards, stockCount, melds } = after(variant, before, { ...event, meld: scored ?? meld });
  const change = (/** @type {Api.Seat} */ seat) => ({
    ...seat,
    card_count: cardsLeft(game, seat, event),
    has_left: event.type === "player_left" || (seat.has_left && event.type !== "player_returned"),
    opened: seat.opened || event.type === "melded",
    dropped: seat.dropped || event.type === "dropped",
    melded_points: (seat.melded_points ?? 0) + (meld ? meld.points - (laid?.points ?? 0) : 0),
    ...variant.history.seatAfter?.(seat, event),
  });
  return {
    ...game,
    round: { ...round, ...pileOf(game, discards), stock_count: stockCount, melds, turn: actor },
    seats: seats.map((seat) => (seat.seat === event.seat ? change(seat) : seat)),
    you: you?.hand ? { ...you, hand: hands[you.seat] } : you,
  };
}

/** @type {(game: Dealt, discards: string[]) => Partial<Api.Round>} */
const pileOf = ({ round }, discards) => ({
  discard_top: discards.at(-1),
  ...(round.discards && { discards, discard_count: discards.length }),
});

/**
 * Counts a seat's cards after its event, which does not name one that is put face down.
 * @type {(game: Dealt, seat: Api.Seat, event: Api.AnyGameEvent) => number}
 */
function cardsLeft(game, seat, event) {
  if (event.melds) return event.melds.flatMap(({ cards }) => cards).length + (event.deadwood?.length ?? 0);
  const { coming, going } = flowOf(variantOf(game).history.handChange(event));
  return seat.card_count + coming.length - going.length;
}
