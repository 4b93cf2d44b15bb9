// What the computer did in a seat that somebody had left is not told as theirs, even once they are back.

import { about, who } from "../ui/words.js";
import * as say from "./endings.en.json";

const CHANGES = ["player_left", "player_returned"];

/**
 * Whether the computer played this hand to its end. A round that is cut short by the leaving gives it no turn.
 * @param {Api.RoundResult} result @param {Api.RoundSeat} seat
 */
export const wasStoodIn = (result, seat) => Boolean(seat.stand_in) && result.reason !== "abandoned";

/** Names whoever holds a seat's cards. @param {Api.Game} game @param {number} seat @param {boolean} isStandIn */
export const holderOf = (game, seat, isStandIn) => (isStandIn ? say.standIn(about(game, seat)) : who(game, seat));

/**
 * Returns the game with `has_left` as it was at some point of a round that has ended.
 * @param {Api.Game} game
 * @param {Api.RoundResult} result
 * @param {Api.AnyGameEvent[]} [later] The round's events after that point.
 * @returns {Api.Game}
 */
export function seatedAsThen(game, result, later = []) {
  const seats = game.seats.map((seat) => {
    const change = later.find((event) => event.seat === seat.seat && CHANGES.includes(event.type));
    const hasLeft = change ? change.type === "player_returned" : result.seats[seat.seat].stand_in;
    return { ...seat, has_left: Boolean(hasLeft) };
  });
  return { ...game, seats };
}
