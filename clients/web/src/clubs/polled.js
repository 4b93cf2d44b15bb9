// Something of a club that is read again now and then, since no notice tells of its changes.

import { Live } from "rummy-client";
import { inWords } from "../net/refusals.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { NO_CONNECTION } from "../ui/words.js";

const POLL_MS = 5000;

/** @template T */
export class Polled {
  /** @type {T | undefined} */
  value;
  #refusal = "";
  #live;

  /** @param {() => Promise<T>} fetch */
  constructor(fetch, pollMs = POLL_MS) {
    this.#live = new Live({
      load: async () => {
        this.value = await fetch();
        this.#refusal = "";
      },
      onError: (error) => (this.#refusal = inWords(error)),
      onChange: repaint,
      pollMs,
    });
  }

  /** Makes a change, and reads again whether it worked or not. @param {Promise<unknown>} change */
  after(change) {
    return change.finally(() => this.#live.refresh());
  }

  /** @param {(value: T) => import("../ui/dom.js").Content} view */
  view(view) {
    const offline = this.#live.state === "offline" && h("p.note", NO_CONNECTION);
    if (this.#refusal) return h("p.note", this.#refusal);
    return this.value === undefined ? offline || h("p.dim.loading", common.loading) : [offline, view(this.value)];
  }

  close() {
    this.#live.close();
  }
}
