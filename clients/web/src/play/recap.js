// What has happened since the player's last turn: in sentences where they all fit, and otherwise as a line for each
// turn. It never scrolls. Where even those lines do not fit, it counts the turns that it leaves out. A tap opens all.

import { h } from "../ui/dom.js";
import { openSheet, repaint } from "../ui/shell.js";
import { cardCount, cardWord, who } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import { stories } from "./narration.js";
import { eventsSince } from "./news.js";
import * as say from "./recap.en.json";
import { newsView } from "./table-view.js";

/** @import { Content } from "../ui/dom.js" */
/** @import { Table } from "rummy-client" */

/** The first that fits is used. `most` is the number of sentences or lines. */
const FORMS = [
  { style: "sentences", most: Infinity },
  { style: "small-sentences", most: Infinity },
  ...[5, 4, 3, 2].map((most) => ({ style: "turns", most })),
  ...[2, 1, 0].map((most) => ({ style: "small-sentences", most })),
];

export class Recap {
  #table;
  #form = FORMS[0];
  /** The news and the size of the panel for which that form was chosen. */
  #chosenFor = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Api.Game} game
   * @param {Api.AnyGameEvent[]} news
   */
  view(game, news) {
    const { style, most } = this.#form;
    const { turnEndings, handChange } = variantOf(game).history;
    const endings = news.filter((event) => turnEndings.includes(event.type) || handChange(event).isOffTurn);
    const title = most && endings.length > most ? say.more({ count: endings.length - most }) : say.title;
    const open = h("button.stretched", { onclick: () => this.#open() }, title);
    const told = style === "turns" ? turnsView(game, news, endings, most, title) : newsView(game, news, most);
    const span = `${news[0]?.seq}-${news.at(-1)?.seq}`;
    const props = { "aria-label": say.fullTitle, "data-of": span, "data-form": style };
    return h("section.news", props, h("h2", open), most > 0 && (news.length ? told : h("p.dim", say.nothing)));
  }

  painted() {
    const panel = document.querySelector(".news");
    if (!panel) return;
    const now = `${panel.getAttribute("data-of")} ${panel.clientWidth}x${panel.clientHeight}`;
    const shown = this.#form;
    const shorter = FORMS[FORMS.indexOf(shown) + 1] ?? shown;
    if (this.#chosenFor !== now && shown !== FORMS[0]) this.#form = FORMS[0];
    else if (panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth) this.#form = shorter;
    this.#chosenFor = now;
    if (this.#form !== shown) repaint();
  }

  #open() {
    openSheet(say.fullTitle, () => {
      const { game } = this.#table;
      const told = game ? stories(game, eventsSince(this.#table, game.you?.seat)) : [];
      const items = told.map(({ seq, content }) => h("li", { key: seq }, content));
      return items.length ? h("ol.story", items) : h("p", say.nothing);
    });
  }
}

/**
 * The titles of the columns share the line of the recap's own `title`, so the first column leaves room for it.
 * @type {(game: Api.Game, news: Api.AnyGameEvent[], endings: Api.AnyGameEvent[], most: number, title: string) => Content}
 */
function turnsView(game, news, endings, most, title) {
  const { holdsMelds } = variantOf(game).table;
  const titles = [say.took, ...(holdsMelds ? [] : [say.laid]), say.threw];
  const row = (/** @type {Api.AnyGameEvent} */ ending) => {
    const after = endings[endings.indexOf(ending) - 1]?.seq ?? 0;
    const deeds = news.filter(({ seq, seat }) => seq > after && seq < ending.seq && seat === ending.seat);
    const name = h("th", { scope: "row" }, who(game, ending.seat));
    const words = /** @type {Record<string, string>} */ (say.endings)[ending.type] ?? offTurnWords(game, ending);
    if (words || !ending.card) return h("tr", { key: ending.seq }, name, h("td", { colspan: titles.length }, words));
    const cells = ending.automatic
      ? h("td", { colspan: titles.length - 1 }, say.timedOut)
      : [h("td", taken(deeds)), !holdsMelds && h("td", laid(deeds))];
    return h("tr", { key: ending.seq }, name, cells, h("td", cardWord(ending.card)));
  };
  const head = [
    h("th", { scope: "col", "data-under": title }, h("span.unseen", say.who)),
    titles.map((each) => h("th", { scope: "col" }, each)),
  ];
  return h("table.turns", h("thead", h("tr", head)), h("tbody", endings.slice(-most).reverse().map(row)));
}

/** A move out of turn has a line of its own. @type {(game: Api.Game, event: Api.AnyGameEvent) => Content} */
function offTurnWords(game, event) {
  const { history, words } = variantOf(game);
  return history.handChange(event).isOffTurn && words.events?.[event.type](event, event.seat === game.you?.seat);
}

/** Counts the cards that went onto the table, in new melds or old ones. @param {Api.AnyGameEvent[]} deeds */
function laid(deeds) {
  const { length } = deeds.filter(({ meld }) => meld).flatMap(({ card, cards }) => cards ?? card);
  return length ? h("b.laid", cardCount(length)) : "–";
}

/** @param {Api.AnyGameEvent[]} deeds */
function taken(deeds) {
  const { type, card, cards = [] } = deeds.findLast(({ type }) => type.startsWith("drew_")) ?? {};
  if (type !== "drew_discard" || !card) return type ? say.stock : "–";
  return cards.length > 1 ? cardCount(cards.length) : cardWord(card);
}
