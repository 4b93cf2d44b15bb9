// What the home screen shows, fetched with as few requests as will do.

import { collect } from "rummy-client";
import { findRemovals } from "../lobby/removals.js";
import { firstItems, WHOLE_PAGE } from "../net/lists.js";
import { asPlayer, refreshPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { config } from "./masthead.js";

const FINISHED_AT_FIRST = 5;
const MORE_FINISHED = 20;
const ENDINGS_KEPT = 100;
/** No notice tells of an announcement, or of a name or holiday set on another phone, so those are polled. */
const RECHECK_MS = 15_000;

/** The ids of the ended games that the player has seen, the latest first. @returns {string[]} */
const seenEndings = () => recall("endings") ?? [];

/** @param {string[]} ids */
export function noteEndings(ids) {
  const unseen = ids.filter((id) => !seenEndings().includes(id));
  if (unseen.length) remember("endings", [...unseen, ...seenEndings()].slice(0, ENDINGS_KEPT));
}

export class Inbox {
  /** Null until the first answer. @type {Api.InboxEntry[] | null} */
  active = null;
  /** @type {Api.Invitation[]} */
  invitations = [];
  /** @type {Api.InboxEntry[]} */
  finished = [];
  hasMoreFinished = false;
  unreadInClubs = 0;
  #finishedWanted = FINISHED_AT_FIRST;
  #isFinishedDue = true;
  /** @type {Set<string>} */
  #news = new Set();
  #checkedAt = 0;
  #isSparing;

  /** @param {boolean} isSparing Whether the first load leaves out the player's own record, to save a request. */
  constructor(isSparing) {
    this.#isSparing = isSparing;
  }

  /** Whether the game has ended since the player last saw it or home. @param {Api.InboxEntry} game */
  isNews({ id, seats, your_seat }) {
    return this.#news.has(id) && seats[your_seat].left_reason !== "left";
  }

  wantMoreFinished() {
    this.#finishedWanted += MORE_FINISHED;
    this.#isFinishedDue = true;
  }

  /** Says whether a notice calls for a load. A message may be for a game that has ended. @param {{ type: string }} notice */
  wants({ type }) {
    this.#isFinishedDue ||= type === "message";
    return type !== "reaction";
  }

  async load() {
    const [{ games, invitations, counts }] = await Promise.all([
      activeAndInvited(),
      this.#recheck(),
      this.#loadFinished(),
    ]);
    await findRemovals(games);
    const isActive = (/** @type {{ id: string }} */ { id }) => games.some((game) => game.id === id);
    this.#isFinishedDue ||= !(this.active ?? []).every(isActive);
    await this.#loadFinished();
    this.finished = this.finished.filter((game) => !isActive(game));
    this.active = games;
    this.invitations = invitations;
    this.unreadInClubs = counts?.unread_club_messages ?? 0;
    if (!document.hidden) noteEndings(this.finished.map(({ id }) => id));
  }

  async #recheck() {
    if (Date.now() - this.#checkedAt < RECHECK_MS) return;
    this.#isFinishedDue = true;
    await Promise.all([this.#isSparing || refreshPlayer(), config.reload()]);
    this.#checkedAt = this.#isSparing ? 0 : Date.now();
    this.#isSparing = false;
  }

  async #loadFinished() {
    if (!this.#isFinishedDue) return;
    const wanted = this.#finishedWanted;
    const games = await firstItems((page) => asPlayer.allGames({ filter: "finished", ...page }), wanted + 1);
    // Older games were never listed here, which does not make them news.
    for (const { id } of games.slice(0, FINISHED_AT_FIRST)) if (!seenEndings().includes(id)) this.#news.add(id);
    this.finished = games.slice(0, wanted);
    this.hasMoreFinished = games.length > wanted;
    this.#isFinishedDue = wanted !== this.#finishedWanted;
  }
}

/** This takes one request, unless the games fill more than a page. */
async function activeAndInvited() {
  const { items, next_cursor, counts, invitations = [] } = await asPlayer.listGames(WHOLE_PAGE);
  const games = next_cursor ? await collect(asPlayer.allGames(WHOLE_PAGE)) : items;
  const all =
    (counts?.invitations ?? 0) > invitations.length ? await collect(asPlayer.allInvitations(WHOLE_PAGE)) : invitations;
  return { games, invitations: all, counts };
}
