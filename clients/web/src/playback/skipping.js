// A tap or a key skips playback. It is skipped on `click`, and not as the finger comes down, so that nothing moves
// under the finger. The page is painted before the click reaches its target, which then acts on the server's game.

import { STOCK } from "./flights.js";

/** These mean the same whatever the others have played meanwhile. So does the stock. */
const STEADY_CONTROLS = ".held, .seat, .news, [data-repeats]";
/** A tap this soon after the result has appeared was meant to skip, and not for one of its buttons. */
const TOO_SOON_MS = 450;

/**
 * Returns a function that stops listening.
 * @param {{ isPlaying: boolean, isRoundOver: boolean, roundLeftAt: number, skip(): void }} playback
 */
export function skipOnInput(playback) {
  /** Whether the control will do on the server's game what the player saw it offer. @param {Element} target */
  function isMeant(target) {
    if (!target.closest(".play")) return true;
    const control = target.closest("button");
    const isSteady = Boolean(target.closest(STEADY_CONTROLS) || control?.querySelector(STOCK));
    if (playback.isPlaying) return isSteady && !playback.isRoundOver;
    // Until a discard has landed, the pile still shows the one before it.
    return isSteady || !control?.querySelector("[data-awaited]");
  }

  /** @param {Event} event */
  function skip(event) {
    const { target } = event;
    if (event.type === "click" && Math.abs(Date.now() - playback.roundLeftAt) < TOO_SOON_MS) return swallow(event);
    if (target instanceof Element) {
      if (target.closest("dialog")) return;
      const becomesClick = event instanceof KeyboardEvent && (event.key === "Enter" || event.key === " ");
      if (becomesClick && target.closest("button")) return;
      if (event.type === "click" && !isMeant(target)) swallow(event);
    }
    playback.skip();
  }

  const types = ["click", "keydown", "visibilitychange"];
  for (const type of types) document.addEventListener(type, skip, true);
  return () => {
    for (const type of types) document.removeEventListener(type, skip, true);
  };
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
