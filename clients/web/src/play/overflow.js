// The parts of the table that can scroll: a sign of what is out of view, and bringing into view what matters now.
// Such a part has `data-scrolls`, with the word for one of its buttons. A button with `data-reveal` is scrolled to.
// A part with `data-shrinks` gets `data-corners` while it would otherwise have to scroll.

import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import * as say from "./felt.en.json";

/** A card counts as in view if this much of its top shows, which holds its corner. */
const CORNER_PX = 32;
const SLACK_PX = 6;

export class Overflow {
  /** @type {Record<string, { above: number, below: number, fitting: number }>} */
  #hidden = {};
  /** @type {Map<Element, string>} */
  #revealed = new Map();
  #shrunkFor = "";

  /**
   * A tap shows the next screenful, and after the last the first.
   * @param {keyof typeof say.more} noun
   */
  sign(noun, isNarrow = false) {
    const { above = 0, below = 0, fitting = 0 } = this.#hidden[noun] ?? {};
    if (!above && !below) return null;
    const onclick = () => {
      const part = document.querySelector(`[data-scrolls="${noun}"]`);
      const next = part && outOfView(part).below.sort((one, other) => topOf(one) - topOf(other))[0];
      part?.scrollTo({ top: next ? part.scrollTop + topOf(next) - topOf(part) : 0 });
    };
    const arrows = h("span", { "aria-hidden": true }, above > 0 && "▲ ", below > 0 && "▼ ");
    const more = say.more[noun]({ count: above + below });
    const text = fitting ? `${more}, ${say.fitting({ count: fitting })}` : more;
    const props = { onclick, "aria-label": text, "data-repeats": true, "data-lit": fitting > 0 };
    return h("button.more", props, arrows, isNarrow ? above + below : text);
  }

  painted() {
    const before = JSON.stringify(this.#hidden);
    const parts = [...document.querySelectorAll("[data-scrolls]")];
    this.#shrink();
    this.#reveal();
    this.#hidden = Object.fromEntries(parts.map((part) => [part.getAttribute("data-scrolls"), hiddenIn(part)]));
    if (JSON.stringify(this.#hidden) !== before) repaint();
  }

  #shrink() {
    const part = document.querySelector("[data-shrinks]");
    const felt = part?.closest(".felt");
    const content = `${felt?.clientWidth}x${felt?.clientHeight} ${felt?.querySelectorAll(".card").length}`;
    if (!part || this.#shrunkFor === content) return;
    this.#shrunkFor = content;
    part.toggleAttribute("data-corners", false);
    part.toggleAttribute("data-corners", part.scrollHeight > part.clientHeight);
  }

  /** Each is scrolled to once for each reason and each size of its part, so that the player can scroll away again. */
  #reveal() {
    const reason = (/** @type {Element} */ each) => {
      const part = each.closest("[data-scrolls]");
      return `${each.getAttribute("data-reveal")} ${part?.clientWidth}x${part?.clientHeight} ${part?.scrollHeight}`;
    };
    const wanted = new Map([...document.querySelectorAll("[data-reveal]")].map((each) => [each, reason(each)]));
    const isFitting = (/** @type {Element} */ each) => Number(each.matches("[data-fits]"));
    const fresh = [...wanted.keys()].filter((each) => this.#revealed.get(each) !== wanted.get(each));
    // The last to be scrolled to wins.
    for (const each of fresh.sort((one, other) => isFitting(one) - isFitting(other))) {
      each.scrollIntoView({ block: "nearest" });
    }
    this.#revealed = wanted;
  }
}

const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;

/** @param {Element} part */
function outOfView(part) {
  const frame = part.getBoundingClientRect();
  const buttons = part.scrollHeight > part.clientHeight ? [...part.querySelectorAll("button:not([data-dragged])")] : [];
  return {
    above: buttons.filter((each) => topOf(each) < frame.top - SLACK_PX),
    below: buttons.filter((each) => topOf(each) + CORNER_PX > frame.bottom + SLACK_PX),
  };
}

/** @param {Element} part */
function hiddenIn(part) {
  const { above, below } = outOfView(part);
  const fitting = [...above, ...below].filter((each) => each.matches("[data-fits]"));
  return { above: above.length, below: below.length, fitting: fitting.length };
}
