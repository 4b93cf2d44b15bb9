// What somebody has just said, shown over the bar for a moment.

import { recall, remember } from "../net/storage.js";
import { withShortNames } from "../play/short-names.js";
import { h } from "../ui/dom.js";
import { announce, repaint } from "../ui/shell.js";
import { avatar } from "../ui/widgets.js";
import { who } from "../ui/words.js";
import * as say from "./talk.en.json";

const BUBBLE_MS = 3000;
const MOST_WAITING = 3;

/** @param {Api.Game} game @param {number} seat @param {string} words */
export const saying = (game, seat, words) => [
  avatar(game.seats[seat]),
  h("span", h("small", who(game, seat)), " ", h("b", { dir: "auto" }, words)),
];

export function muteSwitch() {
  const onclick = () => {
    remember("reactions-muted", recall("reactions-muted") ? null : true);
    repaint();
  };
  return h("button.link", { onclick }, recall("reactions-muted") ? say.show : say.hide);
}

export class Bubbles {
  #table;
  /** The first is in view, and the rest wait their turn. @type {{ seat: number, words: string }[]} */
  #waiting = [];
  #shown = 0;

  /** @param {import("../play/game-screen.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {number} seat @param {string} words */
  add(seat, words) {
    if (recall("reactions-muted") || this.#waiting.length > MOST_WAITING) return;
    announce([who(this.#table.game, seat), ": ", words]);
    if (this.#waiting.push({ seat, words }) === 1) this.#popLater();
  }

  view() {
    const [first] = this.#waiting;
    const game = withShortNames(this.#table.game);
    // It is announced instead. In a lobby, its seat may have been given up since.
    const props = { key: this.#shown, "aria-hidden": true };
    return first && game.seats[first.seat] && h("p.bubble", props, saying(game, first.seat, first.words));
  }

  #popLater() {
    setTimeout(() => {
      this.#waiting.shift();
      this.#shown++;
      if (this.#waiting.length) this.#popLater();
      repaint();
    }, BUBBLE_MS);
  }
}
