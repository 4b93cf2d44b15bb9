// A Place holds all that the views of a round need. The variants build their controls from the parts below.

import { h } from "../ui/dom.js";
import { complain } from "../ui/shell.js";
import * as say from "./dock.en.json";

/** @import { Content } from "../ui/dom.js" */
/**
 * @typedef {object} Place
 * @property {import("./turn.js").Seated} game With short names.
 * @property {import("../variants/variant.js").Variant} variant
 * @property {(cards: string[]) => Api.Analysis | undefined} analyse Returns nothing until the server has answered.
 * @property {import("rummy-client").Table} table
 * @property {import("./turn.js").Turn} turn
 * @property {import("./hand.js").Hand} hand
 * @property {import("./controls.js").Controls} controls
 * @property {import("./overflow.js").Overflow} overflow
 */

export const yourTurn = (/** @type {Content} */ text) => [h("b", say.yourTurn), " ", text];

/** @type {(text: Content, isReached: boolean, filled?: number) => Content} */
export const meter = (text, isReached, filled) =>
  h("span.meter", { "data-reached": isReached, "data-bar": filled !== undefined, "--filled": filled }, " ", text);

/** @typedef {"draw_stock" | "draw_discard" | "after_draw" | "on_turn"} Step A draw, or when another control works. */

/**
 * Says why the player cannot take this step now, or returns nothing if they can.
 * @type {(place: Place, step: Step) => string | undefined}
 */
export function whyNot(place, step) {
  const { game, turn, variant } = place;
  if (turn.isBusy) return say.stillWaiting;
  if (!turn.isMine) return variant.table.whySittingOut?.(game.seats[game.you.seat]) || say.notYourTurn;
  if (step === "on_turn") return undefined;
  if (step === "after_draw") {
    if (turn.hasDrawn) return undefined;
    return turn.allows("draw_stock") ? say.drawFirst : variant.play.whyNoDraw(place);
  }
  if (turn.dug.length) return say.undoDigFirst;
  if (turn.hasDrawn) return say.haveDrawn;
  return turn.allows(step) ? undefined : variant.play.whyNoDraw(place);
}

/** A reason that lasts only while the server is asked goes with its answer. */
export const explain = (/** @type {Place} */ { turn }, /** @type {string} */ reason) =>
  complain(reason, { untilAnswered: turn.isBusy });

/**
 * Returns the props of a button at the table. While there is a `reason` why it cannot act, a tap tells that.
 * @type {(place: Place, reason: string | false | undefined, action: () => void) => import("../ui/dom.js").Props}
 */
export const tapProps = (place, reason, action) => ({
  "aria-disabled": Boolean(reason),
  onclick: () => (reason ? explain(place, reason) : action()),
});

/**
 * Returns a button for the bottom row. One that `isReady` is the likely next step, and is lit.
 * @param {Place} place
 * @param {string} label
 * @param {() => void} action
 * @param {{ when?: Step, unless?: string | false, isReady?: boolean, isTool?: boolean }} [options]
 */
export function control(place, label, action, { when = "on_turn", unless, isReady = false, isTool = false } = {}) {
  const reason = whyNot(place, when) ?? unless;
  const props = { ...tapProps(place, reason, action), "data-ready": !reason && isReady };
  return h(isTool ? "button.tool" : "button.main", props, label);
}

/** Returns the one selected card, once the player may put it down. */
export const cardToPutDown = (/** @type {Place} */ { turn, hand }) =>
  turn.hasDrawn && hand.selection.length === 1 ? hand.selection[0] : undefined;

/**
 * Says what to do after the draw, in a game whose melds go on the table.
 * @param {Place} place
 */
export function layingInstruction({ game, turn }) {
  const { preview } = turn;
  if (preview?.goes_out) return h("b", say.lastCard);
  if (preview?.jokers_owed) return say.playJoker;
  if (turn.hasLaid) return preview?.complete ? say.playMore : say.meldMore;
  const canLayOff = game.seats[game.you.seat].opened && turn.melds.length > 0;
  return canLayOff ? say.selectToLayOff : say.selectToMeld;
}

/** @param {Place} place */
export function undoButton(place) {
  const unless = !place.turn.actions.length && say.nothingToUndo;
  return control(place, say.undo, () => place.controls.undo(), { unless, isTool: true });
}

/** @param {Place} place */
export function meldButton(place) {
  const { controls } = place;
  return control(place, say.meld, () => controls.meld(), { when: "after_draw", isReady: controls.makesMeld });
}
