// A round in play, on the shared screen. The seats have whole names, and everything else short ones.

import { eventsSince } from "../play/news.js";
import { withShortNames } from "../play/short-names.js";
import {
  arrangedMelds,
  cardsAdded,
  fanView,
  meldName,
  meldView,
  newsView,
  pilesView,
  seatsView,
} from "../play/table-view.js";
import { finaleView } from "../playback/finale.js";
import { h } from "../ui/dom.js";
import { clock } from "../ui/widgets.js";
import { nameOf } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./table.en.json";

/** @import { Dealt } from "../variants/variant.js" */

const STORIES_SHOWN = 4;

/** During playback it names only the player whose cards move. @param {Dealt} game @param {boolean} isPlayedBack */
export function whoseTurn(game, isPlayedBack) {
  const { turn, phase } = game.round;
  const name = nameOf(withShortNames(game), turn);
  if (isPlayedBack) return h("div.whose-turn", h("p", { role: "status" }, h("b", { "aria-hidden": true }, name)));
  const task = variantOf(game).words.phases?.[phase] ?? (phase === "draw" ? say.toDraw : say.toPlay);
  const words = game.paused ? say.paused({ name }) : say.onTurn({ name, task });
  return h("div.whose-turn", h("p", { role: "status" }, words), clock(game));
}

/** @param {Dealt} game @param {Api.AnyGameEvent[]} events */
export function tableView(game, events) {
  const { round } = game;
  const short = withShortNames(game);
  const { holdsMelds, hasOpenPile } = variantOf(game).table;
  const longestWord = Math.max(...game.seats.flatMap(({ name }) => name.split(" ")).map((word) => word.length));
  // While a discard is played back, its seat is still on turn. That must not end the lap, or the marks would flicker.
  const lap = eventsSince({ game, events: events.filter(({ seq, meld }) => meld || seq < game.event_seq) }, round.turn);
  return h(
    "main.tv-table",
    h("div.tv-fitted", { "--longest-word": longestWord }, seatsView(game)),
    h(
      holdsMelds ? "div.tv-cloth.no-melds" : "div.tv-cloth",
      h("div.tv-piles", pilesView(game)),
      h(
        "section.news",
        { "aria-label": say.latest },
        newsView(short, eventsSince({ game, events }, null), STORIES_SHOWN),
      ),
      hasOpenPile && h("div.tv-fan", { "--count": round.discard_count }, fanView(round)),
      !holdsMelds && meldsView(game, short, lap),
      finaleView(short),
    ),
  );
}

/** @param {Dealt} game @param {Dealt} short @param {Api.AnyGameEvent[]} lastLap */
function meldsView(game, short, lastLap) {
  const melds = arrangedMelds(short, game.round.melds, (meld) =>
    h(
      "div.meld",
      { key: meld.id, role: "img", "aria-label": meldName(game, meld) },
      meldView(short, meld, cardsAdded(lastLap, meld)),
    ),
  );
  return h("section.melds", { "aria-label": say.melds }, game.round.melds.length ? melds : h("p.bare", say.noMelds));
}
