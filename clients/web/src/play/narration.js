// Puts events and actions into words. A variant adds the words for its own.

import { rankPlural, without } from "../cards/cards.js";
import { roundHeadline } from "../results/endings.js";
import { about, cardWord, cardWords, listed, nameOf } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./narration.en.json";

/** @import { Content } from "../ui/dom.js" */

/**
 * Returns the words for cards that were played on a meld, and for that meld as it was before, such as "Bo’s 5♥–7♥".
 * @param {Api.AnyGameEvent} event @param {boolean} you @param {Api.Game} game
 */
function onMeld({ meld, seat, card = "", cards }, you, game) {
  const { owner, kind, cards: after } = /** @type {Api.Meld} */ (meld);
  const before = without(after, cards ?? []);
  return {
    you,
    played: cardWords(cards ?? [card]),
    whose: owner === game.you?.seat ? "yours" : owner === seat ? "own" : "other",
    name: nameOf(game, owner),
    kind,
    ranks: kind === "set" && rankPlural(variantOf(game).cards.rankOfSet(before)),
    low: cardWord(before[0]),
    high: cardWord(before[before.length - 1]),
  };
}

/**
 * What a seat did, as it follows the subject of a sentence. `you` says that the subject is the viewer.
 * @type {Record<string, (event: Api.AnyGameEvent, you: boolean, game: Api.Game) => Content>}
 */
const DEEDS = {
  drew_stock: ({ card, cards }, you) =>
    card ? say.drewCard({ you, card: cardWords(cards ?? [card]) }) : say.drew({ you }),
  drew_discard: ({ card = "", cards = [card] }, you) => say.took({ you, cards: cardWords(cards) }),
  put_back: ({ card = "" }, you) => say.putBack({ you, card: cardWord(card) }),
  melded: ({ cards = [] }, you) => say.melded({ you, cards: cardWords(cards) }),
  laid_off: (event, you, game) => say.laidOff(onMeld(event, you, game)),
  joker_swapped: (event, you, game) => say.swapped(onMeld(event, you, game)),
  discarded: ({ card = "" }, you) => say.discarded({ you, card: cardWord(card) }),
  passed: (_, you) => say.passed({ you }),
  turn_timed_out: (_, you) => say.timedOut({ you }),
  player_left: (_, you) => say.left({ you }),
  player_returned: (_, you) => say.returned({ you }),
  host_changed: (_, you) => say.becameHost({ you }),
  decided: ({ choice = "" }, you) => say.decided({ you, choice }),
};

/** @type {Record<string, (event: Api.AnyGameEvent, game: Api.Game) => Content>} */
const HAPPENINGS = {
  player_joined({ player_id: id }, game) {
    const seat = game.seats.findIndex((each) => each.player_id === id);
    return say.joined({ name: nameOf(game, seat) });
  },
  round_started: ({ dealer, round_number: number }, game) => say.dealt({ ...about(game, dealer), number }),
  stock_rebuilt: () => say.stockRebuilt,
  round_ended: ({ round_result: result }, game) => result && say.roundEnded({ headline: roundHeadline(game, result) }),
  game_ended: () => say.gameEnded,
  rematch_created: () => say.rematch,
};

const COMINGS_AND_GOINGS = ["player_left", "player_returned"];

/**
 * Whether the computer did this for a player who had left. The game's seats are as they were after the last event.
 * @type {(game: Api.Game, events: Api.AnyGameEvent[], event: Api.AnyGameEvent) => boolean}
 */
function isStandIn(game, events, { seq, seat = -1 }) {
  const next = events.find((each) => each.seq >= seq && each.seat === seat && COMINGS_AND_GOINGS.includes(each.type));
  return next ? next.seq > seq && next.type === "player_returned" : Boolean(game.seats[seat]?.has_left);
}

/**
 * Returns one sentence for each series of events by one player. An event of an unknown type is skipped.
 * @param {Api.Game} game
 * @param {Api.AnyGameEvent[]} events
 * @returns {{ seq: number, content: Content }[]}
 */
export function stories(game, events) {
  /** @type {{ seq: number, seat?: number, standIn?: boolean, deeds: Content[] }[]} */
  const told = [];
  for (const event of events) {
    const { seq, seat, type } = event;
    const last = told[told.length - 1];
    if (HAPPENINGS[type]) told.push({ seq, deeds: [HAPPENINGS[type](event, game)] });
    const words = variantOf(game).words.events?.[type] ?? DEEDS[type];
    if (!words || seat === undefined) continue;
    const standIn = isStandIn(game, events, event);
    const deed = /** @type {typeof DEEDS[string]} */ (words)(event, about(game, seat).you && !standIn, game);
    if (last?.seat === seat && last.standIn === standIn) last.deeds.push(deed);
    else told.push({ seq, seat, standIn, deeds: [deed] });
  }
  return told.map(({ seq, seat, standIn = false, deeds }) => ({
    seq,
    content: seat === undefined ? deeds : say.story({ ...about(game, seat), standIn, deeds }),
  }));
}

/** @type {Record<string, (action: Api.AnyMoveAction) => Content>} */
const ADVICE = {
  draw_stock: () => say.advice.drawStock,
  draw_discard: ({ count = 1 }) => say.advice.drawDiscard({ count }),
  put_back: () => say.advice.putBack,
  meld: ({ cards = [] }) => say.advice.meld({ cards: cardWords(cards) }),
  lay_off: ({ cards = [] }) => say.advice.layOff({ cards: cardWords(cards) }),
  swap_joker: ({ card = "" }) => say.advice.swapJoker({ card: cardWord(card) }),
  discard: ({ card = "" }) => say.advice.discard({ card: cardWord(card) }),
  pass: () => say.advice.pass,
};

/**
 * Words actions as things to do, such as "draw from the stock". One that has no words is told by its type.
 * @type {(game: { variant: string }, actions: Api.AnyMoveAction[]) => Content}
 */
export function advice(game, actions) {
  const words = { ...ADVICE, ...variantOf(game).words.actions };
  return listed(actions.map((action) => words[action.type]?.(action) ?? action.type));
}
