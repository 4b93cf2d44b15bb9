// A table that is waiting for players, on the shared screen.

import { freeRows, freeSeats, inviteeRow, seatRow } from "../lobby/roster.js";
import { gameLength, timeLimit } from "../lobby/rule-words.js";
import { h } from "../ui/dom.js";
import { joinQr } from "../ui/widgets.js";
import { nameOf, spacedCode } from "../ui/words.js";
import * as say from "./notices.en.json";
import { address } from "./notices.js";

/** @param {Api.Game} game */
export function tvLobby(game) {
  const code = game.join_code;
  return h(
    "main.tv-lobby",
    code &&
      h(
        "section.invitation",
        joinQr(code),
        h("p", say.joinAt({ address: address(), isHeld: !freeSeats(game) })),
        h("p.code", spacedCode(code)),
      ),
    h(
      "section.panel",
      h("h2", say.atTheTable),
      h("ul.roster", rows(game)),
      h("p.terms", `${gameLength(game)}. ${timeLimit(game.settings)}.`),
    ),
  );
}

/** A TV has room for one row a seat, so those who have declined are shown in the free seats. @param {Api.Game} game */
function rows(game) {
  const { seats, invited = [] } = game;
  const declined = invited
    .filter(({ state }) => state !== "open")
    .reverse()
    .slice(0, freeSeats(game));
  return [
    seats.map((seat) => seatRow(game, seat, nameOf(game, seat.seat))),
    [...invited.filter(({ state }) => state === "open"), ...declined].map((invitee) => inviteeRow(invitee)),
    freeRows(freeSeats(game) - declined.length),
  ];
}
