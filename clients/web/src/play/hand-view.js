// The hand as the player sees it and works it: by tap, by dragging and by keyboard.

import { cardFace } from "../cards/card-face.js";
import { cardName } from "../cards/cards.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import { followPress } from "./dragging.js";
import * as say from "./hand.en.json";
import { inRows } from "./hand-rows.js";
import { explain, whyNot } from "./place.js";

/** @import { Group, Hand, Slot } from "./hand.js" */
/** @import { Place } from "./place.js" */

const WIDE = matchMedia("(min-width: 48rem) and (min-height: 34rem)");
const MOST_IN_A_ROW = { roomy: 8, tight: 12, wide: 22 };
const GROUP_COLOURS = 4;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The card that Tab comes back to. */
let cursor = "";

/**
 * @param {Place} place
 * @param {string | undefined} drawn
 */
export function handView(place, drawn) {
  const { game, hand, variant } = place;
  const { slots } = hand;
  const narrow = slots.length > 3 * MOST_IN_A_ROW.roomy ? MOST_IN_A_ROW.tight : MOST_IN_A_ROW.roomy;
  const { rows, span, stretches } = inRows(slots, WIDE.matches ? MOST_IN_A_ROW.wide : narrow);
  const tabStop = slots.find(({ key }) => key === cursor) ?? slots[0];
  const newest = slots.findLast((slot) => slot.card === drawn);
  const { play } = variant;

  /** @type {(slot: Slot, x: number, row: number) => ReturnType<typeof h>} */
  const cardButton = (slot, x, row) => {
    const { key, card, group } = slot;
    const wild = variant.cards.isMarkedWild(card, game.round);
    const notes = [
      wild && say.wild,
      slot === newest && say.justDrawn,
      group && say.inMeld({ number: group.number + 1 }),
    ];
    const props = {
      key,
      "--x": x,
      "--row": row,
      "data-card": card,
      "data-new": slot === newest,
      "data-reveal": slot === newest && "drawn",
      ...groupMarks(group),
      "aria-label": [cardName(card), ...notes].filter(Boolean).join(", "),
      "aria-pressed": hand.isSelected(key),
      tabindex: slot === tabStop ? 0 : -1,
      onclick: () => hand.toggle(key),
      onkeydown: (/** @type {KeyboardEvent} */ event) => pressKey(event, hand, slot),
      onpointerdown: (/** @type {PointerEvent} */ event) => drag(event, place, key),
      // Chromium would take a quick drag for a fling, and use up the next tap to stop it.
      ontouchmove: (/** @type {TouchEvent} */ event) => event.preventDefault(),
      onfocus: () => {
        cursor = key;
        repaint();
      },
    };
    return h(
      "button.held",
      props,
      cardFace(card, { "aria-hidden": true, "data-wild": wild, "data-tag": slot === newest && say.newTag }),
    );
  };

  const label = (/** @type {typeof stretches[number]} */ { group, slots: { length }, x, row }) =>
    group &&
    play.meldLabel &&
    h("span.meld-label", { ...groupMarks(group), "--x": x, "--row": row, "--cards": length }, play.meldLabel(group));

  const props = {
    role: "toolbar",
    "aria-label": say.yourHand,
    "aria-description": say.howToMove,
    "data-scrolls": "card",
    "data-labelled": Boolean(play.meldLabel),
    "--rows": rows,
    "--span": span,
    onscroll: repaint,
  };
  const cards = stretches.map(({ slots, x, row }) => slots.map((slot, index) => cardButton(slot, x + index, row)));
  return h("div.hand", props, cards, stretches.map(label));
}

const groupMarks = (/** @type {Group | undefined} */ group) => ({
  "data-group": group && `${group.number % GROUP_COLOURS}`,
  "data-waits": group && !group.counts,
});

/** @type {(event: PointerEvent, place: Place, key: string) => void} */
function drag(event, place, key) {
  const { hand } = place;
  followPress(event, {
    onMoved: (index) => hand.move(key, index),
    onDropped(target) {
      // Before the draw, a click on the pile would take a card from it.
      const reason = whyNot(place, "after_draw");
      if (reason) return explain(place, reason);
      if (!hand.isSelected(key)) {
        hand.select();
        hand.toggle(key);
      }
      target.click();
    },
  });
}

/**
 * The arrows, Home and End move the focus, or with Shift the card.
 * @type {(event: KeyboardEvent, hand: Hand, slot: Slot) => void}
 */
function pressKey(event, hand, slot) {
  const { length } = hand.slots;
  const wanted = { Home: 0, End: length - 1 }[event.key] ?? hand.slots.indexOf(slot) + ARROWS[event.key];
  if (Number.isNaN(wanted) || event.altKey) return;
  event.preventDefault();
  const place = (wanted + length) % length;
  const neighbour = document.querySelectorAll(".held")[place];
  if (event.shiftKey) hand.move(slot.key, place);
  else if (neighbour instanceof HTMLElement) neighbour.focus();
}
