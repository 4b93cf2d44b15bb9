// A game as one of its players follows and plays it.

import type { Routes } from "./generated/routes.js";
import type { DecisionRequest, Game, MoveAction, MoveOutcome } from "./generated/schemas.js";
import { ignoreRefusal, type Outbox } from "./outbox.js";
import type { Socket } from "./socket.js";
import type { Store } from "./storage.js";
import { type SubscribeOptions, Subscription } from "./subscription.js";
import { Turn } from "./turn.js";

export const isOver = ({ status }: Pick<Game, "status">): boolean => status === "finished" || status === "cancelled";

/** Whether the game waits for a move or a decision from whoever it was read for. */
export const isYourTurn = ({ you, waiting_for }: Game): boolean => you !== undefined && waiting_for.includes(you.seat);

export class Table extends Subscription {
  readonly id: string;
  /** The actions that are staged for the next move. */
  readonly turn: Turn;
  readonly #routes: Routes;
  readonly #outbox: Outbox;
  #sending = 0;

  constructor(id: string, routes: Routes, outbox: Outbox, store: Store, socket: Socket, options?: SubscribeOptions) {
    super({ gameId: id, socket, read: ({ after }) => routes.getGame(id, { after, attempts: 1 }) }, options);
    this.id = id;
    this.#routes = routes;
    this.#outbox = outbox;
    this.turn = new Turn(this, routes, store, () => this.changed());
    outbox.retryListeners.add(this.#onRetry);
    this.#send(() => outbox.resume(id)).catch(ignoreRefusal);
  }

  /** Whether a move is on its way, which may be one that was saved before the app last closed. */
  get isSending(): boolean {
    return this.#sending > 0;
  }

  /** Whether that move has gone unanswered, and is being sent again. */
  get isRetrying(): boolean {
    return this.#outbox.isRetrying(this.id);
  }

  /**
   * Sends a move through the outbox, and waits for as long as it takes. `seen` is the game that the player chose it
   * for, by default the latest. After a `StaleVersion`, `game` is current and the player should choose again.
   */
  move(actions: MoveAction[], seen: Game | null = this.game): Promise<MoveOutcome> {
    return this.#send(async () => this.#outbox.send(seen ?? (await this.until()), actions));
  }

  /** Says whether to play on after the round that has just ended. */
  async decide(choice: DecisionRequest["choice"]): Promise<Game> {
    const round_number = (await this.until()).last_round?.number ?? 1;
    return this.update(() => this.#routes.decide(this.id, { round_number, choice }));
  }

  /**
   * Yields the game once for each version in which it waits for this player. The loop ends with the game, and
   * leaving it in any way closes the table.
   */
  async *turns(): AsyncGenerator<Game, void> {
    try {
      for (let last: Game | undefined; ; ) {
        last = await this.until(
          (game) => !this.isSending && (isOver(game) ? !this.isBehind : isYourTurn(game) && game !== last),
        );
        if (isOver(last)) return;
        yield last;
      }
    } catch (error) {
      if (this.error || !this.isClosed) throw error;
    } finally {
      this.close();
    }
  }

  override close(): void {
    this.#outbox.retryListeners.delete(this.#onRetry);
    super.close();
  }

  /** The read shows whether the server is away, after which the socket is replaced. */
  readonly #onRetry = (gameId: string) => {
    if (gameId !== this.id) return;
    this.changed();
    this.refresh();
  };

  async #send<T extends MoveOutcome | undefined>(deliver: () => Promise<T>): Promise<T> {
    this.#sending++;
    try {
      return await this.write(deliver);
    } finally {
      this.#sending--;
      this.changed();
    }
  }
}
