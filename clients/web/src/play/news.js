// What has happened at the table lately.

import { announce } from "../ui/shell.js";
import { variantOf } from "../variants/registry.js";
import { stories } from "./narration.js";

/** Tells a screen reader. @param {Api.AnyGameEvent[]} events @param {Api.Game} game */
export function announceEvents(events, game) {
  for (const story of stories(game, events)) announce(story.content);
}

/**
 * Returns the events since the given seat last ended a turn in this round, or else since the deal.
 * @param {{ game: Api.Game | null, events: Api.AnyGameEvent[] }} table Events after the game's own are left out.
 * @param {number | null | undefined} seat
 */
export function eventsSince({ game, events }, seat) {
  const { round, you, event_seq: latest = 0 } = game ?? {};
  const firstSeq = round?.first_seq ?? 0;
  // A discard that the server made for an absent player is news to them.
  const lastOwnMove = Math.min(you?.last_move_seq ?? latest, latest);
  const turnEndings = game ? variantOf(game).history.turnEndings : [];
  const ownEnd = events.findLast(
    (/** @type {Api.AnyGameEvent} */ event) =>
      turnEndings.includes(event.type) && event.seat === seat && event.seq <= lastOwnMove,
  );
  // A round that was dealt at once must not hide how the last one ended.
  const ofThisRound = events.filter(
    ({ seq, type }) => seq >= firstSeq || (type === "round_ended" && seq === firstSeq - 1),
  );
  return ofThisRound.filter(({ seq }) => seq > (ownEnd?.seq ?? 0) && seq <= latest);
}
