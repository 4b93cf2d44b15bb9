// One game as an onlooker follows it.

import { announceEvents } from "../play/news.js";
import { Playback } from "../playback/playback.js";
import { repaint } from "../ui/shell.js";

/** @import { SubscribeOptions, Subscription } from "rummy-client" */

const RESULT_SHOWN_MS = 15_000;

export class Audience {
  /** @type {Api.Game | null} */
  #seen = null;
  #resultUntil = 0;

  /** @param {(options: SubscribeOptions) => Subscription} subscribe */
  constructor(subscribe) {
    this.subscription = subscribe({ onEvents: announceEvents, onChange: repaint });
    this.playback = new Playback(this.subscription, () => this.isHoldingResult);
  }

  get isHoldingResult() {
    return Date.now() < this.#resultUntil;
  }

  dropResult() {
    this.#resultUntil = 0;
  }

  stop() {
    this.subscription.close();
    this.playback.stop();
  }

  /** Returns the game to show. A result's time begins once the round's last turn has been played back. */
  look() {
    const { game } = this.playback;
    const before = this.#seen?.round?.number;
    if (game?.id !== this.#seen?.id) this.dropResult();
    // The next round was dealt at once, so the last one's result has had no time on the screen.
    else if (before && game?.round && game.round.number > before) this.#resultUntil = Date.now() + RESULT_SHOWN_MS;
    this.#seen = game;
    return /** @type {Api.Game} */ (game);
  }
}
