// A game that is kept current.

import type { RummyError } from "./errors.js";
import { Feed } from "./feed.js";
import type { Game, GameEvent, SocketNotice } from "./generated/schemas.js";
import { type ConnectionState, Live } from "./live.js";
import type { Socket } from "./socket.js";

export interface Listeners {
  /** Is called whenever anything may have changed: the game, its events, `state` or `error`. */
  onChange?(): void;
  /** Gets each new event once, in order. Ignore the types that you do not know, since later releases add some. */
  onEvents?(events: GameEvent[], game: Game): void;
  /** The server was restored from a backup. Forget the events, rounds and choices that you have kept of this game. */
  onRestore?(): void;
  /** Gets this game's notices, such as reactions and messages. */
  onNotice?(notice: SocketNotice): void;
  /** The server no longer shows the game to this caller, and the subscription has closed. */
  onError?(error: RummyError): void;
}

export interface SubscribeOptions extends Listeners {
  /** `onEvents` begins after this `seq`. By default it begins after the game as it is first read. */
  after?: number;
  /** The pause between reads while there is no socket. By default 2 seconds. */
  pollMs?: number;
}

/** Where a subscription gets its game. */
export interface Source {
  socket: Socket | undefined;
  /** Returns the game with the events after the feed's `after`, if it has one. A TV may have no game. */
  read(feed: Feed): Promise<Game | undefined>;
  /** A player's socket carries all their games, and this picks one. */
  gameId?: string;
  /** Whether `read` moves on to the rematch of a game, as a TV's does. */
  followsRematches?: boolean;
}

export class Subscription {
  /** Whether the first read has ended. */
  isLoaded = false;
  /** The refusal that closed the subscription, if one did. */
  error: RummyError | null = null;
  readonly #source: Source;
  readonly #live: Live;
  readonly #listeners = new Set<Listeners>();
  #feed: Feed;
  #isCatchingUp = false;
  /** The highest version that a notice has named since the last read. */
  #announced = 0;

  constructor(source: Source, options: SubscribeOptions = {}) {
    this.#source = source;
    this.#feed = new Feed(options.after);
    this.#listeners.add(options);
    this.#live = new Live(
      {
        load: () => this.#catchUp(),
        wants: (notice) => "game_id" in notice && this.#hear(notice),
        onChange: () => this.changed(),
        onError: (error) => this.#fail(error),
        pollMs: options.pollMs,
      },
      source.socket,
    );
  }

  /** It is null until the first answer. Each change makes a new object. */
  get game(): Game | null {
    return this.#feed.game;
  }

  /** The latest 120 events, also from before the subscription began. */
  get events(): GameEvent[] {
    return this.#feed.events;
  }

  /** Whether `game` has come before some of its events, which are still being fetched. */
  get isBehind(): boolean {
    return this.#feed.isBehind;
  }

  get state(): ConnectionState {
    return this.#live.state;
  }

  get isClosed(): boolean {
    return this.#live.isClosed;
  }

  /** Adds listeners, and returns a function that removes them. */
  listen(listeners: Listeners): () => void {
    this.#listeners.add(listeners);
    return () => void this.#listeners.delete(listeners);
  }

  /** Waits until the game passes the test, or just until there is one. It throws if the subscription closes first. */
  until(test: (game: Game) => unknown = () => true): Promise<Game> {
    return new Promise((resolve, reject) => {
      const onChange = () => {
        try {
          if (this.error) throw this.error;
          if (this.game && test(this.game)) resolve(this.game);
          else if (this.isClosed) throw new Error("The subscription was closed.");
          else return;
        } catch (error) {
          reject(error);
        }
        stopListening();
      };
      const stopListening = this.listen({ onChange });
      onChange();
    });
  }

  /** Makes a call that answers with this game, such as `startGame`, and takes that answer. */
  async update(call: () => Promise<Game>): Promise<Game> {
    return (await this.write(async () => ({ game: await call() }))).game;
  }

  /** Reads the game now. */
  refresh(): Promise<void> {
    return this.#live.refresh();
  }

  /** Lets go of the socket and stops polling. A phone app should do so in the background, so that it gets pushes. */
  pause(): void {
    this.#live.pause();
  }

  resume(): void {
    this.#live.resume();
  }

  close(): void {
    if (this.isClosed) return;
    this.#live.close();
    this.changed();
  }

  /** Takes the answer to a write. After a failure the game is read, since it may not be what the caller thought. */
  protected async write<T extends { game: Game; events?: GameEvent[] } | undefined>(
    call: () => Promise<T>,
  ): Promise<T> {
    const held = this.game;
    const answer = await call().catch(async (error) => {
      const reading = this.refresh();
      if (error.code === "stale_version") await reading;
      throw error;
    });
    // A rematch is another game.
    if (answer && answer.game.id === (this.#source.gameId ?? held?.id)) {
      this.#take(answer.game, answer.events, held);
      if (this.#needsCatchUp) this.refresh();
    }
    return answer;
  }

  protected changed(): void {
    this.#live.enforceDeadlines(this.game ? [this.game] : []);
    this.#tell((each) => each.onChange?.());
  }

  /** A catch-up that is under way goes on until nothing is missing. */
  get #needsCatchUp(): boolean {
    return this.#feed.isBehind && !this.#isCatchingUp;
  }

  get #awaitsFrame(): boolean {
    return this.#announced > (this.game?.version ?? 0);
  }

  async #catchUp(): Promise<void> {
    this.#isCatchingUp = true;
    this.#announced = 0;
    try {
      for (let isDue = true; isDue; ) {
        const { game: held, after } = this.#feed;
        const answer = await this.#source.read(this.#feed);
        if (this.isClosed) return;
        if (this.game && answer?.id !== this.game.id) this.#feed = new Feed();
        if (!answer) break;
        const { events, ...game } = answer;
        this.#take(game, events, held);
        const hasAdvanced = this.game !== held || this.#feed.after !== after;
        // A lobby is drawn without its events, so they wait for the next read.
        isDue = this.#feed.isBehind && hasAdvanced && (after !== undefined || game.status !== "lobby");
      }
      this.isLoaded = true;
    } finally {
      this.#isCatchingUp = false;
    }
  }

  /** Takes what a frame brings, and returns whether the game must be read. */
  #hear(notice: SocketNotice): boolean {
    const { type, game_id: id, version, game, events } = notice;
    if (id !== (this.#source.gameId ?? this.game?.id)) return !this.#source.gameId;
    this.#tell((each) => each.onNotice?.(notice));
    this.#announced = Math.max(this.#announced, version);
    if (type !== "game_changed") {
      // It comes with a `game_changed`, which may have been lost.
      if (this.#awaitsFrame) this.#live.schedulePoll(false);
      return false;
    }
    // A lower version is read too: it is what a restore from a backup looks like.
    if (!game) return version !== this.game?.version;
    if (!this.#feed.fits(game)) return true;
    this.#take(game, events);
    this.#live.schedulePoll(!this.#awaitsFrame);
    return this.#needsCatchUp || Boolean(this.#source.followsRematches && game.rematch_id);
  }

  #take(answer: Game, events?: GameEvent[], held?: Game | null): void {
    if (this.isClosed) return;
    const news = this.#feed.take(answer, events, held);
    const game = this.game ?? answer;
    if (news.isRestored) {
      // On AWS, a socket from before the restore may stay open, and silent.
      this.#source.socket?.replace();
      this.#tell((each) => each.onRestore?.());
    }
    if (news.events.length) this.#tell((each) => each.onEvents?.(news.events, game));
    this.changed();
  }

  #fail(error: RummyError): void {
    if (error.status === 429) return;
    this.error = error;
    this.close();
    this.#tell((each) => each.onError?.(error));
  }

  /** A listener's own fault is thrown apart, so that it cannot fail a move that was played. */
  #tell(call: (listeners: Listeners) => void): void {
    for (const listeners of [...this.#listeners]) {
      try {
        call(listeners);
      } catch (error) {
        setTimeout(() => {
          throw error;
        });
      }
    }
  }
}
