// Offering to call a game off, and answering such an offer.

import { isOver } from "rummy-client";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { actionButton, askFirst, button } from "../ui/widgets.js";
import { nameOf } from "../ui/words.js";
import * as say from "./menu.en.json";

/** @import { Table } from "../play/game-screen.js" */

/** @param {Api.Game} game */
const ownSeat = ({ seats, you }) => seats[you?.seat ?? -1];

/** @param {Api.Game} game */
export const canOffer = (game) =>
  game.status !== "lobby" && !isOver(game) && !ownSeat(game).has_left && !ownSeat(game).call_off_until;

/** Says whether the player's own offer is the last that is missing. @param {Api.Game} game */
const wouldEndIt = (game) => game.seats.every((seat) => seat.bot || seat.call_off_until || seat === ownSeat(game));

/** @param {Table} table */
export function askToCallOff(table) {
  askFirst({
    title: say.askToCallOff,
    words: () => (wouldEndIt(table.game) ? say.aboutCallingOff : say.aboutOffering),
    isPossible: () => canOffer(table.game),
    yes: wouldEndIt(table.game) ? say.callItOff : say.offerIt,
    no: say.playOn,
    action: () => table.update(() => asPlayer.offerCallOff(table.id)),
  });
}

/** Returns the line above a table at which an offer stands. @param {Table} table */
export function callOffNote(table) {
  const { game } = table;
  const names = game.seats.filter((seat) => seat.call_off_until).map(({ seat }) => nameOf(game, seat));
  if (!names.length || ownSeat(game).has_left) return null;
  const control = canOffer(game)
    ? button(".link", say.offeredBy({ names, count: names.length }), () => askToCallOff(table))
    : actionButton(".link", say.ownOffer, () => table.update(() => asPlayer.withdrawCallOff(table.id)));
  return h("aside.strip", { "aria-label": say.callOff }, control);
}
