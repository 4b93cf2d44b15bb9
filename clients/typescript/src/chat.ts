// The messages of a game or a club, kept current.

import type { RummyClient } from "./client.js";
import type { RummyError } from "./errors.js";
import type { Message, MessageList } from "./generated/schemas.js";
import type { Live } from "./live.js";

export type Room = { gameId: string } | { clubId: string };

export interface ChatOptions {
  /** Is called whenever `messages`, `unread` or `error` may have changed. */
  onChange?(): void;
  /** Gets each message that comes after the first read once, in order. The player's own are among them. */
  onMessage?(message: Message): void;
  /** The pause between reads while there is no socket. By default 2 seconds. */
  pollMs?: number;
}

const lastId = (messages: Message[]): string | undefined => messages[messages.length - 1]?.id;

export class Chat {
  /** The oldest comes first. It is null until the first answer. */
  messages: Message[] | null = null;
  /** What the home screen counts for this room, until `markRead`. */
  unread = 0;
  /** The refusal that closed the chat, such as `chat_disabled`. */
  error: RummyError | null = null;
  readonly #client: RummyClient;
  readonly #room: Room;
  readonly #options: ChatOptions;
  readonly #live: Live;
  #earlierCursor: string | undefined;
  #isMarkDue = false;

  /** It shares the client's socket. A notice only prompts a read, so that none is missed or shown twice. */
  constructor(client: RummyClient, room: Room, options: ChatOptions = {}) {
    this.#client = client;
    this.#room = room;
    this.#options = options;
    const id = `${"gameId" in room ? room.gameId : room.clubId}`.trim();
    this.#live = client.follow({
      load: () => this.#catchUp(),
      wants: (notice) =>
        notice.type === "club_message" ? notice.club_id === id : notice.type === "message" && notice.game_id === id,
      onChange: options.onChange,
      onError: (error) => this.#fail(error),
      pollMs: options.pollMs,
    });
  }

  get hasEarlier(): boolean {
    return this.#earlierCursor !== undefined;
  }

  /** Sends a message, which is in `messages` once this has returned. Retries cannot double it. */
  async send(text: string): Promise<Message> {
    const room = this.#room;
    const sent = await ("gameId" in room
      ? this.#client.sendMessage(room.gameId, { text })
      : this.#client.sendClubMessage(room.clubId, { text }));
    await this.refresh();
    return sent;
  }

  /** Tells the server that the player has seen the messages. Call it while they are in view. */
  markRead(): Promise<void> {
    this.unread = 0;
    this.#isMarkDue = true;
    return this.refresh();
  }

  /** Adds the page before the oldest message that is held. */
  async loadEarlier(): Promise<void> {
    const cursor = this.#earlierCursor;
    if (cursor === undefined) return;
    const { items, next_cursor } = await this.#read({ cursor });
    if (cursor !== this.#earlierCursor) return;
    this.messages = [...items.reverse(), ...(this.messages ?? [])];
    this.#earlierCursor = next_cursor;
    this.#options.onChange?.();
  }

  /** Reads now, as after a block. */
  refresh(): Promise<void> {
    return this.#live.refresh();
  }

  close(): void {
    this.#live.close();
  }

  /** Reads back to the newest message that is held. What it reads replaces what was held of that time. */
  async #catchUp(): Promise<void> {
    const [held, isMarking] = [this.messages, this.#isMarkDue];
    let page = await this.#read({ mark_read: isMarking });
    const { items, unread_messages: unread = 0 } = page;
    const newest = lastId(held ?? []) ?? "";
    const oldestRead = () => lastId(items) ?? "~";
    while (held && page.next_cursor && oldestRead() > newest) {
      page = await this.#read({ cursor: page.next_cursor });
      items.push(...page.items);
    }
    const kept = page.next_cursor ? (this.messages ?? []).filter(({ id }) => id < oldestRead()) : [];
    if (!kept.length) this.#earlierCursor = page.next_cursor;
    this.messages = [...kept, ...items.reverse()];
    if (isMarking) this.#isMarkDue = false;
    this.unread = isMarking || this.#isMarkDue ? 0 : unread;
    if (held) for (const message of items) if (message.id > newest) this.#options.onMessage?.(message);
  }

  #read(query: { cursor?: string; mark_read?: boolean }): Promise<MessageList> {
    const [room, options] = [this.#room, { ...query, attempts: 1 }];
    return "gameId" in room
      ? this.#client.listMessages(room.gameId, options)
      : this.#client.listClubMessages(room.clubId, options);
  }

  #fail(error: RummyError): void {
    if (error.status === 429) return;
    this.error = error;
    this.close();
  }
}
