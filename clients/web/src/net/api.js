// The page's clients. The SDK in clients/typescript does the retries, the socket and the outbox.

import { RummyClient } from "rummy-client";
import { watchForSilence } from "./silence.js";

/** The built script is served from /assets/, just below the root of the API. */
export const ROOT = new URL("../", import.meta.url);

export class PageClient extends RummyClient {
  /** @param {import("rummy-client").ClientOptions} [options] */
  constructor(options) {
    super(ROOT.href, options);
  }

  /**
   * A read is not sent again, since its screen says that it failed and asks again by itself.
   * @template T
   * @param {string} method @param {(string | number)[]} path @param {import("rummy-client").CallOptions} [options]
   * @param {object} [body] @param {import("rummy-client").RouteKind} [kind]
   * @returns {Promise<T>}
   */
  async request(method, path, options, body, kind) {
    const chosen = method === "GET" ? { attempts: 1, ...options } : options;
    /** @type {T} */
    const answer = await watchForSilence(super.request(method, path, chosen, body, kind));
    dispatchEvent(new Event("serveranswered"));
    return answer;
  }
}

/** It has no token. */
export const asAnyone = new PageClient();
