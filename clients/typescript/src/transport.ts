// Sends requests. One without a clear answer is repeated unchanged, which the server can tell.
// React Native has no `crypto` or `AbortSignal.timeout`, and only parts of `URL`, so none of them is used.

import { errorOf, LONGEST_PAUSE_MS, RummyError } from "./errors.js";
import { backOff } from "./timers.js";

const ATTEMPTS = 4;
const TIMEOUT_MS = 10_000;

export interface TransportOptions {
  /** A player's, an app's or a TV's token. A function is asked at each call. */
  token?: string | (() => string | undefined);
  /** With an app's token: the external id of the player to act for. */
  actingPlayer?: string;
  /** How often a request without a clear answer is sent in all. By default 4. */
  attempts?: number;
  /** How long one attempt may take. By default 10 seconds. */
  timeoutMs?: number;
  /** Takes the place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface CallOptions {
  /** Overrides the client's `attempts`. */
  attempts?: number;
  /** Is called before each pause between attempts. */
  onRetry?: (error: RummyError) => void;
  /** For a route that makes something, such as a game or a message. Save one of your own to repeat the call after a restart. */
  idempotencyKey?: string;
}

/** A "keyed" route needs an `Idempotency-Key`, and a "public" one is sent no token. */
export type RouteKind = "keyed" | "public";

export class Transport {
  readonly url: string;
  readonly #options: TransportOptions;
  /** The keys of calls that may have made a game. The same call again takes its key, and so finds that game. */
  readonly #unsettledKeys = new Map<string, string>();

  /** `url` is the server's address with its stage, if any. A final `/v1` is kept, since a stage may have that name. */
  constructor(url: string, options: TransportOptions = {}) {
    this.url = `${url}`.trim().replace(/\/+$/, "");
    if (!/^https?:\/\/[^\s/?#][^\s?#]*$/i.test(this.url)) {
      throw new TypeError(`The server's address must be like https://example.com/prod, not "${url}".`);
    }
    this.#options = options;
  }

  get token(): string | undefined {
    const { token } = this.#options;
    return (typeof token === "function" ? token() : token)?.trim();
  }

  /** Every route's method calls this, so a subclass can override it to see each call. */
  protected async request<T>(
    method: string,
    path: (string | number)[],
    options: CallOptions = {},
    body?: object,
    kind?: RouteKind,
  ): Promise<T> {
    const { attempts = this.#options.attempts ?? ATTEMPTS, onRetry, idempotencyKey, ...query } = options;
    const url = `${this.url}/v1/${path.map(segment).join("/")}${queryString(query)}`;
    const headers = kind === "public" ? {} : this.#credentials();
    if (body) headers["Content-Type"] = "application/json";
    const init = { method, headers, body: body && JSON.stringify(body) };
    const send = () => retrying(() => this.#attempt<T>(url, init), attempts, onRetry);
    if (kind !== "keyed") return send();

    const call = JSON.stringify([url, init]);
    const earlierKey = this.#unsettledKeys.get(call);
    const key = idempotencyKey ?? earlierKey ?? newKey();
    this.#unsettledKeys.delete(call);
    headers["Idempotency-Key"] = headerValue("idempotencyKey", key);
    return send().catch((error) => {
      if (error.isUnsettled || error.status === 429) this.#unsettledKeys.set(call, key);
      throw error;
    });
  }

  #credentials(): Record<string, string> {
    const { token } = this;
    const { actingPlayer } = this.#options;
    const headers: Record<string, string> = {};
    if (token) headers.Authorization = `Bearer ${headerValue("token", token)}`;
    if (actingPlayer !== undefined) headers["Acting-Player"] = headerValue("actingPlayer", actingPlayer);
    return headers;
  }

  async #attempt<T>(url: string, init: RequestInit): Promise<T> {
    const { fetch: send = fetch, timeoutMs = TIMEOUT_MS } = this.#options;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    let response: Response | undefined;
    let answer: unknown;
    const retryAfter = () => Number(response?.headers.get("Retry-After")) || 0;
    try {
      response = await send(url, { ...init, signal: timeout.signal });
      answer = response.status === 204 ? undefined : await response.json();
    } catch (cause) {
      // What is not JSON comes from something on the way, such as a gateway or a Wi-Fi's login page.
      const detail = response
        ? `The answer from ${this.url}, with status ${response.status}, is not the API's JSON.`
        : `There is no answer from ${this.url}.`;
      throw Object.assign(errorOf({ status: 0, code: "no_answer", detail }, retryAfter()), { cause });
    } finally {
      clearTimeout(timer);
    }
    if (response.ok) return answer as T;
    const problem = { ...(answer as object), status: response.status };
    throw errorOf(problem, retryAfter(), response.headers.get("X-Request-Id") ?? undefined);
  }
}

async function retrying<T>(attempt: () => Promise<T>, attempts: number, onRetry: CallOptions["onRetry"]): Promise<T> {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof RummyError && error.isUnsettled && tried < attempts)) throw error;
      onRetry?.(error);
      const asked = Math.min(LONGEST_PAUSE_MS, error.retryAfterSeconds * 1000);
      await new Promise((resolve) => setTimeout(resolve, Math.max(asked, backOff(tried, 250, LONGEST_PAUSE_MS))));
    }
  }
}

/** The server keeps each caller's keys apart, so a key must be new but need not be secret. */
const newKey = () => [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36)).join("-");

const invalid = (detail: string) => errorOf({ status: 400, code: "invalid_request", detail });

/** An empty or dotted segment would lead to another route. */
function segment(value: string | number): string {
  const text = `${value ?? ""}`.trim();
  if (/^\.{0,2}$/.test(text)) throw invalid(`An id or a code is missing: "${value}" is not one.`);
  return encodeURIComponent(text);
}

function queryString(query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return given.map(([name, value], index) => `${index ? "&" : "?"}${name}=${encodeURIComponent(value)}`).join("");
}

/** `fetch` would refuse other characters in a way that looks like a lost connection. */
function headerValue(name: string, value: string): string {
  if (!/^[ -~]+$/.test(value.trim())) throw invalid(`The ${name} must be one line of ASCII characters.`);
  return value.trim();
}
