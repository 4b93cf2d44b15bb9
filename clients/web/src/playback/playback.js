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
  /** The event that led to `game`, while that is not the server's. @type {Api.AnyGameEvent | undefined} */
  event;
  #subscription;
  #isCovered;
  #stopSkipping = skipOnInput(this);
  /** The server's game as it was last heard of. @type {Api.Game | null} */
  #latest = null;
  /** The next step. It is set while the present one has time left. */
  #timer = 0;
  #patience = 0;
  #endsBy = 0;
  /** @type {string | false | undefined} */
  #lastTurn;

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
    return { "data-playback": this.isPlaying && (isUndealt(game) ? "undealt" : game.event_seq) };
  }

  skip() {
    landAll();
    this.#wait(0);
    this.#arrive();
  }

  stop() {
    landAll();
    this.#wait(0);
    this.#stopSkipping();
  }

  #follow() {
    const { game, isClosed, isBehind } = this.#subscription;
    const before = this.#latest;
    this.#latest = game;
    if (!game || isClosed || document.hidden || REDUCED_MOTION.matches || !isKnown(game.variant)) return this.skip();
    if (game.id !== this.game?.id) return isNewDeal(game) ? this.#clearTable() : this.skip();
    if (game !== before || this.#patience) this.#endsBy = Date.now() + timeAllowed(game);
    if (!this.game.round) return this.#clearTable();
    // The viewer's own move never waits for the step before it.
    if (!this.#timer || (!isBehind && this.#ownMove(this.#pending))) this.#step();
  }

  /** The events of the round on the table that have yet to be shown. @returns {Api.AnyGameEvent[]} */
  get #pending() {
    const events = this.#subscription.events.filter(({ seq }) => seq > (this.game?.event_seq ?? 0));
    const end = events.findIndex(({ type }) => type === "round_ended");
    return end < 0 ? events : events.slice(0, end + 1);
  }

  /** Returns the last of these events that the viewer played. @param {Api.AnyGameEvent[]} events */
  #ownMove(events) {
    const you = this.#latest?.you;
    return (
      you && events.findLast((each) => each.seat === you.seat && each.seq <= you.last_move_seq && durationOf(each))
    );
  }

  #step() {
    const shown = /** @type {Dealt} */ (this.game);
    if (!this.isPlaying) return this.#wait(0);
    if (endingOf(shown)) return this.#clearTable();
    // A game can come before its events.
    if (this.#subscription.isBehind) return this.#awaitEvents();
    const pending = this.#pending;
    const own = this.#ownMove(pending);
    const visible = pending.filter((each) => durationOf(each) && each.seq >= (own?.seq ?? 0));
    if (!visible.length || pending[0].seq !== shown.event_seq + 1) return this.skip();
    const { event, ms } = nextBeat(visible, this.#endsBy - Date.now());
    const before = pending.filter(({ seq }) => seq < event.seq).reduce(gameAfter, shown);
    const after = gameAfter(before, event);
    if (event === visible.at(-1) && !endingOf(after)) this.#arrive();
    else this.#show(after, event);
    const trips = tripsOf(before, after, event);
    fly(trips, ms);
    playEvent(event, trips.filter(({ from, to }) => from !== to).length, ms);
    this.#wait(Math.max(ms, 1), () => this.#step());
  }

  /** Gets ready for the deal of the server's round, if there is one. A scenario's cards were laid out, not dealt. */
  #clearTable() {
    const game = /** @type {Api.Game} */ (this.#latest);
    const { round } = game;
    if (!round || (game.scenario && round.number === 1)) return this.skip();
    remember("dealt", dealName(game));
    this.#show(undealt({ ...game, round }));
    const deal = () => {
      if (this.#isCovered()) return this.#wait(BEFORE_DEAL_MS, deal);
      this.#endsBy = Date.now() + timeAllowed(this.#latest ?? game);
      this.#step();
    };
    this.#wait(BEFORE_DEAL_MS, deal);
  }

  #awaitEvents() {
    const since = this.#patience;
    this.#timer = 0;
    this.#patience = since || setTimeout(() => this.skip(), WAIT_FOR_EVENTS_MS);
    if (!since) this.#show(/** @type {Dealt} */ (this.game), this.event);
  }

  /** Replaces whatever was to happen next. @param {number} ms @param {() => void} [next] */
  #wait(ms, next) {
    clearTimeout(this.#timer);
    clearTimeout(this.#patience);
    this.#patience = 0;
    this.#timer = next ? setTimeout(next, ms) : 0;
  }

  /** The clock is always the server's. @param {Dealt} game @param {Api.AnyGameEvent} [event] */
  #show(game, event) {
    const { you, deadline } = /** @type {Api.Game} */ (this.#latest);
    const own = this.isRoundOver && !isUndealt(game) ? game.you : you;
    this.game = { ...game, deadline, you: own && { ...own, hand: game.you?.hand, allowed: [] } };
    this.event = event;
    repaint();
  }

  #arrive() {
    const { game } = this.#subscription;
    const turn = game ? turnName(game) : undefined;
    if (turn && turn !== this.#lastTurn && this.game) playYourTurn();
    this.#lastTurn = turn;
    this.game = game;
    this.event = undefined;
    repaint();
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
