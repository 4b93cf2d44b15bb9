// What the buttons at the table do.

import { cardRow } from "../cards/card-face.js";
import { h } from "../ui/dom.js";
import { announce, closeSheet, complain, openSheet } from "../ui/shell.js";
import { isLegal } from "./analyses.js";
import * as say from "./controls.en.json";
import { endsTurn, setUpHint } from "./hints.js";
import { maySwap, waysToMeld, waysToPlayOn } from "./laying.js";
import { advice } from "./narration.js";

/** @import { Hand } from "./hand.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Way } from "./laying.js" */
/** @typedef {import("rummy-client").Staging & Way} Outcome */
/**
 * The types of the actions that need no more than these fields.
 * @template Fields
 * @typedef {{ [A in Api.MoveAction as A["type"]]: Fields & { type: A["type"] } extends A ? A["type"] : never }[Api.MoveAction["type"]]} ActionOf
 */

const SHORTEST_MELD = 3;

export class Controls {
  #turn;
  #hand;
  /** @type {import("./hints.js").Hint & { position: string } | null} */
  #hint = null;

  /**
   * @param {Turn} turn
   * @param {Hand} hand
   */
  constructor(turn, hand) {
    this.#turn = turn;
    this.#hand = hand;
  }

  /** The hint lasts until the round or the hand changes. */
  get hint() {
    return this.#hint?.position === this.#turn.position ? this.#hint : null;
  }

  /**
   * Whether the hint is for this action, with nothing to do first.
   * @param {Api.MoveAction["type"]} type
   */
  suggests(type) {
    return this.hint?.needsUndo === false && this.hint.actions.at(-1)?.type === type;
  }

  /**
   * Sends an action that needs no card of the hand, such as a draw. The whole table sees it, so it is sent at once.
   * @param {ActionOf<{}>} type
   */
  sendAlone(type) {
    this.#act(async () => {
      await this.#turn.staged.replace();
      await this.#turn.send({ type });
    });
  }

  /**
   * Stages a draw from an open pile, since one of its cards must be played in the same move.
   * @param {number} count
   */
  dig(count) {
    this.#act(() => this.#turn.staged.replace([{ type: "draw_discard", count }]));
  }

  meld() {
    const cards = this.#hand.offer();
    if (cards.length >= SHORTEST_MELD) return this.#stageOneOf(waysToMeld(this.#turn, cards));
    const mayBeForMeld = cards.length > 0 && this.#turn.melds.length > 0;
    complain(mayBeForMeld ? say.tooFewForNewMeld : say.selectMeld);
  }

  /** Whether to light Meld up. */
  get makesMeld() {
    const cards = this.#hand.selection;
    return cards.length >= SHORTEST_MELD && this.#isAnyLegal(waysToMeld(this.#turn, cards).slice(0, 1));
  }

  /** @param {Api.Meld} meld */
  playOn(meld) {
    const cards = this.#hand.offer();
    if (!cards.length) return complain(say.selectLayOff);
    this.#stageOneOf(waysToPlayOn(this.#turn, meld, cards));
  }

  /**
   * Whether to light the meld up. The server is asked only about likely melds, so a joker lights none.
   * @param {Api.Meld} meld
   */
  fits(meld) {
    const cards = this.#hand.selection;
    const isLikely = maySwap(this.#turn, meld, cards) || cards.some((card) => meld.accepts.includes(card));
    return isLikely && this.#isAnyLegal(waysToPlayOn(this.#turn, meld, cards));
  }

  /**
   * Ends the turn by putting the selected card down.
   * @param {ActionOf<{ card: string }>} type
   * @param {string} complaint What to say unless exactly one card is selected.
   */
  putDown(type, complaint) {
    const cards = this.#hand.selection;
    if (cards.length !== 1) return complain(complaint);
    this.send({ type, card: cards[0] });
  }

  /**
   * Ends the turn with this action, whatever is selected.
   * @param {Api.MoveAction} action
   */
  send(action) {
    this.#hand.offer();
    this.#act(() => this.#turn.send(action));
  }

  layDown() {
    this.#act(() => this.#turn.send());
  }

  undo() {
    this.#act(async () => {
      await this.#turn.undo();
      announce(say.undone);
    });
  }

  /** Sets the suggestion up, but leaves the playing to the player. */
  askForHint() {
    this.#turn.run(async () => {
      const { position } = this.#turn;
      const hint = await setUpHint(this.#turn);
      if (!hint.needsUndo) this.#hand.select(hint.actions.find(endsTurn(this.#turn))?.card);
      this.#hint = { ...hint, position };
    });
  }

  /** @param {Way[]} ways */
  #isAnyLegal(ways) {
    const turn = this.#turn;
    return turn.hasDrawn && !turn.isBusy && ways.some(({ actions }) => isLegal(turn, actions));
  }

  /** @param {Way[]} ways */
  #stageOneOf(ways) {
    const { staged } = this.#turn;
    const selection = this.#hand.selection;
    this.#turn.run(async () => {
      const tried = await Promise.all(ways.map(async (way) => ({ ...way, ...(await staged.check(way.actions)) })));
      const legal = tried.filter(({ preview }) => preview.valid);
      const tables = legal.map(({ preview }) => JSON.stringify(preview.melds));
      const distinct = legal.filter((_, index) => tables.indexOf(tables[index]) === index);
      // Staging an illegal way throws its refusal.
      if (distinct.length < 2) return this.#stage(distinct[0] ?? tried[0], selection);
      const choices = distinct.map((outcome) => this.#choice(outcome));
      openSheet(say.whichWay, () => h("div.stack", choices));
    });
  }

  /** @param {Outcome} outcome */
  #choice(outcome) {
    const { type, meld_id: id, end } = outcome.step;
    const { melds } = outcome.preview;
    const meld = melds.find((each) => each.id === id) ?? melds[melds.length - 1];
    const label =
      type === "meld" ? say.asMeld({ kind: meld.kind, points: meld.points }) : say.layOff({ end: end ?? "" });
    const onclick = () => {
      closeSheet();
      this.#stage(outcome, this.#hand.selection);
    };
    const text = h("span", type === "swap_joker" ? say.swap : label);
    return h("button.choice", { onclick }, text, cardRow(meld.cards));
  }

  /**
   * @param {Outcome} outcome
   * @param {string[]} selection
   */
  async #stage({ step, ...staging }, selection) {
    await this.#turn.keep(staging);
    this.#settle(selection);
    announce(say.staged({ advice: advice(this.#turn.game, [step]) }));
  }

  /** @param {() => Promise<unknown>} action */
  #act(action) {
    const { selection } = this.#hand;
    this.#turn.run(async () => {
      await action();
      this.#settle(selection);
    });
  }

  /**
   * Lets go of the cards that were selected for an action, but keeps those that were selected while it was on its way.
   * @param {string[]} selection
   */
  #settle(selection) {
    this.#hand.deselect(selection);
    this.#hint = null;
  }
}
