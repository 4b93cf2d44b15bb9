import { cardFace } from "../../cards/card-face.js";
import { JOKER, rankName, rankOf } from "../../cards/cards.js";
import { h } from "../../ui/dom.js";
import { cardWord, count } from "../../ui/words.js";
import { STANDARD } from "../standard.js";
import { play } from "./controls.js";
import { account } from "./showdown.js";

/** The rank of the card that is set aside is wild, beside the jokers. If that card is a joker, the aces are. */
const wildRank = (/** @type {string} */ setAside) => (setAside === JOKER ? "A" : rankOf(setAside));

/** @type {import("../variant.js").Variant} */
export const indian = {
  name: "indian",
  title: "Indian Rummy",
  blurb: "Arrange all 13 cards into melds, with a wild card, and declare.",
  guide: "indian",
  play,

  options: {
    ...STANDARD.options,
    labels: {
      first_drop: "Cost of a first drop",
      middle_drop: "Cost of a later drop",
      max_penalty: "Most that a hand costs",
      pool: "Pool: out at",
    },
    values: { pool: { null: "No pool" } },
    customary: { pool: [51, 101, 151, 201, 251, 301] },
    endings: ["target_score", "pool", "max_rounds"],
    length({ target_score: points, pool, max_rounds: rounds }) {
      const limits = [
        points && `to ${count(points, "point")}`,
        pool && `until all but one have ${count(pool, "point")}`,
        rounds && `for ${count(rounds, "round")}`,
      ];
      return `Played ${limits.filter(Boolean).join(" or ")}`;
    },
    inPoints: [...STANDARD.options.inPoints, "pool"],
    defaultsFor: (_, { pool }) => (pool === 201 ? { first_drop: 25, middle_drop: 50 } : {}),
    cardsTurnedUp: 2,
  },

  cards: {
    ...STANDARD.cards,
    isMarkedWild: (card, { wild_card: setAside = "" }) => card === JOKER || rankOf(card) === wildRank(setAside),
    analysisFields: ({ rules: { decks, jokers }, round }) => ({ rules: { decks, jokers }, wild_card: round.wild_card }),
    // These include the melds that do not count until the hand has its runs.
    meldsToMark: (analysis) => analysis.opening_melds,
  },

  table: {
    holdsMelds: true,
    seatNote: (_, { eliminated, dropped }) =>
      (eliminated || dropped) && h("span.seat-note", eliminated ? "out" : "dropped"),
    whySittingOut: ({ eliminated, dropped }) => (eliminated ? "You are out of the pool." : dropped && "You dropped."),
    besidePiles: ({ wild_card: card }) =>
      card &&
      h(
        "div.pile.wild-card",
        cardFace(card, { "data-wild": true }),
        h("span.pile-name", `Wild: ${rankName(wildRank(card))}s`),
      ),
  },

  words: {
    events: { declared: () => "declared", dropped: ({ points = 0 }) => `dropped for ${count(points, "point")}` },
    actions: { declare: ({ card = "" }) => ["declare with ", cardWord(card)], drop: () => "drop" },
    wins: {
      declared: ({ you, name }) => [you ? "You" : name, " declared"],
      dropped: ({ you, name }) => [you ? "You" : name, " stayed in and won"],
    },
    gameEndings: { pool: "The pool is decided." },
    outOf: "the pool",
  },

  results: {
    account,
    roundNote: ({ wild_card: card }) => card && ["The wild card was ", cardWord(card), ". "],
    whatWins: ({ pool }) => (pool ? `A total of ${pool} puts a player out.` : undefined),
    gainNote: ({ dropped }) => (dropped ? "drop" : undefined),
    wasOut: ({ pool }, { cards }) => Boolean(pool) && !cards.length,
  },

  history: {
    ...STANDARD.history,
    turnEndings: [...STANDARD.history.turnEndings, "dropped", "declared"],
    turnUp: ([top, setAside, ...stock]) => ({ discards: [top], setAside, stock }),
    setAside: (told) => told.wild_card,
    pileNote: ({ wild_card: card }) => card && h("span", "Wild ", cardWord(card)),
    seatNote: (events) => events.some(({ type }) => type === "dropped") && " (dropped)",
  },
};
