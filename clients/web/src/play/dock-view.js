// The player's own place below the table: what to do next, the hand and the buttons.

import { extrasIfLoaded } from "../later.js";
import { h } from "../ui/dom.js";
import { errorLine } from "../ui/shell.js";
import { actionButton, button, clock } from "../ui/widgets.js";
import { dayAndTime, NO_CONNECTION, nameOf } from "../ui/words.js";
import { discard, isDiscardReady } from "./discarding.js";
import * as say from "./dock.en.json";
import { handView } from "./hand-view.js";
import { advice } from "./narration.js";
import { control, tapProps, whyNot } from "./place.js";

/** @import { Place } from "./place.js" */

/**
 * @param {Place} place
 * @param {Api.AnyGameEvent[]} news
 * @param {{ isOffline: boolean, resume: () => Promise<unknown>, caption?: import("../ui/dom.js").Content }} screen
 */
export function dockView(place, news, { isOffline, resume, caption }) {
  const { game, variant, turn, controls, overflow } = place;
  const seat = game.seats[game.you.seat];
  const holdsCards = Boolean(game.you.hand) && !seat.eliminated;
  const isInPlay = holdsCards && !variant.table.whySittingOut?.(seat);
  const finish = turn.preview?.goes_out ? say.goOut : say.layDown;
  const layDown = tapProps(place, whyNot(place, "on_turn"), () => controls.layDown());
  const status = { role: "status", tabindex: -1, "data-focus-home": true };
  return h(
    "section.dock",
    { "aria-label": say.yourPlace, "data-on-turn": turn.isMine },
    h(
      "div.prompt",
      errorLine(),
      h("p", status, caption || instruction(place, isOffline), isInPlay && variant.play.meter(place)),
      clock(game),
      turn.hasLaid && turn.preview?.complete && h("button.lay-down", layDown, finish),
    ),
    holdsCards && [handView(place, drawnCard(place, news)), overflow.sign("card"), buttons(place)],
    !game.you.hand && absence(seat, resume),
  );
}

/**
 * Returns the card that this turn drew, or the one to play if it took several.
 * @type {(place: Place, news: Api.AnyGameEvent[]) => string | undefined}
 */
function drawnCard({ game, turn }, news) {
  if (turn.dug.length || !turn.hasDrawn) return turn.owedCard ?? turn.dug[0];
  return news.findLast(({ type, seat }) => type.startsWith("drew_") && seat === game.you.seat)?.card;
}

/**
 * @param {Place} place
 * @param {boolean} isOffline
 */
function instruction(place, isOffline) {
  const { game, variant, turn, controls } = place;
  const { hint } = controls;
  if (turn.isRetrying) return place.table.isSending ? say.moveSaved : say.stillTrying;
  if (isOffline) return NO_CONNECTION;
  if (!turn.isMine) return waiting(place);
  if (hint) return hintWords(game, hint);
  return [game.paused && [say.hasWaited, " "], variant.play.instruction(place)];
}

/** @type {(game: Api.Game, hint: import("./hints.js").Hint) => import("../ui/dom.js").Content} */
function hintWords(game, { actions, needsUndo, suggestion }) {
  const what = actions.length
    ? (needsUndo ? say.hintNeedsUndo : say.hintIs)({ advice: advice(game, actions) })
    : say.hintIsStaged;
  return [what, " ", h("small.why", extrasIfLoaded()?.reasonWords(game, suggestion))];
}

/** @param {Place} place */
function waiting({ game, variant }) {
  if (game.paused) return say.paused;
  const whyOut = variant.table.whySittingOut?.(game.seats[game.you.seat]);
  const until = game.seats[game.round.turn].away_until;
  const name = nameOf(game, game.round.turn);
  return [
    whyOut && [whyOut, " "],
    until ? say.waitingForHoliday({ name, day: dayAndTime(until) }) : say.waitingFor({ name }),
  ];
}

/** @param {Place} place */
function buttons(place) {
  const { game, variant, hand, controls } = place;
  return h(
    "div.buttons",
    button(".tool", say.sort({ order: hand.order }), () => hand.nextOrder(), { "data-repeats": true }),
    game.settings.hints && control(place, say.hint, () => controls.askForHint(), { isTool: true }),
    variant.play.buttons(place),
    control(place, say.discard, () => discard(place), { when: "after_draw", isReady: isDiscardReady(place) }),
  );
}

/** @type {(seat: Api.Seat, resume: () => Promise<unknown>) => import("../ui/dom.js").Content} */
function absence(seat, resume) {
  const mayResume = seat.left_reason === "missed_turns";
  return h(
    "div.stack.absence",
    h("p", mayResume ? say.missedTurns : say.haveLeft),
    mayResume && actionButton(".primary", say.resume, resume),
  );
}
