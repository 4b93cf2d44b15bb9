// Plays a finished round's events over its dealt hands, and keeps the table as it was after each turn.

import { without } from "../../cards/cards.js";

/** @import { HandChange, Variant } from "../../variants/variant.js" */
/**
 * @typedef {object} Step
 * @property {Api.AnyGameEvent[]} events What led here from the step before.
 * @property {string[][]} hands
 * @property {string[]} discards Oldest first.
 * @property {number} stockCount
 * @property {Api.Meld[]} melds
 */

/** @param {Api.AnyGameEvent} started */
export const firstDiscards = ({ discards, discard_top: top }) => discards ?? (top ? [top] : []);

/** Returns the cards that come into the hand, and those that leave it. @param {HandChange} change */
export const flowOf = ({ drawn = [], taken = [], won = [], gave = [], setAside = [] }) => ({
  coming: [...taken, ...won, ...drawn],
  going: [...gave, ...setAside],
});

/**
 * The first step is the deal.
 * @param {Variant} variant
 * @param {{ hands: string[][], events: Api.AnyGameEvent[] }} replay
 */
export function stepsOf(variant, { hands, events: [started, ...events] }) {
  const discards = firstDiscards(started);
  /** @type {Step[]} */
  const steps = [{ events: [started], hands, discards, stockCount: started.stock_count ?? 0, melds: [] }];
  let step = { ...steps[0], events: steps[0].events.slice(1) };
  for (const event of events.filter(({ type }) => type !== "round_ended")) {
    step = after(variant, step, event);
    if (!variant.history.turnEndings.includes(event.type)) continue;
    steps.push(step);
    step = { ...step, events: [] };
  }
  return step.events.length ? [...steps, step] : steps;
}

/**
 * @param {Variant} variant
 * @param {Step} step
 * @param {Api.AnyGameEvent} event
 * @param {HandChange} [change]
 * @returns {Step}
 */
export function after(variant, step, event, change = variant.history.handChange(event)) {
  const { seat, meld } = event;
  const { coming, going } = flowOf(change);
  const named = coming.flatMap((card) => card ?? []);
  return {
    events: [...step.events, event],
    hands: step.hands.map((hand, each) => (each === seat ? [...without(hand, going), ...named] : hand)),
    discards: discardsAfter(step.discards, event, change),
    stockCount: event.stock_count ?? step.stockCount - (change.drawn?.length ?? 0),
    melds: meld ? [...step.melds.filter(({ id }) => id !== meld.id), meld].sort((a, b) => a.id - b.id) : step.melds,
  };
}

/** @type {(discards: string[], event: Api.AnyGameEvent, change: HandChange) => string[]} */
function discardsAfter(discards, { type, discard_top: top, meld }, { taken, gave = [] }) {
  const onlyTheTop = top ? [top] : [];
  if (type === "stock_rebuilt") return onlyTheTop;
  // A scenario's pile can be deeper than its history tells.
  if (taken) return discards.length > taken.length ? discards.slice(0, -taken.length) : onlyTheTop;
  return meld ? discards : [...discards, ...gave];
}
