// A few set words that the people at a table can say to each other.

import { asPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { withShortNames } from "../play/short-names.js";
import { h } from "../ui/dom.js";
import { announce, closeSheetTitled, openSheet, repaint } from "../ui/shell.js";
import { actionButton, avatar, icon } from "../ui/widgets.js";
import { who } from "../ui/words.js";
import * as say from "./company.en.json";
import { every, Followed } from "./followed.js";

const BUBBLE_MS = 3000;
const MOST_WAITING = 3;
const MOST_LISTED = 5;
const POLL_MS = 5000;
const GAMES_KEPT = 50;
const SPEECH_BUBBLE = "M6 5h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-6l-4 4v-4H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2Z";

/** @param {Api.Reaction} reaction */
const idOf = ({ seat, key, at }) => `${seat} ${key} ${at}`;

/** @param {Api.Game} game @param {Api.Reaction} reaction */
const saying = (game, { seat, key }) => [
  avatar(game.seats[seat]),
  h("span", h("small", who(game, seat)), " ", h("b", say.reactions[key])),
];

export class Reactions {
  #table;
  #latest = new Followed(() => this.#fetch());
  #prompts = 0;
  /** The first is in view, and the rest wait their turn. @type {Api.Reaction[]} */
  #bubbles = [];

  /** @param {import("../play/game-screen.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Computer players neither hear nor answer. */
  get #hasCompany() {
    const { game } = this.#table;
    const people = game?.seats.filter((seat) => seat.player_id && seat.left_reason !== "left") ?? [];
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
    if (this.#hasCompany) this.#latest.follow(this.#prompts, this.#table.state === "live" || every(POLL_MS));
  }

  button() {
    return (
      this.#hasCompany &&
      h("button.icon", { "aria-label": say.react, onclick: () => this.#open() }, icon(SPEECH_BUBBLE))
    );
  }

  view() {
    const [first] = this.#bubbles;
    // It is announced instead.
    return (
      first && h("p.bubble", { key: idOf(first), "aria-hidden": true }, saying(withShortNames(this.#table.game), first))
    );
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
    if (!recall("reactions-muted")) for (const each of fresh.slice(-MOST_WAITING)) this.#queue(each);
    return known;
  }

  /** @param {Api.Reaction} reaction */
  #queue(reaction) {
    if (this.#bubbles.length > MOST_WAITING) return;
    announce([who(this.#table.game, reaction.seat), ": ", say.reactions[reaction.key]]);
    if (this.#bubbles.push(reaction) === 1) this.#popLater();
  }

  #popLater() {
    setTimeout(() => {
      this.#bubbles.shift();
      if (this.#bubbles.length) this.#popLater();
      repaint();
    }, BUBBLE_MS);
  }

  #open() {
    const send = async (/** @type {string} */ key) => {
      // One try: a 429 here means "too often", which the player should hear at once.
      await asPlayer.react(this.#table.id, /** @type {Api.ReactionRequest} */ ({ key }), { attempts: 1 });
      closeSheetTitled(say.react);
      this.prompt();
    };
    const toggleMute = () => {
      remember("reactions-muted", recall("reactions-muted") ? null : true);
      repaint();
    };
    const view = () => {
      const latest = (this.#latest.value ?? []).slice(-MOST_LISTED).reverse();
      return [
        h(
          "div.pair",
          Object.entries(say.reactions).map(([key, words]) => actionButton("", words, () => send(key))),
        ),
        latest.length > 0 &&
          h(
            "div",
            h("h3", say.latest),
            h(
              "ul.sayings",
              latest.map((each) => h("li", saying(this.#table.game, each))),
            ),
          ),
        h("button.link", { onclick: toggleMute }, recall("reactions-muted") ? say.show : say.hide),
      ];
    };
    openSheet(say.react, view);
  }
}
