// What accompanies a game on the phone: notes for the deal check, the end of a round that was missed, and talk.

import { extrasIfLoaded, openRound } from "../later.js";
import { eventsSince } from "../play/news.js";
import { h } from "../ui/dom.js";
import { closeSheet, repaint } from "../ui/shell.js";
import { clock } from "../ui/widgets.js";
import * as say from "./company.en.json";

/** @import { Table } from "../play/game-screen.js" */

export class Company {
  #table;
  /** It comes with the second script. @type {import("../talk/table-talk.js").TableTalk | undefined} */
  #talk;
  /** @type {Api.Game | null} */
  #notedGame = null;
  /** @type {Api.AnyGameEvent[]} */
  #notedEvents = [];
  /**
   * What was shown before the second script came, which makes the notes.
   * @type {[Api.Game, Api.AnyGameEvent[]][]}
   */
  #unnoted = [];
  #lastResultShown = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Api.Notice} notice */
  hear({ type }) {
    if (type === "reaction") this.#talk?.reactions.prompt();
  }

  painted() {
    const { game, events } = this.#table;
    if (!game) return;
    if (game.round && (game !== this.#notedGame || events !== this.#notedEvents))
      this.#unnoted.push([game, eventsSince(this.#table, game.you?.seat)]);
    this.#notedGame = game;
    this.#notedEvents = events;
    const notes = (game.round || game.last_round) && extrasIfLoaded()?.notes;
    if (notes) {
      for (const shown of this.#unnoted.splice(0)) notes.noteRound(...shown);
      if (game.last_round) this.#showOnce(game, game.last_round, notes);
    }
    // Talk must not hold up the first screen.
    if (this.#table.isLoaded && game.seats.filter((seat) => seat.player_id).length > 1) this.#startTalk();
    this.#talk?.follow();
  }

  button = () => this.#talk?.button();

  view = () => this.#talk?.bubbles.view();

  stop = () => this.#talk?.stop();

  #startTalk() {
    const extras = this.#talk ? undefined : extrasIfLoaded();
    if (!extras) return;
    this.#talk = new extras.TableTalk(this.#table);
    repaint();
  }

  /**
   * If the next round was dealt before this device showed how the last one ended, that opens over the table.
   * @param {Api.Game} game
   * @param {Api.RoundResult} result
   * @param {typeof import("./deal/shown.js")} notes
   */
  #showOnce(game, result, { noteResult, shownOf }) {
    const { round, you } = game;
    if (result.number === this.#lastResultShown || (round && document.querySelector("dialog[open]"))) return;
    this.#lastResultShown = result.number;
    const isNews = round && you && you.last_move_seq < round.first_seq && !shownOf(game, result.number).result;
    noteResult(game, result);
    if (isNews) openRound(game, result, () => wayOn(this.#table.game));
  }
}

/** @param {Api.Game} game */
function wayOn(game) {
  const isOnTurn = Boolean(game.you?.allowed.length);
  return [
    h(
      "button.primary",
      { onclick: closeSheet },
      game.round ? say.onToRound({ number: game.round.number }) : say.backToTable,
    ),
    isOnTurn && h("p.centred", say.yourTurn, " ", clock(game)),
  ];
}
