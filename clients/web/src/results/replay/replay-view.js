// Steps through a finished round a turn at a time, with every hand shown.

import { cardFace } from "../../cards/card-face.js";
import { sorted, without } from "../../cards/cards.js";
import { judgement, reviewOf } from "../../coach/review.js";
import { stories } from "../../play/narration.js";
import { h } from "../../ui/dom.js";
import { repaint } from "../../ui/shell.js";
import { avatar, button } from "../../ui/widgets.js";
import { cardWords } from "../../ui/words.js";
import { variantOf } from "../../variants/registry.js";
import { roundHeadline } from "../endings.js";
import { holderOf, seatedAsThen } from "../stand-ins.js";
import * as say from "./replay.en.json";
import { stepsOf } from "./steps.js";

/** @import { Step } from "./steps.js" */
/** @typedef {(place: number, isSlid?: boolean) => void} GoTo */

/**
 * Returns a view that remembers which turn it shows.
 * @param {Api.Game} game
 * @param {Api.RoundReplay} replay
 * @param {number} [seq] An event of the turn to begin at.
 */
export function replayView(game, replay, seq) {
  const steps = stepsOf(variantOf(game), replay);
  const last = steps.length - 1;
  const { result } = replay;
  // In most endings the last turn already says who won.
  const ending = result.winner === steps[last].events.at(-1)?.seat ? say.roundOver : roundHeadline(game, result);
  let place = Math.max(
    0,
    steps.findIndex((step) => holds(step, seq)),
  );
  let jumps = 0;
  /** @type {GoTo} */
  const goTo = (next, isSlid) => {
    place = next;
    if (!isSlid) jumps++;
    repaint();
    queueMicrotask(() =>
      document
        .querySelector(".replay-table :is(.judgement, [aria-current=true])")
        ?.scrollIntoView({ block: "nearest" }),
    );
  };
  return () => {
    const step = steps[place];
    const later = steps.slice(place + 1).flatMap(({ events }) => events);
    const seated = seatedAsThen(game, result, later);
    const told = stories(seated, step.events).map(({ content }) => [content, " "]);
    return h(
      "div.replay",
      h(
        "div.replay-head",
        stepper(place, last, jumps, goTo),
        h("p", { role: "status" }, told, place === last && h("b", ending, ".")),
      ),
      h(
        "div.replay-table",
        { tabindex: 0, role: "group", "aria-label": say.table },
        h(
          "div.stack",
          reviewOf(game, result)?.map((item) => holds(step, item.seq) && judgement(game, item)),
        ),
        pilesView(game, step, result),
        handsView(seated, steps.slice(0, place + 1), result),
        step.melds.length > 0 && meldsView(step),
      ),
    );
  };
}

/** @type {(step: Step, seq?: number) => boolean} */
const holds = (step, seq) => step.events.some((event) => event.seq === seq);

/**
 * @param {number} place
 * @param {number} last
 * @param {number} jumps A slider that has been touched ignores its `value`, so each jump makes a new slider.
 * @param {GoTo} goTo
 */
function stepper(place, last, jumps, goTo) {
  const stepButton = (/** @type {string} */ label, /** @type {string} */ sign, /** @type {number} */ to) =>
    button(".step", sign, () => goTo(to), { isOff: to < 0 || to > last, "aria-label": label, "data-repeats": true });
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => goTo(target.valueAsNumber, true);
  return h(
    "div.stepper",
    stepButton(say.previous, "‹", place - 1),
    h(
      "label",
      h("small", say.turn({ place, last })),
      h("input", { key: jumps, type: "range", min: 0, max: last, value: place, oninput }),
    ),
    stepButton(say.next, "›", place + 1),
  );
}

/**
 * @param {Api.Game} game
 * @param {Step} step
 * @param {Api.RoundResult} result
 */
function pilesView(game, { stockCount, discards }, result) {
  const { table, history } = variantOf(game);
  const open = table.hasOpenPile ? discards : discards.slice(-1);
  return h(
    "p.replay-piles",
    h("span", say.stock({ count: stockCount })),
    history.pileNote?.(result),
    h("span", say.discards({ count: open.length, cards: cardWords(open) })),
  );
}

/**
 * @param {Api.Game} game
 * @param {Step[]} steps The steps from the deal to the one that is shown.
 * @param {Api.RoundResult} result
 */
function handsView(game, steps, result) {
  const { cards, history } = variantOf(game);
  const [step, before = step] = [...steps].reverse();
  const events = steps.flatMap((each) => each.events);
  const mover = step.events.at(-1)?.seat;
  const handView = (/** @type {string[]} */ hand, /** @type {number} */ seat) =>
    h(
      "li",
      { key: seat, "aria-current": seat === mover },
      h(
        "div.scorer",
        avatar(game.seats[seat]),
        h(
          "span.grow",
          holderOf(game, seat, game.seats[seat].has_left),
          history.seatNote?.(events.filter((event) => event.seat === seat)),
        ),
      ),
      markedRow(sorted(hand, "suit"), without(hand, before.hands[seat]), (card) => cards.isMarkedWild(card, result)),
    );
  return h("ul.replay-hands", { "aria-label": say.hands }, step.hands.map(handView));
}

/** @param {Step} step */
function meldsView({ melds, events }) {
  const laidOn = (/** @type {Api.Meld} */ { id }) =>
    events.filter(({ meld }) => meld?.id === id).flatMap(({ cards, card }) => cards ?? card ?? []);
  return h(
    "section",
    h("h3", say.melds),
    h(
      "div.shown-groups",
      melds.map((meld) => markedRow(meld.cards, laidOn(meld))),
    ),
  );
}

/**
 * @param {string[]} cards
 * @param {string[]} fresh
 * @param {(card: string) => boolean} [isMarkedWild]
 */
function markedRow(cards, fresh, isMarkedWild) {
  const face = (/** @type {string} */ card, /** @type {number} */ index) =>
    cardFace(card, {
      "data-fresh": without(fresh, cards.slice(0, index)).includes(card),
      "data-wild": isMarkedWild?.(card),
    });
  return h("span.card-row", cards.map(face));
}
