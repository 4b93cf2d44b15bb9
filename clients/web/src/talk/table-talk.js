// The speech bubble in a table's bar, and the sheet behind it with the chat and the reactions.

import { h } from "../ui/dom.js";
import { closeSheetTitled, openSheet } from "../ui/shell.js";
import { icon, unreadBadge } from "../ui/widgets.js";
import { Bubbles, muteSwitch } from "./bubbles.js";
import { PageChat } from "./page-chat.js";
import { Reactions } from "./reactions.js";
import * as say from "./talk.en.json";

const SPEECH_BUBBLE = "M6 5h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-6l-4 4v-4H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2Z";

export class TableTalk {
  #table;
  #chat;

  /** @param {import("../play/game-screen.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.bubbles = new Bubbles(table);
    this.reactions = new Reactions(table, this.bubbles);
    this.#chat = table.game.chat ? new PageChat({ gameId: table.id }, (message) => this.#hear(message)) : null;
  }

  get #hasChat() {
    return this.#chat !== null && !this.#chat.error;
  }

  follow() {
    this.reactions.follow();
  }

  button() {
    const title = this.reactions.arePossible
      ? this.#hasChat
        ? say.reactOrChat
        : say.react
      : this.#hasChat && say.chat;
    if (!title) return null;
    const content = [h("span.unseen", title), icon(SPEECH_BUBBLE), unreadBadge(this.#chat?.unread)];
    return h("button.icon.counted", { onclick: () => this.#open(title) }, content);
  }

  stop() {
    this.#chat?.close();
  }

  /** @param {Api.Message} message */
  #hear({ player_id: id, text }) {
    const { seats, you } = this.#table.game;
    const sender = seats.find((seat) => seat.player_id === id);
    if (sender && sender.seat !== you?.seat) this.bubbles.add(sender.seat, text);
  }

  /** @param {string} title */
  #open(title) {
    openSheet(title, () => [
      this.#hasChat && this.#chat?.view(),
      this.reactions.arePossible && this.reactions.view(() => closeSheetTitled(title)),
      muteSwitch(),
    ]);
  }
}
