import { cardFace } from "../../cards/card-face.js";
import { JOKER, rankOf, rankPlural } from "../../cards/cards.js";
import { h } from "../../ui/dom.js";
import { cardWord } from "../../ui/words.js";
import * as standard from "../standard.en.json";
import { limitsOf, STANDARD } from "../standard.js";
import { play } from "./controls.js";
import * as say from "./indian.en.json";
import { account } from "./showdown.js";

/** The rank of the card that is set aside is wild, beside the jokers. If that card is a joker, the aces are. */
const wildRank = (/** @type {string} */ setAside) => (setAside === JOKER ? "A" : rankOf(setAside));

/** @type {import("../variant.js").Variant} */
export const indian = {
  name: "indian",
  title: say.title,
  blurb: say.blurb,
  guide: "indian",
  play,

  options: {
    ...STANDARD.options,
    labels: say.labels,
    values: say.values,
    customary: { pool: [51, 101, 151, 201, 251, 301] },
    endings: ["target_score", "pool", "max_rounds"],
    length: (rules) =>
      standard.length({
        limits: rules.pool ? limitsOf(rules, say.untilPool({ points: rules.pool })) : limitsOf(rules),
      }),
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
      (eliminated || dropped) && h("span.seat-note", eliminated ? say.seatOut : say.seatDropped),
    whySittingOut: ({ eliminated, dropped }) => (eliminated ? say.youAreOut : dropped && say.youDropped),
    besidePiles: ({ wild_card: card }) =>
      card &&
      h(
        "div.pile.wild-card",
        cardFace(card, { "data-wild": true }),
        h("span.pile-name", say.wildRank({ ranks: rankPlural(wildRank(card)) })),
      ),
  },

  words: {
    events: {
      declared: (_, you) => say.declared({ you }),
      dropped: ({ points = 0 }, you) => say.dropped({ you, points }),
    },
    actions: { declare: ({ card = "" }) => say.toDeclare({ card: cardWord(card) }), drop: () => say.toDrop },
    wins: say.wins,
    refusals: say.refusals,
    gameEndings: say.gameEndings,
  },

  results: {
    account,
    roundNote: ({ wild_card: card }) => card && say.wildWas({ card: cardWord(card) }),
    whatWins: ({ pool }) => (pool ? say.whatWins({ pool }) : undefined),
    gainNote: ({ dropped }) => (dropped ? say.dropGain : undefined),
    wasOut: ({ pool }, { cards }) => Boolean(pool) && !cards.length,
  },

  history: {
    ...STANDARD.history,
    turnEndings: [...STANDARD.history.turnEndings, "dropped", "declared"],
    turnUp: ([top, setAside, ...stock]) => ({ discards: [top], setAside, stock }),
    setAside: (told) => told.wild_card,
    pileNote: ({ wild_card: card }) => card && h("span", say.wildCard({ card: cardWord(card) })),
    seatNote: (events) => events.some(({ type }) => type === "dropped") && [" ", say.droppedNote],
  },
};
