// Flies cards across the screen, from where they are now to where the next paint puts them.

import { cardBack, cardFace } from "../cards/card-face.js";
import { cardName } from "../cards/cards.js";
import { h, patch } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";

/**
 * A place is a selector. The trip begins or ends at the card's own face, if the place shows it.
 * @typedef {{ card?: string, from: string, to: string }} Trip Without a card, a back flies.
 * A card whose two places are the same lies there until the others have landed.
 */
/** @typedef {{ x: number, y: number, width: number }} Spot The middle of a card, and its size. */

export const STOCK = "[data-stock]";
const LONGEST_FLIGHT_MS = 400;
const STAGGER_MS = 70;
/** The cards land within this share of the time, and lie still for the rest. */
const IN_THE_AIR = 0.85;

const layer = document.createElement("div");
/** @type {Element[]} */
let awaited = [];
let frame = 0;

/** Takes the flying cards away, and shows those that they stood for. */
export function landAll() {
  cancelAnimationFrame(frame);
  for (const face of awaited) setAwaited(face, false);
  awaited = [];
  layer.remove();
}

/** The card that it will lie on is whole meanwhile. @param {Element | null} face @param {boolean} isAwaited */
function setAwaited(face, isAwaited) {
  face?.toggleAttribute("data-awaited", isAwaited);
  face?.previousElementSibling?.toggleAttribute("data-uncovered", isAwaited);
}

/** Call this after the change that moves the cards, and before its paint. @param {Trip[]} trips @param {number} ms */
export function fly(trips, ms) {
  landAll();
  const size = document.querySelector(STOCK)?.getBoundingClientRect().width;
  if (!size || !trips.length || !ms) return;
  const starts = locate(trips, "from").map((source) => source && spotOf(source, size));
  const melds = [...document.querySelectorAll(".meld")].map((meld) => ({ meld, start: meld.getBoundingClientRect() }));
  repaint();
  queueMicrotask(() => {
    for (const { meld, start } of melds) slide(meld, start, ms / 3);
    takeOff(trips, starts, size, ms * IN_THE_AIR);
  });
}

/** A meld that makes room for more cards slides aside. @type {(meld: Element, start: DOMRect, ms: number) => void} */
function slide(meld, start, ms) {
  const end = meld.getBoundingClientRect();
  const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
  if (start.x !== end.x || start.y !== end.y) meld.animate({ transform }, { duration: ms, easing: "ease-out" });
}

/** @type {(trips: Trip[], starts: (Spot | null)[], size: number, ms: number) => void} */
function takeOff(trips, starts, size, ms) {
  landAll();
  const targets = locate(trips, "to");
  const cards = trips.map(({ card }) => h("div.flight", card && cardFace(card), cardBack()));
  patch(layer, h("div.flights", { "aria-hidden": true, "--card": `${size}px` }, cards));
  document.body.append(layer);
  const elements = /** @type {NodeListOf<HTMLElement>} */ (layer.querySelectorAll(".flight"));
  awaited = targets.flatMap((target, index) => (target && shows(target, trips[index].card) ? target : []));
  for (const face of awaited) {
    setAwaited(face, true);
    if (face.closest("[data-scrolls]")) face.scrollIntoView({ block: "nearest" });
  }
  const flightMs = Math.min(LONGEST_FLIGHT_MS, trips.length > 1 ? ms * 0.75 : ms);
  const staggerMs = Math.min(STAGGER_MS, (ms - flightMs) / trips.length);
  const began = performance.now();

  const draw = () => {
    const elapsed = performance.now() - began;
    if (elapsed >= flightMs + staggerMs * (trips.length - 1)) return landAll();
    // The ends are measured for each frame, since a hand may be regrouped while a card is on its way to it.
    const ends = targets.map((target) => target?.isConnected && spotOf(target, size));
    trips.forEach(({ card, from, to }, index) => {
      const [start, end, element] = [starts[index], ends[index], elements[index]];
      const progress = from === to ? 0 : Math.max(0, Math.min(1, (elapsed - index * staggerMs) / flightMs));
      element.hidden = !start || progress === 1 || (!end && from !== to) || (from === STOCK && progress === 0);
      if (progress === 1) setAwaited(targets[index], false);
      if (start) move(element, start, end || start, progress, size, Boolean(card) && from === STOCK);
      element.toggleAttribute("data-face-down", !card || (from === STOCK && progress < 0.5));
    });
    frame = requestAnimationFrame(draw);
  };
  draw();
}

/**
 * A card is lifted on its way, so that it can be read even between two small places.
 * @type {(element: HTMLElement, start: Spot, end: Spot, progress: number, size: number, turnsOver: boolean) => void}
 */
function move(element, start, end, progress, size, turnsOver) {
  const eased = (1 - Math.cos(progress * Math.PI)) / 2;
  const lift = Math.sin(progress * Math.PI);
  const along = (/** @type {keyof Spot} */ key) => start[key] + (end[key] - start[key]) * eased;
  const lifted = Math.min(size * 1.1, Math.max(start.width, end.width) * 1.6);
  const width = along("width") + lift * Math.max(0, lifted - along("width"));
  const scale = width / size;
  const edgeOn = turnsOver ? Math.min(1, Math.abs(progress - 0.5) * 5) : 1;
  const tilt = lift * (end.x < start.x ? -7 : 7);
  element.style.transform = `translate(${along("x")}px, ${along("y")}px) rotate(${tilt}deg) scale(${scale * edgeOn}, ${scale})`;
}

/**
 * Finds one end of each trip. Twins get a face each.
 * @type {(trips: Trip[], end: "from" | "to") => (Element | null)[]}
 */
function locate(trips, end) {
  const taken = new Set();
  return trips.map(({ card, [end]: selector }) => {
    const place = document.querySelector(selector);
    const faces = place ? [place, ...place.querySelectorAll(".card")] : [];
    const face = faces.findLast((each) => !taken.has(each) && shows(each, card));
    taken.add(face);
    return face ?? place;
  });
}

/** @type {(element: Element, card: string | undefined) => boolean} */
const shows = (element, card) => card !== undefined && element.getAttribute("aria-label") === cardName(card);

/** At a place that is no card, such as a seat, a card is small. @type {(element: Element, size: number) => Spot} */
function spotOf(element, size) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: element.matches(".card") ? width : size * 0.4 };
}
