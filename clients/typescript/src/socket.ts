// One WebSocket, kept open for as long as anything listens to it.

import { NotFound } from "./errors.js";
import type { ClubNotice, SocketNotice, SocketTicket } from "./generated/schemas.js";
import { backOff, Timer } from "./timers.js";

const PING_MS = 30_000;
const ANSWER_MS = 10_000;
const LONGEST_RECONNECT_MS = 30_000;

/** The global `WebSocket` fits, and so does that of the package `ws`. */
export type WebSocketClass = new (url: string) => { send(text: string): void; close(): void };

export interface SocketListener {
  /** Is called when the socket becomes ready and when it is lost, since changes around then are not announced. */
  onGap(): void;
  onNotice(notice: SocketNotice | ClubNotice): void;
}

export class Socket {
  isReady = false;
  readonly #ticket: () => Promise<SocketTicket>;
  readonly #WebSocket: WebSocketClass | undefined;
  readonly #listeners = new Set<SocketListener>();
  readonly #reconnect = new Timer();
  readonly #silence = new Timer();
  #connection: InstanceType<WebSocketClass> | null = null;
  #isConnecting = false;
  #failures = 0;

  /** Where there is no WebSocket, as in Node.js 20, it never becomes ready. */
  constructor(ticket: () => Promise<SocketTicket>, webSocket: WebSocketClass | undefined = globalThis.WebSocket) {
    this.#ticket = ticket;
    this.#WebSocket = webSocket;
  }

  add(listener: SocketListener): void {
    this.#listeners.add(listener);
  }

  remove(listener: SocketListener): void {
    this.#listeners.delete(listener);
    if (this.#listeners.size) return;
    this.#hangUp();
    this.#reconnect.clear();
  }

  connectAfter(milliseconds: number): void {
    if (this.#isWanted) this.#reconnect.set(milliseconds, () => this.#connect());
  }

  /** A phone that changes networks is not told that its socket is dead. */
  ping(): void {
    if (!this.isReady) return;
    this.#connection?.send("ping");
    this.#silence.set(ANSWER_MS, () => this.replace());
  }

  /** Gives up the connection, if there is one, and makes another. */
  replace(): void {
    if (!this.#connection) return;
    this.#hangUp();
    this.#connectLater();
    for (const listener of [...this.#listeners]) listener.onGap();
  }

  get #isWanted(): boolean {
    return this.#listeners.size > 0 && !this.#connection;
  }

  async #connect(): Promise<void> {
    if (!this.#WebSocket || this.#isConnecting || !this.#isWanted) return;
    this.#isConnecting = true;
    try {
      const { url } = await this.#ticket();
      if (!this.#isWanted) return;
      const onclose = () => this.replace();
      const onmessage = ({ data }: { data: string }) => this.#receive(JSON.parse(data));
      this.#connection = Object.assign(new this.#WebSocket(url), { onmessage, onclose, onerror: onclose });
      this.#silence.set(ANSWER_MS, onclose);
    } catch (error) {
      // A server without WebSockets answers 404.
      if (!(error instanceof NotFound)) this.#connectLater();
    } finally {
      this.#isConnecting = false;
    }
  }

  #receive(frame: SocketNotice | ClubNotice | { type: "ready" | "pong" }): void {
    this.#silence.set(PING_MS, () => this.ping());
    if (frame.type === "ready") {
      this.isReady = true;
      this.#failures = 0;
    }
    for (const listener of [...this.#listeners]) {
      if (frame.type === "ready") listener.onGap();
      else if ("game_id" in frame || "club_id" in frame) listener.onNotice(frame);
    }
  }

  #hangUp(): void {
    this.#silence.clear();
    // The package `ws` throws an error that has no handler.
    if (this.#connection) Object.assign(this.#connection, { onmessage: null, onclose: null, onerror() {} }).close();
    this.#connection = null;
    this.isReady = false;
  }

  #connectLater(): void {
    this.connectAfter(backOff(this.#failures++, 1000, LONGEST_RECONNECT_MS));
  }
}
