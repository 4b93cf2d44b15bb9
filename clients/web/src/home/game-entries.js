// One of the player's games, as a line on the home screen.

import { isOver } from "rummy-client";
import { gameHeadline } from "../results/endings.js";
import { h } from "../ui/dom.js";
import { unreadBadge } from "../ui/widgets.js";
import { dayAndTime, nameOf, timeLeft } from "../ui/words.js";
import { variantTitle } from "../variants/registry.js";
import * as say from "./home.en.json";

const MOST_NAMED = 3;

/** @param {Api.InboxEntry} game */
export const isYourTurn = (game) => game.waiting_for.includes(game.your_seat);

/** @param {Api.InboxEntry} game */
const hasLostSeat = (game) => !isOver(game) && game.seats[game.your_seat].left_reason === "missed_turns";

/** @param {Api.InboxEntry} game */
const decliners = ({ invited = [] }) => invited.filter(({ state }) => state === "declined");

/** @param {Api.InboxEntry} game */
const badge = (game) =>
  hasLostSeat(game) ? say.seatLost : isYourTurn(game) ? say.yourTurn : decliners(game).length ? say.declinedBadge : "";

/** Lists the games, first those that need the player. @param {Api.InboxEntry[]} games */
export function gameEntries(games) {
  const sorted = [...games.filter(badge), ...games.filter((game) => !badge(game))];
  return h("ul.inbox", sorted.map(entry));
}

/** Returns a few of the names, and then how many more there are. @param {import("../ui/dom.js").Content[]} names */
function some(names) {
  if (names.length <= MOST_NAMED) return names;
  return [...names.slice(0, MOST_NAMED - 1), say.others({ count: names.length - MOST_NAMED + 1 })];
}

/** @param {Pick<Api.InboxEntry, "seats">} table @param {number[]} seats */
export const someNames = (table, seats) => some(seats.map((seat) => nameOf(table, seat)));

/** @param {Api.InboxEntry} game */
function entry(game) {
  const others = game.seats.map(({ seat }) => seat).filter((seat) => seat !== game.your_seat);
  const name = variantTitle(game.variant);
  const title = others.length ? say.gameWith({ game: name, names: someNames(game, others) }) : h("b", name);
  const link = h(
    "a",
    { href: `#game/${game.id}` },
    h("span.grow", title, " ", h("small", game.tournament_id && `${say.inTournament} · `, standing(game))),
    unreadBadge(game.unread_messages),
    badge(game) && h("span.badge", badge(game)),
  );
  return h("li", { key: game.id }, link);
}

/** @param {Api.InboxEntry} game */
function standing(game) {
  const { result, status, seats, your_seat: seat } = game;
  const reason = seats[seat].left_reason;
  const absence = reason === "left" ? say.youLeft : reason && say.youMissedThree;
  if (result) return [absence && [absence, " "], gameHeadline({ ...game, you: { seat } }, result)];
  if (reason === "left") return say.youLeftThisGame;
  if (status === "cancelled") return say.cancelled({ dealt: Boolean(game.round_number) });
  if (status === "lobby") return inTheLobby(game);
  if (hasLostSeat(game)) return say.takeSeatBack;
  const warning = seats[seat].last_chance
    ? say.lastChance
    : seats.some((each) => each.call_off_until) && say.callOffOffered;
  return [inPlay(game), warning && h("b.last-chance", warning)];
}

/** @param {Api.InboxEntry} game */
function inTheLobby(game) {
  const names = decliners(game).map(({ name }) => h("bdi", name));
  return names.length ? say.declined({ names: some(names), count: names.length }) : say.waitingForPlayers;
}

/** @param {Api.InboxEntry} game */
function inPlay(game) {
  const { status, deadline, waiting_for: awaited, round_number: number = 0 } = game;
  const round = status === "between_rounds" ? say.roundIsOver({ number }) : say.round({ number });
  if (isYourTurn(game)) return [game.paused ? say.paused : round, deadline && ` · ${timeLeft(deadline)}`];
  if (game.seats[game.your_seat].eliminated) return say.eliminated;
  const away = awaited.length === 1 && game.seats[awaited[0]].away_until;
  if (away) return say.waitingForHolidayMaker({ name: nameOf(game, awaited[0]), moment: dayAndTime(away) });
  return say.waitingFor({ names: someNames(game, awaited) });
}
