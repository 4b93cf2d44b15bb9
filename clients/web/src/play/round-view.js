// A round on the phone: the table above, and the player's own place below it.

import { openPlayer } from "../later.js";
import { asPlayer } from "../net/player.js";
import { finaleView } from "../playback/finale.js";
import { h } from "../ui/dom.js";
import { variantOf } from "../variants/registry.js";
import { analysisOf } from "./analyses.js";
import { Controls } from "./controls.js";
import { dockView } from "./dock-view.js";
import { meldButtons, pileButtons } from "./felt-view.js";
import * as say from "./game.en.json";
import { Hand } from "./hand.js";
import { stories } from "./narration.js";
import { eventsSince } from "./news.js";
import { Overflow } from "./overflow.js";
import { Recap } from "./recap.js";
import { withShortNames } from "./short-names.js";
import { fitMelds, seatsView } from "./table-view.js";
import { Turn } from "./turn.js";

/** @import { Playback } from "../playback/playback.js" */
/** @import { Table } from "./game-screen.js" */

const WIDE_SCREEN_PX = 768;
const LARGEST_CARD_REM = { narrow: 3.25, wide: 5 };
const SMALLEST_CARD_REM = 2.75;

/** The turn at the table as it is shown, which during playback is not yet the server's. */
class ShownTurn extends Turn {
  #playback;

  /** @param {Table} table @param {Playback} playback */
  constructor(table, playback) {
    super(table);
    this.#playback = playback;
  }

  get game() {
    return /** @type {import("./turn.js").Seated} */ (this.#playback.game);
  }

  get hand() {
    return this.#playback.isPlaying ? (this.game.you.hand ?? []) : super.hand;
  }

  get melds() {
    return this.#playback.isPlaying ? this.game.round.melds : super.melds;
  }
}

export class RoundView {
  #playback;
  #parts;
  #recap;

  /** @param {Table} table @param {Playback} playback */
  constructor(table, playback) {
    const turn = new ShownTurn(table, playback);
    const hand = new Hand();
    this.#parts = { table, turn, hand, controls: new Controls(turn, hand), overflow: new Overflow() };
    this.#playback = playback;
    this.#recap = new Recap(table);
  }

  view() {
    const { table, turn, hand } = this.#parts;
    const game = withShortNames(turn.game);
    const variant = variantOf(game);
    const analyse = (/** @type {string[]} */ cards) => analysisOf(game, cards);
    const place = { ...this.#parts, game, variant, analyse };
    const { holdsMelds } = variant.table;
    const news = eventsSince({ game, events: table.events }, game.you.seat);
    hand.arrange(game, turn.hand);
    /** @type {(id: string, seat: number) => unknown} */
    const openSeat = (id, seat) => openPlayer({ id, name: turn.game.seats[seat].name }, { game_id: game.id });
    return h(
      "main.play",
      { "aria-busy": turn.isBusy && !turn.isRetrying, "data-holds-melds": holdsMelds },
      seatsView(game, openSeat),
      h(
        "div.felt",
        h("div.middle", pileButtons(place), this.#recap.view(game, news)),
        variant.play.openPile?.(place),
        !holdsMelds && meldButtons(place, news),
        finaleView(game),
      ),
      dockView(place, news, {
        caption: this.#playback.isPlaying && caption(game, this.#playback.event),
        isOffline: table.state === "offline",
        resume: () => table.update(() => asPlayer.resumeGame(table.id)),
      }),
    );
  }

  painted() {
    fitMelds(innerWidth < WIDE_SCREEN_PX ? LARGEST_CARD_REM.narrow : LARGEST_CARD_REM.wide, SMALLEST_CARD_REM);
    this.#recap.painted();
    this.#parts.overflow.painted();
  }
}

/**
 * Tells the event that is being shown. A screen reader has already been told them all.
 * @param {Api.Game} game
 * @param {Api.AnyGameEvent} [event]
 */
function caption(game, event) {
  const story = event && stories(game, [event])[0];
  return h("span.caption", { "aria-hidden": true }, story?.content, " ", h("small", say.tapToSkip));
}
