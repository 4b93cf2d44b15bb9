// The public parts of the table, which a phone and a TV both show.

import { cardFace } from "../cards/card-face.js";
import { cardName } from "../cards/cards.js";
import { endingOf } from "../playback/steps.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/widgets.js";
import { nameOf, seatName, who } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { stories } from "./narration.js";
import * as say from "./table.en.json";

/** @import { Content } from "../ui/dom.js" */
/** @import { Dealt } from "../variants/variant.js" */

const SMALLEST_CORNER_REM = 2.25;

const unseen = (/** @type {Content} */ text) => h("span.unseen", text);

/**
 * With `onOpen`, each person's seat is a button.
 * @param {Dealt} game
 * @param {(playerId: string, seat: number) => void} [onOpen]
 */
export function seatsView(game, onOpen) {
  const seatView = (/** @type {Api.Seat} */ seat) => {
    const name = who(game, seat.seat);
    const id = seat.player_id;
    const open = onOpen && id && h("button.stretched", { onclick: () => onOpen(id, seat.seat) }, name);
    const isSittingOut = Boolean(variantOf(game).table.whySittingOut?.(seat));
    const absence = seat.left_reason === "left" ? say.left : (seat.has_left || seat.away_until) && say.away;
    const props = { key: seat.seat, "aria-current": game.round.turn === seat.seat, "data-seat": seat.seat };
    return h(
      "li.seat",
      { ...props, "data-sits-out": isSittingOut },
      avatar(seat),
      h("span.seat-name", open || name),
      h(
        "span.seat-facts",
        !isSittingOut && h("span.seat-cards", h("span.tiny-card"), say.cards({ count: seat.card_count, unseen })),
        variantOf(game).table.seatNote?.(game, seat),
        absence && h("span.seat-note", absence),
        h("span.seat-score", say.score({ score: seat.score })),
      ),
    );
  };
  return h("ul.seats", { "aria-label": say.players, "data-count": game.seats.length }, game.seats.map(seatView));
}

/** @param {Api.Round} round */
export function stockView(round) {
  const count = round.stock_count;
  return [
    h(count ? "span.card.back" : "span.card.empty", { "data-stock": true }),
    h("span.pile-name", say.stock({ count })),
  ];
}

/** @param {Dealt} game @param {string | undefined} top */
export function discardView(game, top) {
  const props = { "data-discards": true, "data-wild": top && variantOf(game).cards.isMarkedWild(top, game.round) };
  return [top ? cardFace(top, props) : h("span.card.empty", props), h("span.pile-name", say.discard)];
}

/**
 * Shows the piles without buttons, with whatever the game keeps beside them. An open pile is left to `fanView`.
 * @param {Dealt} game
 */
export function pilesView(game) {
  const { round } = game;
  const { table } = variantOf(game);
  return [
    h("div.pile", stockView(round)),
    !table.hasOpenPile && h("div.pile", discardView(game, round.discard_top)),
    table.besidePiles?.(round),
  ];
}

/**
 * Shows the whole discard pile, in a game where it lies open.
 * @param {Api.Round} round
 */
export function fanView({ discards }) {
  const faces = discards?.map((card) => cardFace(card));
  return faces && h("div.fan.card-row", { role: "group", "aria-label": say.fan }, faces);
}

/**
 * @param {Api.Game} game
 * @param {Api.Meld} meld
 */
export function meldName(game, meld) {
  const { stack } = variantOf(game).table;
  const scorers = meld.cards.map((_, place) => variantOf(game).table.scorerOf?.(meld, place) ?? meld.owner);
  const others = [...new Set(scorers)].filter((seat) => seat !== meld.owner);
  const shares = others.map((seat) => {
    const cards = meld.cards.filter((_, place) => scorers[place] === seat);
    return say.share({ name: seatName(game, game.seats[seat]), cards: cards.map(cardName) });
  });
  const title = say.meld({ name: seatName(game, game.seats[meld.owner]), kind: meld.kind, points: meld.points });
  return `${[title, ...(stack ? [stack.name(meld)] : shares)].join("; ")}: ${meld.cards.map(cardName).join(", ")}`;
}

/**
 * `fresh` lists the cards to mark as newly laid. Where cards score for whoever laid them, each has that seat's colour.
 * @param {Api.Game} game
 * @param {Api.Meld} meld
 * @param {string[]} fresh
 */
export function meldView(game, meld, fresh) {
  const { stack } = variantOf(game).table;
  if (stack) return h("span.meld-stack", { "data-meld": meld.id, "data-fresh": fresh.length > 0 }, stack.view(meld));
  const unmarked = [...fresh];
  const faces = meld.cards.map((card, place) => {
    const isFresh = unmarked.includes(card);
    if (isFresh) unmarked.splice(unmarked.indexOf(card), 1);
    return cardFace(card, {
      key: card,
      "data-fresh": isFresh,
      "data-seat": variantOf(game).table.scorerOf?.(meld, place),
    });
  });
  const row = h("span.card-row", { "data-meld": meld.id, "data-won": endingOf(game)?.winner === meld.owner }, faces);
  return [row, h("span.owner", { "data-seat": meld.owner }, nameOf(game, meld.owner))];
}

/**
 * Draws the melds, under the titles of their groups in a game that has such.
 * @type {(game: Dealt, melds: Api.Meld[], view: (meld: Api.Meld) => Content) => Content}
 */
export function arrangedMelds(game, melds, view) {
  const groups = variantOf(game).table.meldGroups?.(game, melds) ?? [{ title: null, melds }];
  return groups.map(({ title, melds }) => [title && h("h2.meld-group", title), melds.map(view)]);
}

/**
 * @param {Api.AnyGameEvent[]} events
 * @param {Api.Meld} meld
 */
export function cardsAdded(events, meld) {
  return events.filter((event) => event.meld?.id === meld.id).flatMap((event) => event.cards ?? event.card ?? []);
}

/**
 * Shrinks the cards until every meld is in view: first whole, and then down to their corners.
 * @param {number} largestRem
 * @param {number} smallestWholeRem
 */
export function fitMelds(largestRem, smallestWholeRem) {
  const melds = document.querySelector(".melds");
  const content = `${melds?.clientWidth}x${melds?.clientHeight} ${melds?.textContent}`;
  if (!(melds instanceof HTMLElement) || melds.dataset.fitted === content) return;
  melds.dataset.fitted = content;
  // Laying the artwork out again for each size is slow, so it is hidden meanwhile.
  melds.toggleAttribute("data-measuring", true);
  shrink(melds, largestRem, smallestWholeRem);
  melds.toggleAttribute("data-measuring", false);
}

/** @type {(melds: HTMLElement, largestRem: number, smallestWholeRem: number) => void} */
function shrink(melds, largestRem, smallestWholeRem) {
  const room = melds.clientHeight - parseFloat(getComputedStyle(melds).paddingBottom);
  const last = melds.lastElementChild;
  if (!(last instanceof HTMLElement)) return;
  for (const isCornersOnly of [false, true]) {
    melds.toggleAttribute("data-corners", isCornersOnly);
    for (let size = largestRem; size >= (isCornersOnly ? SMALLEST_CORNER_REM : smallestWholeRem); size -= 0.25) {
      melds.style.setProperty("--card", `${size}rem`);
      if (last.offsetTop + last.offsetHeight <= room) return;
    }
  }
}

/**
 * Lists the events with the latest first, so that it is the one in view.
 * @param {Api.Game} game
 * @param {Api.AnyGameEvent[]} events
 */
export function newsView(game, events, most = Infinity) {
  const latest = stories(game, events).reverse().slice(0, most);
  return h(
    "ul",
    latest.map((story) => h("li", { key: story.seq }, story.content)),
  );
}
