// A few set words that the people at a table can say to each other.

import { asPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { every, Followed } from "../results/followed.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import { actionButton } from "../ui/widgets.js";
import { saying } from "./bubbles.js";
import * as say from "./talk.en.json";

const MOST_SHOWN_AT_ONCE = 3;
const MOST_LISTED = 5;
export const POLL_MS = 5000;
const GAMES_KEPT = 50;

/** @param {Api.Reaction} reaction */
const idOf = ({ seat, key, at }) => `${seat} ${key} ${at}`;

export class Reactions {
  #table;
  #bubbles;
  #latest = new Followed(() => this.#fetch());
  #prompts = 0;

  /** @param {import("../play/game-screen.js").Table} table @param {import("./bubbles.js").Bubbles} bubbles */
  constructor(table, bubbles) {
    this.#table = table;
    this.#bubbles = bubbles;
  }

  /** Computer players neither hear nor answer. */
  get arePossible() {
    const { game } = this.#table;
    const people = game.seats.filter((seat) => seat.player_id && seat.left_reason !== "left");
    return (
      people.length > 1 && people.some(({ seat }) => seat === game.you?.seat) && Boolean(game.round ?? game.last_round)
    );
  }

  /** Handles a `reaction` notice by fetching the list, so that a notice and a poll cannot show one twice. */
  prompt() {
    this.#prompts++;
    repaint();
  }

  follow() {
    if (this.arePossible) this.#latest.follow(this.#prompts, this.#table.state === "live" || every(POLL_MS));
  }

  /** @param {() => void} onSent */
  view(onSent) {
    const send = async (/** @type {string} */ key) => {
      // One try: a 429 here means "too often", which the player should hear at once.
      await asPlayer.react(this.#table.id, /** @type {Api.ReactionRequest} */ ({ key }), { attempts: 1 });
      onSent();
      this.prompt();
    };
    const latest = (this.#latest.value ?? []).slice(-MOST_LISTED).reverse();
    const items = latest.map(({ seat, key }) => h("li", saying(this.#table.game, seat, say.reactions[key])));
    return [
      h(
        "div.pair",
        Object.entries(say.reactions).map(([key, words]) => actionButton("", words, () => send(key))),
      ),
      items.length > 0 && h("div", h("h3", say.latest), h("ul.sayings", items)),
    ];
  }

  async #fetch() {
    const { id } = this.#table.game;
    /** @type {Api.ReactionList} */
    const { items } = await asPlayer.listReactions(id);
    const known = items.filter(({ key }) => key in say.reactions);
    /** @type {Record<string, string[]>} */
    const { [id]: seen = [], ...others } = recall("reactions-seen") ?? {};
    const fresh = known.filter((each) => !seen.includes(idOf(each)));
    if (fresh.length) {
      remember(
        "reactions-seen",
        Object.fromEntries([...Object.entries(others), [id, known.map(idOf)]].slice(-GAMES_KEPT)),
      );
    }
    for (const { seat, key } of fresh.slice(-MOST_SHOWN_AT_ONCE)) this.#bubbles.add(seat, say.reactions[key]);
    return known;
  }
}
