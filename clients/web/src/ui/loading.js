// Something that a view fetches once it is wanted.

import { RummyError } from "rummy-client";
import { inWords } from "../net/refusals.js";
import { h } from "./dom.js";
import { repaint } from "./shell.js";
import * as say from "./ui.en.json";
import { actionButton } from "./widgets.js";

/** @import { Content } from "./dom.js" */

/** @template T */
export class Loading {
  /** @type {T | undefined} */
  value;
  /** @type {RummyError | null} */
  #refusal = null;
  #fetch;
  #requests = 0;

  /** @param {() => Promise<T>} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  /** The old value stays in view meanwhile. If answers overtake each other, the latest request wins. */
  async reload() {
    const request = ++this.#requests;
    try {
      const value = await this.#fetch();
      if (request === this.#requests) this.value = value;
      this.#refusal = null;
    } catch (error) {
      if (!(error instanceof RummyError)) throw error;
      this.#refusal = error;
    }
    repaint();
  }

  /** Fetches the value when it is first shown. @param {(value: T) => Content} view @returns {Content} */
  view(view) {
    if (!this.#requests) this.reload();
    if (this.value !== undefined) return view(this.value);
    if (!this.#refusal) return h("p.dim.loading", say.loading);
    const retry = this.#refusal.isUnsettled && actionButton("", say.tryAgain, () => this.reload());
    return h("div.stack", h("p", inWords(this.#refusal)), retry);
  }
}
