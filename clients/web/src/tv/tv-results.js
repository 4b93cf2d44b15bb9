// The end of a round or of the game, on the shared screen. The hands that it shows are out of play, and public.

import { withShortNames } from "../play/short-names.js";
import { showdown } from "../results/showdown.js";
import { resultHeading, roundHeading, roundTitle, standings, waitingFor } from "../results/standings.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import { timeLeft } from "../ui/words.js";
import * as say from "./notices.en.json";

/** @import { Content } from "../ui/dom.js" */

/** @param {Api.Game} game @param {Api.RoundResult} result @param {() => void} showTable */
export function roundResultView(game, result, showTable) {
  const onclick = () => {
    showTable();
    repaint();
  };
  const short = withShortNames(game);
  const next = game.round
    ? [say.dealt({ number: game.round.number }), " ", h("button", { onclick }, say.showTable)]
    : [waitingFor(short), " ", game.deadline && h("b", { role: "timer" }, timeLeft(game.deadline))];
  return h("main.tv-round", hands(game, result, roundHeading(short, result)), h("p.tv-next", next));
}

/** @param {Api.Game} game @param {Content} wayOn */
export function gameResultView(game, wayOn) {
  const last = game.last_round;
  const short = withShortNames(game);
  return h(
    "main.tv-end",
    h("div.tv-fitted", h("section.panel", resultHeading(short), standings(game))),
    last && last.reason !== "abandoned" && hands(short, last, h("h3", roundTitle(last))),
    h("div.tv-next", wayOn),
  );
}

/** @param {Api.Game} game @param {Api.RoundResult} result @param {Content} title */
function hands(game, result, title) {
  const props = { "data-count": result.seats.length };
  return h("div.tv-fitted.tv-hands", props, h("section.panel", title, showdown(game, result)));
}
