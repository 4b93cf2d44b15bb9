// The messages of a table or a club, and the field for a new one.

import { Chat } from "rummy-client";
import { asPlayer, currentPlayer } from "../net/player.js";
import { inWords } from "../net/refusals.js";
import { playerButton } from "../people/player-button.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { actionButton, field, form } from "../ui/widgets.js";
import { dayAndTime } from "../ui/words.js";
import { POLL_MS } from "./reactions.js";
import * as say from "./talk.en.json";

export class PageChat extends Chat {
  #occasion;
  #closed = new AbortController();

  /** @param {import("rummy-client").Room} room @param {(message: Api.Message) => void} [onMessage] */
  constructor(room, onMessage) {
    super(asPlayer, room, { onMessage, onChange: repaint, pollMs: POLL_MS });
    this.#occasion = "gameId" in room ? { game_id: room.gameId } : { club_id: room.clubId };
    addEventListener("blockschanged", () => this.refresh(), { signal: this.#closed.signal });
  }

  close() {
    this.#closed.abort();
    super.close();
  }

  /** Showing the messages marks them as read. */
  view() {
    if (this.error) return h("p", inWords(this.error));
    if (!this.messages) return h("p.dim.loading", common.loading);
    if (this.unread && !document.hidden) this.markRead();
    const items = [...this.messages].reverse().map((message) => this.#item(message));
    const earlier =
      this.hasEarlier &&
      h(
        "li",
        actionButton(".quiet", say.earlier, () => this.loadEarlier()),
      );
    const list = h("ul.messages", { "aria-label": say.messages, tabindex: 0 }, items, earlier);
    const input = field(say.message, { name: "text", autocomplete: "off", enterkeyhint: "send", dir: "auto" });
    return [
      items.length || earlier ? list : h("p.dim", say.nothingSaid),
      form(".inline", ({ text }) => this.#sendTyped(text), input, h("button", say.send)),
    ];
  }

  /** The field is cleared only once the message has gone, and only of that message. @param {string} text */
  async #sendTyped(text) {
    await this.send(text);
    const input = document.querySelector("input[name=text]");
    if (input instanceof HTMLInputElement && input.value.startsWith(text)) input.value = input.value.slice(text.length);
    document.querySelector(".messages")?.scrollTo(0, 0);
  }

  /** @param {Api.Message} message */
  #item({ id, player_id: senderId, name, text, at }) {
    const isOwn = senderId === currentPlayer()?.id;
    const sender = isOwn
      ? h("b", say.you)
      : playerButton({ id: senderId, name }, { ...this.#occasion, message_id: id });
    return h(isOwn ? "li.own" : "li", { key: id }, sender, h("small", dayAndTime(at)), h("p", { dir: "auto" }, text));
  }
}
