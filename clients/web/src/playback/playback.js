// Shows a game's events one after another. The screen draws `game`, which lags behind the server's while they are
// shown. The last step is always the server's own game, so a fault in a step before it cannot last.

import "./playback.css";
import { recall, remember } from "../net/storage.js";
import { repaint } from "../ui/shell.js";
import { isKnown } from "../variants/registry.js";
import { fly, landAll } from "./flights.js";
import { skipOnInput } from "./skipping.js";
import { playEvent, playYourTurn } from "./sounds.js";
import { endingOf, gameAfter, isUndealt, undealt } from "./steps.js";
import { durationOf, nextBeat, timeAllowed } from "./timing.js";
import { tripsOf } from "./trips.js";

/** @import { Dealt } from "../variants/variant.js" */

const BEFORE_DEAL_MS = 150;
const WAIT_FOR_EVENTS_MS = 1500;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  /** @type {Api.Game | null} */
  game = null;
  /** The event that was shown last, unless playback has been skipped since. @type {Api.AnyGameEvent | undefined} */
  event;
  /** When a round that was being played back last left the screen. */
  roundLeftAt = 0;
  #subscription;
  #isCovered;
  #stopSkipping = skipOnInput(this);
  /** The server's game as it was last heard of. @type {Api.Game | null} */
  #latest = null;
  /** It is set while the present step has time left. */
  #timer = 0;
  #nextStepAt = 0;
  #awaitsEvents = false;
  #endsBy = 0;
  /** @type {string | false} */
  #lastTurn = false;

  /**
   * @param {import("rummy-client").Subscription} subscription
   * @param {() => boolean} isCovered Whether something hides the table, such as a result. A deal waits until it goes.
   */
  constructor(subscription, isCovered) {
    this.#subscription = subscription;
    this.#isCovered = isCovered;
    subscription.listen({ onChange: () => this.#follow(), onRestore: () => this.skip() });
  }

  get isPlaying() {
    return this.game !== this.#subscription.game;
  }

  /** Whether the round on the table is over on the server, so that its result must not be given away yet. */
  get isRoundOver() {
    return this.game?.round?.number !== this.#subscription.game?.round?.number;
  }

  /** The attribute for the element that holds the table. */
  get props() {
    const game = /** @type {Dealt} */ (this.game);
    if (!this.isPlaying) return {};
    return { "data-playback": isUndealt(game) ? "undealt" : endingOf(game) ? "ended" : game.event_seq };
  }

  skip() {
    this.#halt();
    this.#arrive();
  }

  stop() {
    this.#halt();
    this.#stopSkipping();
  }

  #follow() {
    const { game, isClosed, isBehind } = this.#subscription;
    const isNews = game !== this.#latest || (this.#awaitsEvents && !isBehind);
    this.#latest = game;
    if (!game || isClosed || document.hidden || REDUCED_MOTION.matches || !isKnown(game.variant)) return this.skip();
    if (game.id !== this.game?.id) return isNewDeal(game) ? this.#clearTable() : this.skip();
    if (!this.game.round) return this.#clearTable();
    if (!isNews || !this.isPlaying) return;
    this.#endsBy = Date.now() + timeAllowed(game);
    // Neither the viewer's own move nor their clock waits for the present step.
    if (!this.#timer || this.#awaitsEvents || this.#ownMove || this.#nextStepAt > this.#endsBy) this.#step();
    else this.#lagAt(/** @type {Dealt} */ (this.game), this.event);
  }

  /** The events of the round on the table that have yet to be shown. @returns {Api.AnyGameEvent[]} */
  get #pending() {
    const events = this.#subscription.events.filter(({ seq }) => seq > (this.game?.event_seq ?? 0));
    const end = events.findIndex(({ type }) => type === "round_ended");
    return end < 0 ? events : events.slice(0, end + 1);
  }

  /** The last of those that the viewer played. They have seen what came before it. */
  get #ownMove() {
    const { seat, last_move_seq: last = 0 } = this.#latest?.you ?? {};
    return this.#pending.findLast((event) => event.seat === seat && event.seq <= last && durationOf(event));
  }

  #step() {
    const shown = /** @type {Dealt} */ (this.game);
    if (!this.isPlaying) return this.#wait(0);
    if (endingOf(shown)) return this.#clearTable();
    if (this.#subscription.isBehind) return this.#awaitEvents(shown);
    const [pending, own] = [this.#pending, this.#ownMove];
    const visible = pending.filter((event) => durationOf(event) && event.seq >= (own?.seq ?? 0));
    if (!visible.length || pending[0].seq !== shown.event_seq + 1) return this.skip();
    const { event, ms } = nextBeat(visible, this.#endsBy - Date.now());
    const before = pending.filter(({ seq }) => seq < event.seq).reduce(gameAfter, shown);
    const after = gameAfter(before, event);
    // The viewer's own melds were on the table as soon as they were staged.
    const trips = event === own && event.meld ? [] : tripsOf(before, after, event);
    if (event === visible.at(-1) && !endingOf(after)) this.#arrive(event);
    else this.#lagAt(after, event);
    fly(trips, ms);
    playEvent(event, trips.filter(({ from, to }) => from !== to).length, ms);
    this.#wait(ms, () => this.#step());
  }

  /** A game can come before its events. If they are slow, it is shown without them. @param {Dealt} shown */
  #awaitEvents(shown) {
    if (this.#awaitsEvents) return;
    this.#lagAt(shown, this.event);
    this.#wait(WAIT_FOR_EVENTS_MS, () => this.skip());
    this.#awaitsEvents = true;
  }

  /** Gets ready for the deal of the server's round, if there is one. A scenario's cards were laid out, not dealt. */
  #clearTable() {
    const game = /** @type {Api.Game} */ (this.#latest);
    const { round } = game;
    if (!round || (game.scenario && round.number === 1)) return this.skip();
    remember("dealt", dealName(game));
    this.#lagAt(undealt({ ...game, round }));
    this.#wait(BEFORE_DEAL_MS, () => this.#deal());
  }

  /** Cards can fly only once the table is in view and painted. */
  #deal(wasCovered = false) {
    const isCovered = this.#isCovered();
    if (!isCovered) repaint();
    if (isCovered || wasCovered) return this.#wait(BEFORE_DEAL_MS, () => this.#deal(isCovered));
    this.#endsBy = Date.now() + timeAllowed(/** @type {Api.Game} */ (this.#latest));
    this.#step();
  }

  /** Replaces whatever was to happen next. @param {number} ms @param {() => void} [next] */
  #wait(ms, next) {
    clearTimeout(this.#timer);
    this.#awaitsEvents = false;
    this.#nextStepAt = Date.now() + ms;
    this.#timer = next ? setTimeout(next, ms) : 0;
  }

  #halt() {
    landAll();
    this.#wait(0);
  }

  /**
   * The clock and the count of the viewer's own points are the server's, even at an earlier table.
   * @param {Dealt} game @param {Api.AnyGameEvent} [event]
   */
  #lagAt(game, event) {
    const { you, deadline, round } = /** @type {Api.Game} */ (this.#latest);
    const own = round?.number === game.round.number ? you : game.you;
    this.#show({ ...game, deadline, you: own && { ...own, hand: game.you?.hand, allowed: [] } }, event);
  }

  /** @param {Api.AnyGameEvent} [event] */
  #arrive(event) {
    const { game, isClosed } = this.#subscription;
    const turn = game !== null && !isClosed && turnName(game);
    if (turn && turn !== this.#lastTurn && this.game) playYourTurn();
    this.#lastTurn = turn;
    this.#show(game, event);
  }

  /** @param {Api.Game | null} game @param {Api.AnyGameEvent} [event] */
  #show(game, event) {
    if (this.event && game?.round?.number !== this.game?.round?.number) this.roundLeftAt = Date.now();
    if (game !== this.game) repaint();
    this.game = game;
    this.event = event;
  }
}

const dealName = (/** @type {Api.Game} */ { id, round }) => `${id} ${round?.number}`;

/** Whether a game that has just been opened is at a deal that the viewer has not seen. @param {Api.Game} game */
function isNewDeal(game) {
  const { round, you, event_seq: latest } = game;
  if (!round || recall("dealt") === dealName(game)) return false;
  return you ? you.last_move_seq < round.first_seq && !you.missed_turns : latest === round.first_seq;
}

/** Names the turn that the viewer has yet to begin, if there is one. @param {Api.Game} game */
function turnName({ round, you }) {
  if (!round || !you?.allowed.length) return false;
  const hasBegun = round.phase === "play" && you.last_move_seq > round.first_seq;
  return !hasBegun && `${round.first_seq} ${you.last_move_seq} ${you.missed_turns}`;
}
