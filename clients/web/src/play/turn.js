// The player's turn as the table's views read it. The SDK stages, undoes and sends its actions.

import { positionOf, RummyError, StaleVersion } from "rummy-client";
import { JOKER } from "../cards/cards.js";
import { isServerSilent } from "../net/silence.js";
import { recall } from "../net/storage.js";
import { attempt, repaint } from "../ui/shell.js";
import { wasTold } from "./not-played.js";

/** @typedef {Api.Game & { round: Api.Round, you: Api.You }} Seated A round, as one of its players sees it. */

export class Turn {
  #table;
  #isRunning = false;
  /**
   * What was staged before each step, by the position and the actions after it.
   * @type {Map<string, Api.MoveAction[]>}
   */
  #earlier = new Map();

  /** @param {import("rummy-client").Table} table */
  constructor(table) {
    this.#table = table;
    this.staged = table.turn;
    this.#upgradeStaged();
  }

  /** This may be read only while a round is shown. */
  get game() {
    return /** @type {Seated} */ (this.#table.game);
  }

  get position() {
    return positionOf(this.game);
  }

  /** @returns {Api.AnyMoveAction[]} */
  get actions() {
    return this.staged.actions;
  }

  get preview() {
    return this.staged.preview;
  }

  get hand() {
    return this.staged.hand;
  }

  get melds() {
    return this.staged.melds;
  }

  get isMine() {
    return this.game.you.allowed.length > 0;
  }

  get isBusy() {
    return this.#isRunning || this.#table.isSending;
  }

  /** Whether the move or the check that is on its way has gone unanswered for a while. */
  get isRetrying() {
    return this.#table.isRetrying || (this.isBusy && isServerSilent());
  }

  /** The cards of a staged draw from an open pile, the deepest first. */
  get dug() {
    const depth = this.actions[0]?.count;
    return depth ? (this.game.round.discards ?? []).slice(-depth) : [];
  }

  get hasDrawn() {
    return this.isMine && (this.game.round.phase === "play" || this.dug.length > 0);
  }

  /** The discard that was taken and must be played in this move, as long as it is not among the staged cards. */
  get owedCard() {
    const problem = this.preview?.problem;
    if (problem?.code === "taken_card_unused") return problem.card;
    const taken = this.allows("put_back") ? this.game.round.taken_card : undefined;
    return taken && this.actions.some(({ cards }) => cards?.includes(taken)) ? undefined : taken;
  }

  /** Whether any card is staged to go on the table. */
  get hasLaid() {
    return this.actions.some(({ type }) => type !== "draw_discard");
  }

  /**
   * Whether the server is sure to take this discard. That needs no request, since every turn has a discard.
   * @param {string} card
   */
  mayDiscard(card) {
    const { rules, round, you } = this.game;
    const taken = this.dug.length === 1 ? this.dug[0] : round.taken_card;
    const hasTwin = [...(you.hand ?? []), ...this.dug].filter((each) => each === taken).length > 1;
    const bans = [!rules.rediscard && !hasTwin && taken, rules.joker_discard === false && JOKER];
    // Each ban gives way when nothing else could go.
    const allowed = bans.reduce(
      (cards, banned) => (cards.every((each) => each === banned) ? cards : cards.filter((each) => each !== banned)),
      this.hand,
    );
    return !this.owedCard && this.preview?.complete !== false && allowed.includes(card);
  }

  /**
   * Stages a step that `undo` can take back, even if it changed an earlier action rather than adding one.
   * @param {import("rummy-client").Staging} staging
   */
  keep(staging) {
    this.#earlier.set(JSON.stringify([staging.position, staging.actions]), this.staged.actions);
    return this.staged.keep(staging);
  }

  /** After a reload the steps are no longer known, so the last action is taken back whole. */
  undo() {
    const earlier = this.#earlier.get(JSON.stringify([this.position, this.actions]));
    return earlier ? this.staged.replace(earlier) : this.staged.undo();
  }

  /** @param {Api.MoveAction["type"]} type */
  allows(type) {
    return this.game.you.allowed.includes(type);
  }

  /**
   * Runs one action at a time, so a second tap while the first is on its way does nothing.
   * @param {() => Promise<unknown>} action
   */
  async run(action) {
    if (this.isBusy) return;
    this.#isRunning = true;
    try {
      await attempt(() =>
        action().catch((error) => {
          // A refusal may mean that the table is not as it is shown.
          if (error instanceof RummyError) this.#table.refresh();
          throw error;
        }),
      );
    } finally {
      this.#isRunning = false;
      repaint();
    }
  }

  /**
   * Sends the staged actions and then these, as one move. If the player has been told that it was not played, or
   * another tab has taken it over, there is no more to say.
   * @param {Api.MoveAction[]} actions
   */
  async send(...actions) {
    await this.staged.send(...actions).catch((error) => {
      if (!(wasTold(error) || error instanceof StaleVersion)) throw error;
    });
  }

  /** A turn that release 0.1.0 saved has no position, only the player's last move. */
  async #upgradeStaged() {
    const saved = recall(`staged:${this.#table.id}`);
    if (!saved || saved.position) return;
    const game = await this.#table.until().catch(() => null);
    if (game?.you?.allowed.includes("meld") && saved.after === game.you.last_move_seq) {
      await this.staged.keep({ ...saved, position: positionOf(game) });
    }
  }
}
