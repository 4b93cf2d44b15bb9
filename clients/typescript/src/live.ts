// Keeps something up to date: told by the WebSocket while that works, and polling while it does not.

import { RummyError } from "./errors.js";
import type { ClubNotice, SocketNotice } from "./generated/schemas.js";
import type { Socket, SocketListener } from "./socket.js";
import { Timer } from "./timers.js";

const POLL_MS = 2000;
const POLL_BESIDE_SOCKET_MS = 60_000;
/** The server rounds a deadline down, and the device's clock may be a little ahead. */
const DEADLINE_GRACE_MS = 1500;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export type ConnectionState = "live" | "polling" | "offline";

export interface LiveOptions {
  /** Fetches what is kept up to date. If it gets no answer, it is called again at the next poll. */
  load(): Promise<unknown>;
  /** Says whether a notice calls for a load. By default all do but reactions. */
  wants?(notice: SocketNotice | ClubNotice): boolean;
  /** Is called after each load, when `state` may have changed too. */
  onChange?(): void;
  /** Is called when the server refuses a load. */
  onError?(error: RummyError): void;
  /** The pause between loads while there is no socket. By default 2 seconds. */
  pollMs?: number;
  /** How long after the first load to open the socket. */
  connectAfterMs?: number;
}

/** Only a browser has this. */
const page: Document | undefined = globalThis.document;

export class Live {
  isClosed = false;
  readonly #options: LiveOptions;
  readonly #socket: Socket | undefined;
  readonly #listener: SocketListener;
  readonly #poll = new Timer();
  readonly #deadline = new Timer();
  readonly #enforced = new Set<string>();
  readonly #closed = new AbortController();
  #isRunning = true;
  #isReachable = true;
  #isLoadDue = false;
  #loading: Promise<void> | null = null;

  /** Without a socket, it only polls. */
  constructor(options: LiveOptions, socket?: Socket) {
    const { wants = ({ type }) => type !== "reaction" } = options;
    this.#options = options;
    this.#socket = socket;
    this.#listener = { onGap: () => this.refresh(), onNotice: (notice) => wants(notice) && this.refresh() };
    socket?.add(this.#listener);
    const { signal } = this.#closed;
    page?.defaultView?.addEventListener("online", () => this.#wake(), { signal });
    page?.defaultView?.addEventListener("offline", () => this.refresh(), { signal });
    page?.addEventListener("visibilitychange", () => page.hidden || this.#wake(), { signal });
    this.#wake();
  }

  get state(): ConnectionState {
    if (!this.#isReachable) return "offline";
    return this.#socket?.isReady && this.#isRunning ? "live" : "polling";
  }

  /** Lets go of the socket and stops polling, until `resume`. */
  pause(): void {
    this.#isRunning = false;
    this.#socket?.remove(this.#listener);
    this.#poll.clear();
    this.#deadline.clear();
  }

  resume(): void {
    if (this.isClosed) return;
    this.#isRunning = true;
    this.#socket?.add(this.#listener);
    this.#wake();
  }

  close(): void {
    this.isClosed = true;
    this.#closed.abort();
    this.pause();
  }

  /** Loads when the first of these deadlines passes. That makes the server move the game on before its sweep would. */
  enforceDeadlines(games: { deadline?: string }[]): void {
    const deadlines = games.flatMap(({ deadline }) => (deadline && !this.#enforced.has(deadline) ? [deadline] : []));
    const first = deadlines.sort()[0];
    this.#deadline.clear();
    if (!first || !this.#isRunning) return;
    const wait = Date.parse(first) + DEADLINE_GRACE_MS - Date.now();
    if (wait > LONGEST_TIMEOUT_MS) return;
    this.#deadline.set(Math.max(0, wait), () => {
      this.#enforced.add(first);
      this.refresh();
    });
  }

  /** One load runs at a time. A call during one gets another after it, and waits for that. */
  refresh(): Promise<void> {
    this.#isLoadDue = true;
    this.#loading ??= Promise.resolve().then(() => this.#loadWhileDue());
    return this.#loading;
  }

  /** Starts the wait for the next poll afresh. It is a long one while the socket is trusted to bring all changes. */
  schedulePoll(isSocketTrusted = true): void {
    const pause = isSocketTrusted && this.state === "live" ? POLL_BESIDE_SOCKET_MS : (this.#options.pollMs ?? POLL_MS);
    if (this.#isRunning) this.#poll.set(pause, () => page?.hidden || this.refresh());
  }

  async #loadWhileDue(): Promise<void> {
    try {
      while (this.#isLoadDue && !this.isClosed) {
        this.#isLoadDue = false;
        await this.#load();
      }
    } finally {
      this.#loading = null;
      this.schedulePoll();
    }
  }

  async #load(): Promise<void> {
    let refusal: RummyError | undefined;
    try {
      await this.#options.load();
      // A server that was away, as for a restore from a backup, may have forgotten a socket that still looks open.
      if (!this.#isReachable) this.#socket?.replace();
      this.#isReachable = true;
    } catch (error) {
      if (!(error instanceof RummyError)) throw error;
      this.#isReachable = !error.isUnsettled;
      if (!error.isUnsettled) refusal = error;
    }
    if (this.isClosed) return;
    if (refusal) this.#options.onError?.(refusal);
    this.#options.onChange?.();
  }

  /** The load comes before the socket, so that few requests are under way at once. */
  async #wake(): Promise<void> {
    if (!this.#isRunning) return;
    this.#socket?.ping();
    await this.refresh();
    if (this.#isRunning) this.#socket?.connectAfter(this.#options.connectAfterMs ?? 0);
  }
}
