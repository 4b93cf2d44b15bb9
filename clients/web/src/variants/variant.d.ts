// What the page asks of a variant. An entry spreads STANDARD, from standard.js, and then adds what is its own.

import type { OptionValue } from "../lobby/rule-words.js";
import type { RefusalWords } from "../net/refusals.js";
import type { Group } from "../play/hand.js";
import type { Place } from "../play/place.js";
import type { Seated } from "../play/turn.js";
import type { Setup } from "../results/deal/shown.js";
import type { Content, Props } from "../ui/dom.js";

export interface Variant {
  /** The name in the API. */
  name: string;
  title: string;
  /** One sentence for the form that makes a table. */
  blurb: string;
  options: Options;
  /** Its name in guides.js. */
  guide: keyof typeof import("./guides.js").GUIDES;
  cards: Cards;
  table: Table;
  play: Play;
  words: Words;
  results: Results;
  history: History;
}

/** Several variants that differ only in their names and defaults share one of these. */
export type Family = Omit<Variant, "name" | "title" | "blurb">;

/** A game with a round in play. */
export type Dealt = Api.Game & { round: Api.Round };

/** A round in play, or the result of one. */
export type AnyRound = Api.Round | Api.RoundResult;

/** How the forms offer the variant's options. lobby/rule-words.js words those that several families have. */
export interface Options {
  labels?: Record<string, string>;
  /** Words for single values of an option. */
  values?: Record<string, Record<string, string>>;
  /** The numbers to list for an option whose range is too wide to list in full. */
  customary?: Record<string, number[]>;
  /** The options that stand beside the endings, and not under House rules. */
  common?: string[];
  /** The options that end a game. */
  endings: string[];
  /** Says in a sentence, without a full stop, how long a game with at least one of those options lasts. */
  length(rules: Api.Rules): string;
  /** The options whose values are told as points. */
  inPoints: string[];
  /** Returns the defaults that depend on the size of the table or on another option. */
  defaultsFor?(seats: number, chosen: Partial<Api.Rules> | Record<string, OptionValue>): Partial<Api.Rules>;
  /** Returns the cards that each player is dealt when `hand_size` is not set. */
  handSize(players: number, rules: Api.Rules): number;
  /** Whether the options go together, where the deal alone does not decide that. */
  arePossible?(rules: Api.Rules): boolean;
  /** Whether a table of this size has partners. */
  hasPartners?(seats: number): boolean;
  /** Returns what to know before sitting down, in place of the points for an opening. */
  summary?(rules: Api.Rules, seats: number): Line[];
  /** How many cards the deal puts face up. */
  cardsTurnedUp: number;
}

/** How to play, told from a table's options. A line that is not a string is left out. */
export type Guide = (rules: Api.Rules) => { aim: string; chapters: Record<string, Line[]> };
export type Line = string | false | undefined;

/** How wild cards and melds are read. The server judges every action, so these only propose. */
export interface Cards {
  /** Whether to tint the card, because its face does not show that it is wild. */
  isMarkedWild(card: string, round: AnyRound): boolean;
  /** The orders that Sort offers beside "melds", the usual one first. By default "suit" and "rank". */
  orders?: string[];
  /** Takes the place of the usual sorting. */
  sort?(cards: string[], order: string): string[];
  /** Returns each way in which the cards might form a new meld. */
  meldActions(cards: string[]): Api.MoveAction[];
  /** Returns each way in which the cards might be laid off on the meld. */
  layOffActions(meld: Api.Meld, cards: string[], rules: Api.Rules): Api.MoveAction[];
  /** Whether the card can be swapped for a wild card of the meld. */
  maySwap(meld: Api.Meld, card: string, rules: Api.Rules): boolean;
  /** Returns the rank that a set is of. */
  rankOfSet(cards: string[]): string;
  /** Returns the fields that `/v1/analysis` needs beside the variant and the cards. */
  analysisFields(game: Seated): object;
  /** Returns the melds of an analysis that are marked in the hand. */
  meldsToMark(analysis: Api.Analysis): Api.HandMeld[];
}

/** What everybody sees of a round, on a phone and on a TV. */
export interface Table {
  /** Melds stay in the hand, so there are none on the table. */
  holdsMelds?: boolean;
  /** Every card of the discard pile is public. */
  hasOpenPile?: boolean;
  /** Stands beside a seat's cards and total. */
  seatNote?(game: Dealt, seat: Api.Seat): Content;
  /** Returns a sentence that tells the player why their seat takes no turns, or nothing while it does. */
  whySittingOut?(seat: Api.Seat): string | false | undefined;
  besidePiles?(round: Api.Round): Content;
  /** Returns the seat that scores a card of a meld, if that is not always the meld's owner. */
  scorerOf?(meld: Api.Meld, place: number): number | undefined;
  /** Sorts the melds into groups, which are named in place of each meld's owner. */
  meldGroups?(game: Dealt, melds: Api.Meld[]): { title: Content; melds: Api.Meld[] }[];
  /** Draws a meld in less room than its cards would take, and names it for a screen reader. */
  stack?: { view(meld: Api.Meld): Content; name(meld: Api.Meld): string };
}

/** How a turn is played on the phone. */
export interface Play {
  /** Says what to do next, on the player's own turn. */
  instruction(place: Place): Content;
  /** Returns the line below the instruction, on every turn. */
  meter(place: Place): Content;
  /** Returns the buttons between Hint and Discard. */
  buttons(place: Place): Content;
  /** Says why one of the two piles cannot be drawn from, on a turn that begins so. */
  whyNoDraw(place: Place): string;
  /** Answers a tap on what `table.besidePiles` shows. */
  besidePilesNote?(round: Api.Round): string;
  /** Returns a button that stands beside the piles. */
  pileButton?(place: Place): Content;
  /** Returns the props of the discard's button while it is somebody else's turn, if a tap then does something. */
  discardOffTurn?(place: Place): Props | undefined;
  /** Taking the discard takes the whole pile, and is staged until its top card has been played. */
  takesWholePile?: boolean;
  /** Cards that are laid off on a staged meld count towards the opening. */
  opensWithLayOffs?: boolean;
  /** Labels a meld that stays in the hand. */
  meldLabel?(group: Group): string;
  /** Takes the place of the top discard. */
  openPile?(place: Place): Content;
  /** Returns the win that discarding this card would pass up. */
  win?(place: Place, card: string): Win | undefined;
  /** Completes a staged meld with what `moves/check` leaves out. `laid` is the meld as it lies on the table. */
  stagedMeld?(game: Seated, staged: Api.Meld, laid?: Api.Meld): Api.Meld;
  /** The actions, beside `discard`, that put a card down and end the turn. */
  endingActions?: string[];
}

/** A sure way to win the round on this turn. */
export interface Win {
  words: Content;
  /** It is missing if the player must still find the card for it. */
  move?: { label: string; action: Api.MoveAction };
}

/** Words for the variant's own values in the API. Each takes the place of a shared one with the same key. */
export interface Words {
  /** By event type: what a seat did, such as "declared". `you` says whether that is the reader, for the verb's form. */
  events?: Record<string, (event: Api.AnyGameEvent, you: boolean) => Content>;
  /** By action type: what to do, such as "drop". */
  actions?: Record<string, (action: Api.AnyMoveAction) => Content>;
  /** By phase: what the TV says that the player on turn has to do. */
  phases?: Record<string, string>;
  /** By the reason for a round's end: a headline that says what its winner did. */
  wins?: Record<string, (winner: { you: boolean; name: Content }) => Content>;
  /** By the code, or the reason, of a refusal that only this game has. */
  refusals?: RefusalWords;
  /** By the reason for a game's end: a sentence. */
  gameEndings?: Record<string, string>;
}

export interface Results {
  /** Explains one seat's score. */
  account(game: Api.Game, result: Api.RoundResult, seat: Api.RoundSeat): Account;
  /** Returns a sentence that follows a round's headline. */
  roundNote?(result: Api.RoundResult): Content;
  /** Returns the sentence that says how the game is won, if the best total does not decide it. */
  whatWins?(rules: Api.Rules): string | undefined;
  /** Returns the word that the score sheet shows beside a seat's gain. */
  gainNote?(seat: Api.RoundSeat): string | undefined;
  /** Whether a seat was left out of a round, so that the score sheet shows no gain. */
  wasOut?(rules: Api.Rules, seat: Api.RoundSeat): boolean;
}

export interface Account {
  groups: { cards: string[]; label?: string; isLoose?: boolean }[];
  sum?: string;
  tag?: string;
}

/** How a round is rebuilt from its events, for the recap, the replay and the deal check. */
export interface History {
  /** The types of the events that end a turn. */
  turnEndings: string[];
  /** The types of the events whose cards only their own seat is shown during the round. */
  privateEvents: string[];
  /** Returns the cards that an event moves into and out of its seat's hand. */
  handChange(event: Api.AnyGameEvent): HandChange;
  /** Returns the seat's own fields after one of its events or, with none, before the deal. */
  seatAfter?(seat: Api.Seat, event?: Api.AnyGameEvent): Partial<Api.Seat>;
  /** Splits what is left of the deck once the hands are dealt. */
  turnUp(deck: string[], setup: Setup): { discards: string[]; stock: string[]; setAside?: string };
  /** Returns the card that the server says was set aside at the deal. */
  setAside?(told: AnyRound | Api.AnyGameEvent): string | undefined;
  /** Stands beside the piles in a replay. */
  pileNote?(result: Api.RoundResult): Content;
  /** Stands beside a seat's name in a replay, given that seat's events so far. */
  seatNote?(events: Api.AnyGameEvent[]): Content;
}

export interface HandChange {
  /** From the stock. A card that the viewer is not shown is undefined. */
  drawn?: (string | undefined)[];
  /** From the top of the pile, the deepest first. */
  taken?: string[];
  /** From the event's meld. */
  won?: string[];
  /** To the event's meld, or else to the pile. */
  gave?: string[];
  /** Out of play. */
  setAside?: string[];
  /** It happened during another player's move. */
  isOffTurn?: boolean;
}
