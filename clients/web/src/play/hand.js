// The cards in the player's hand: their order, their melds, and which are selected.

import { sorted } from "../cards/cards.js";
import { recall, remember } from "../net/storage.js";
import { announce, complain, repaint } from "../ui/shell.js";
import { variantOf } from "../variants/registry.js";
import { analysisOf } from "./analyses.js";
import * as say from "./hand.en.json";

/** @import { Seated } from "./turn.js" */
/** @typedef {{ number: number, meld: Api.HandMeld, counts: boolean }} Group */
/** @typedef {{ key: string, card: string, group?: Group }} Slot The key tells twins apart. */
/** @typedef {{ game: string, round: number, keys: string[], isInUse: boolean }} Arrangement The player's own order. */

const ARRANGEMENTS_KEPT = 20;
const BY_HAND = "hand";

/** @type {() => Arrangement[]} */
const arrangements = () => recall("arrangements") ?? [];

export class Hand {
  /**
   * The cards from left to right.
   * @type {Slot[]}
   */
  slots = [];
  /** @type {string[]} */
  #selected = [];
  /** @type {Group[]} */
  #groups = [];
  #sorts = ["suit"];
  #preference = "order";
  #deal = { game: "", round: 0 };

  /** "suit", "rank", "melds", or "hand" for the player's own arrangement. */
  get order() {
    if (this.#arrangement?.isInUse) return BY_HAND;
    const chosen = recall(this.#preference);
    return this.#sorts.includes(chosen) ? chosen : this.#sorts[0];
  }

  /** The cards are in the order of tapping, which can place a joker in a run. */
  get selection() {
    return this.#selected.map(cardOf);
  }

  /** @param {string} key */
  isSelected(key) {
    return this.#selected.includes(key);
  }

  /**
   * Selects only this card, or none.
   * @param {string} [card]
   */
  select(card) {
    this.#selected = card ? [`${card}-1`] : [];
  }

  /** @param {string[]} cards */
  deselect(cards) {
    this.#selected = this.#selected.filter((key) => !cards.includes(cardOf(key)));
  }

  /** @param {string} key */
  toggle(key) {
    this.#selected = this.isSelected(key) ? this.#selected.filter((each) => each !== key) : [...this.#selected, key];
    complain("");
  }

  /**
   * Returns the selection, which is about to be played. When one of two equal cards leaves the hand, the key that
   * vanishes is the higher one. So the selected card is given that key, and its twin keeps its place.
   */
  offer() {
    const arrangement = this.#arrangement;
    if (!arrangement?.isInUse) return this.selection;
    const keys = this.slots.map(({ key }) => key);
    const stayingFirst = [...keys.filter((key) => !this.isSelected(key)), ...this.#selected];
    const renamed = keysOf(stayingFirst.map(cardOf));
    const rename = (/** @type {string} */ key) => renamed[stayingFirst.indexOf(key)] ?? key;
    this.#keep([...new Set([...arrangement.keys, ...keys])].map(rename), true);
    this.#selected = this.#selected.map(rename);
    return this.selection;
  }

  /** The player's own arrangement stays among the orders, so a slip of the finger does not lose it. */
  nextOrder() {
    const arrangement = this.#arrangement;
    const orders = arrangement ? [...this.#sorts, BY_HAND] : this.#sorts;
    const next = orders[(orders.indexOf(this.order) + 1) % orders.length];
    if (arrangement) this.#keep(arrangement.keys, next === BY_HAND);
    if (next !== BY_HAND) remember(this.#preference, next);
    announce(say.sorted({ order: next }));
    repaint();
  }

  /**
   * @param {string} key
   * @param {number} place
   */
  move(key, place) {
    const keys = this.slots.map((slot) => slot.key).filter((other) => other !== key);
    keys.splice(place, 0, key);
    this.#keep(keys, true);
    announce(say.moved({ place: place + 1, count: keys.length }));
    repaint();
  }

  /**
   * Orders the cards and marks their melds. If melds go on the table, that is a hint, so only Sort by melds does it.
   * @param {Seated} game
   * @param {string[]} cards
   */
  arrange(game, cards) {
    const variant = variantOf(game);
    const { holdsMelds } = variant.table;
    if (this.#deal.round !== game.round.number) [this.#selected, this.#groups] = [[], []];
    this.#deal = { game: game.id, round: game.round.number };
    this.#preference = holdsMelds ? "order-of-held-melds" : "order";
    const { orders = ["suit", "rank"], sort = sorted } = variant.cards;
    this.#sorts = holdsMelds ? ["melds", ...orders] : [...orders, ...(game.settings.hints ? ["melds"] : [])];
    const { order } = this;
    const isGrouped = holdsMelds || order === "melds";
    const analysis = isGrouped && analysisOf(game, cards);
    // Until the new analysis arrives, the old one keeps most cards where they were.
    if (analysis) this.#groups = groupsOf(analysis, variant.cards.meldsToMark(analysis));
    const keys = keysOf(sort(cards, orders.includes(order) ? order : orders[0]));
    const kept = order === BY_HAND ? (this.#arrangement?.keys ?? []) : [];
    const inOrder = [...new Set([...kept.filter((key) => keys.includes(key)), ...keys])];
    this.slots = inOrder.map((key) => ({ key, card: cardOf(key) }));
    const melded = isGrouped ? this.#groups.flatMap((group) => mark(this.slots, group)) : [];
    if (order === "melds") this.slots = [...new Set([...melded, ...this.slots])];
    this.#selected = this.#selected.filter((key) => keys.includes(key));
  }

  get #arrangement() {
    return arrangements().find(({ game, round }) => game === this.#deal.game && round === this.#deal.round);
  }

  /** @type {(keys: string[], isInUse: boolean) => void} */
  #keep = (keys, isInUse) => {
    const others = arrangements().filter(({ game }) => game !== this.#deal.game);
    remember("arrangements", [...others, { ...this.#deal, keys, isInUse }].slice(-ARRANGEMENTS_KEPT));
  };
}

const cardOf = (/** @type {string} */ key) => key.split("-")[0];

/** Numbers equal cards, as in "KH-1" and "KH-2". */
const keysOf = (/** @type {string[]} */ cards) =>
  cards.map((card, place) => `${card}-${cards.slice(0, place + 1).filter((other) => other === card).length}`);

/** @type {(analysis: Api.Analysis, shown: Api.HandMeld[]) => Group[]} */
function groupsOf({ melds }, shown) {
  const counting = melds.map(({ cards }) => `${cards}`);
  return shown.map((meld, number) => ({ number, meld, counts: counting.includes(`${meld.cards}`) }));
}

/**
 * Gives the group to the slots that hold its cards, and returns them in the meld's order. Of twins, it takes those
 * that already lie together.
 * @type {(slots: Slot[], group: Group) => Slot[]}
 */
function mark(slots, group) {
  const { cards } = group.meld;
  const gist = (/** @type {string[]} */ some) => `${[...some].sort()}`;
  const stretches = slots.map((_, start) => slots.slice(start, start + cards.length).filter((slot) => !slot.group));
  const together = stretches.find((stretch) => gist(stretch.map(({ card }) => card)) === gist(cards));
  return cards.flatMap((card) => {
    const slot = (together ?? slots).find((each) => each.card === card && !each.group);
    return slot ? Object.assign(slot, { group }) : [];
  });
}
