// The piles and the melds on the phone, where they can be tapped.

import { cardName } from "../cards/cards.js";
import { h } from "../ui/dom.js";
import { complain, repaint } from "../ui/shell.js";
import { discard, isDiscardReady } from "./discarding.js";
import * as say from "./felt.en.json";
import { tapProps, whyNot } from "./place.js";
import { arrangedMelds, cardsAdded, discardView, meldName, meldView, stockView } from "./table-view.js";

/** @import { Place } from "./place.js" */

/** About this many melded cards fill a row of a phone. */
const CARDS_IN_A_ROW = 12;

/** @param {Place} place */
export function pileButtons(place) {
  const { game, variant, turn, controls } = place;
  const { round } = game;
  const { takesWholePile, discardOffTurn } = variant.play;
  const draw = (/** @type {"draw_stock" | "draw_discard"} */ type) =>
    takesWholePile && type === "draw_discard" ? controls.dig(round.discard_count) : controls.sendAlone(type);
  const drawing = (/** @type {"draw_stock" | "draw_discard"} */ type) => ({
    ...tapProps(place, whyNot(place, type), () => draw(type)),
    "data-beckons": !whyNot(place, type),
    "data-hinted": controls.suggests(type),
  });
  const topCard = turn.dug.length ? undefined : round.discard_top;
  const top = topCard && cardName(topCard);
  const offTurn = !turn.isMine && discardOffTurn?.(place);
  const stock = { ...drawing("draw_stock"), "aria-label": say.drawStock({ count: round.stock_count }) };
  const pile = turn.hasDrawn
    ? {
        ...tapProps(place, whyNot(place, "after_draw"), () => discard(place)),
        "aria-label": top ? say.putOver({ card: top }) : say.putOnPile,
        "data-beckons": isDiscardReady(place),
      }
    : { ...drawing("draw_discard"), "aria-label": top ? say.takeDiscard({ card: top }) : say.pileEmpty };
  const note = variant.play.besidePilesNote?.(round);
  return h(
    "div.piles",
    h("button.pile", stock, stockView(round)),
    !variant.play.openPile &&
      h("button.pile", { ...(offTurn || pile), "data-takes-card": true }, discardView(game, topCard)),
    variant.play.pileButton?.(place),
    note && h("div", { onclick: () => complain(note) }, variant.table.besidePiles?.(round)),
  );
}

/**
 * @param {Place} place
 * @param {Api.AnyGameEvent[]} news
 */
export function meldButtons(place, news) {
  const { game, variant, turn, hand, controls, overflow } = place;
  const meldButton = (/** @type {Api.Meld} */ shown) => {
    const laid = game.round.melds.find(({ id }) => id === shown.id);
    const isStaged = `${laid?.cards}` !== `${shown.cards}`;
    const meld = laid && !isStaged ? laid : (variant.play.stagedMeld?.(game, shown, laid) ?? shown);
    const fits = controls.fits(meld);
    const props = {
      key: meld.id,
      ...tapProps(place, whyNot(place, "after_draw"), () => controls.playOn(meld)),
      "aria-label": isStaged ? say.stagedMeld({ meld: meldName(game, meld) }) : meldName(game, meld),
      "data-staged": isStaged,
      "data-fits": fits,
      "data-takes-card": true,
      "data-reveal": fits ? `${hand.selection}` : isStaged && `${meld.cards}`,
    };
    return h("button.meld", props, meldView(game, meld, cardsAdded(news, meld)));
  };
  const nothingYet = h("p.bare", say.noMelds({ points: game.you.opening_points ?? game.rules.opening_points }));
  const props = { "aria-label": say.meldsOnTable, "data-scrolls": "meld", onscroll: repaint };
  return h(
    "div.meld-area",
    { "--meld-rows": Math.ceil(turn.melds.flatMap(({ cards }) => cards).length / CARDS_IN_A_ROW) },
    h("section.melds", props, turn.melds.length ? arrangedMelds(game, turn.melds, meldButton) : nothingYet),
    overflow.sign("meld"),
  );
}
