// Moves on their way to the server. Each is saved first, and sent again unchanged until the server has said yes or no.

import { RummyError, StaleVersion } from "./errors.js";
import type { Routes } from "./generated/routes.js";
import type { Game, MoveAction, MoveOutcome } from "./generated/schemas.js";
import type { Store } from "./storage.js";

const MOVE = "move:";

export interface SavedMove {
  expected_version: number;
  actions: MoveAction[];
  /** This and the next two describe the game for which the move was made. */
  position?: string;
  missed?: number;
  variant?: string;
}

export interface NotPlayed {
  gameId: string;
  move: SavedMove;
  /** It is "refused" if `error` has the reason. The others say what came before the move. */
  why: "restored" | "game_over" | "timed_out" | "moved_on" | "refused";
  error: RummyError;
}

interface Delivery {
  outcome: Promise<MoveOutcome>;
  /** Whether the move has been sent at least once without an answer. */
  isLate: boolean;
}

/** Returns all that a move depends on. That stays the same when, say, another player leaves, or a wish changes. */
export const positionOf = ({ round, you }: Game): string =>
  JSON.stringify([round, you && { ...you, wishes: undefined }]);

export class Outbox {
  readonly #routes: Routes;
  readonly #store: Store;
  readonly #onNotPlayed: ((notPlayed: NotPlayed) => void) | undefined;
  readonly #deliveries = new Map<string, Delivery>();
  /** Each is called with a game's id when its move first goes unanswered. */
  readonly retryListeners = new Set<(gameId: string) => void>();

  constructor(routes: Routes, store: Store, onNotPlayed?: (notPlayed: NotPlayed) => void) {
    this.#routes = routes;
    this.#store = store;
    this.#onNotPlayed = onNotPlayed;
  }

  isRetrying(gameId: string): boolean {
    return this.#deliveries.get(gameId)?.isLate ?? false;
  }

  /** Sends a move that answers `game`, and waits for as long as it takes. It throws if the move was not played. */
  async send(game: Game, actions: MoveAction[]): Promise<MoveOutcome> {
    const { id, version, you, variant } = game;
    const move = { expected_version: version, actions, position: positionOf(game), missed: you?.missed_turns, variant };
    // A game has room for one saved move, so an earlier one must be settled first.
    while (this.#deliveries.has(id)) await this.#deliveries.get(id)?.outcome.catch(() => {});
    return this.#start(id, false, () => this.#saveAndDeliver(id, move));
  }

  /** Sends a game's saved move, or joins its delivery. Returns nothing if there is none. */
  async resume(gameId: string): Promise<MoveOutcome | undefined> {
    const move = this.#deliveries.has(gameId) ? null : await this.#saved(gameId);
    const delivery = this.#deliveries.get(gameId);
    if (delivery || !move) return delivery?.outcome;
    return this.#start(gameId, true, () => this.#deliver(gameId, move));
  }

  /** Sends every saved move. Call it at launch. A move that is not played goes to `onNotPlayed`. */
  async resumeAll(): Promise<void> {
    const gameIds = await this.#store.namesAfter(MOVE);
    await Promise.all(gameIds.map((id) => this.resume(id).catch(ignoreRefusal)));
  }

  #start(id: string, isLate: boolean, deliver: () => Promise<MoveOutcome>): Promise<MoveOutcome> {
    const outcome = deliver().finally(() => this.#deliveries.delete(id));
    this.#deliveries.set(id, { outcome, isLate });
    return outcome;
  }

  async #saveAndDeliver(id: string, move: SavedMove): Promise<MoveOutcome> {
    await this.#store.write(MOVE + id, move);
    return this.#deliver(id, move);
  }

  async #deliver(id: string, move: SavedMove): Promise<MoveOutcome> {
    const patiently = { attempts: Infinity, onRetry: () => this.#noteRetry(id) };
    let stale: StaleVersion | undefined;
    let game: Game;
    try {
      try {
        const { expected_version, actions } = move;
        const outcome = await this.#routes.submitMove(id, { expected_version, actions }, patiently);
        await this.#forget(id, move);
        return outcome;
      } catch (error) {
        if (!(error instanceof StaleVersion)) throw error;
        stale = error;
      }
      game = await this.#routes.getGame(id, patiently);
    } catch (error) {
      if (!(error instanceof RummyError)) throw error;
      await this.#forget(id, move);
      if (this.isRetrying(id)) this.#onNotPlayed?.({ gameId: id, move, why: "refused", error });
      throw error;
    }
    if (!(await this.#isStillSaved(id, move))) throw stale;
    // The server has said that the move was not applied, so a newer version cannot double it.
    if (positionOf(game) === move.position)
      return this.#saveAndDeliver(id, { ...move, expected_version: game.version });
    await this.#forget(id, move);
    this.#onNotPlayed?.({ gameId: id, move, why: whatCameFirst(game, move), error: stale });
    throw stale;
  }

  #noteRetry(id: string): void {
    const delivery = this.#deliveries.get(id);
    if (!delivery || delivery.isLate) return;
    delivery.isLate = true;
    for (const listener of this.retryListeners) listener(id);
  }

  #saved(id: string): Promise<SavedMove | null> {
    return this.#store.read(MOVE + id);
  }

  /** Another tab may have taken this move over, or saved a later one. */
  async #isStillSaved(id: string, move: SavedMove): Promise<boolean> {
    return (await this.#saved(id))?.expected_version === move.expected_version;
  }

  async #forget(id: string, move: SavedMove): Promise<void> {
    if (await this.#isStillSaved(id, move).catch(() => false)) await this.#store.remove(MOVE + id);
  }
}

export function ignoreRefusal(error: unknown): void {
  if (!(error instanceof RummyError)) throw error;
}

function whatCameFirst({ status, you, version }: Game, { missed = 0, expected_version }: SavedMove): NotPlayed["why"] {
  if (version < expected_version) return "restored";
  if (status === "finished" || status === "cancelled") return "game_over";
  return you && you.missed_turns > missed ? "timed_out" : "moved_on";
}
