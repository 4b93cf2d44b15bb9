// A table that is waiting for players, on the shared screen.

import { emptySeats, heldSeatsNote, seatRow } from "../lobby/roster.js";
import { gameLength, timeLimit } from "../lobby/rule-words.js";
import { h } from "../ui/dom.js";
import { joinQr } from "../ui/widgets.js";
import { nameOf, spacedCode } from "../ui/words.js";
import { address } from "./notices.js";

/** @param {Api.Game} game */
export function tvLobby(game) {
  const code = game.join_code;
  const taken = game.seats.map((seat) => seatRow(game, seat, nameOf(game, seat.seat)));
  return h(
    "main.tv-lobby",
    code &&
      h(
        "section.invitation",
        joinQr(code),
        h("p", "Join at ", address(), " with the code"),
        h("p.code", spacedCode(code)),
        heldSeatsNote(game),
      ),
    h(
      "section.panel",
      h("h2", "At the table"),
      h("ul.roster", taken, emptySeats(game)),
      h("p.terms", `${gameLength(game)}. ${timeLimit(game.settings)}.`),
    ),
  );
}
