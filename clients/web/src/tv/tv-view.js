// What the shared screen shows of a game: the lobby, the table, or a result.

import { isOver } from "rummy-client";
import { soundButton } from "../playback/sounds.js";
import { h } from "../ui/dom.js";
import { connection, heading } from "../ui/widgets.js";
import { UNKNOWN_GAME } from "../ui/words.js";
import { isKnown, variantTitle } from "../variants/registry.js";
import * as say from "./table.en.json";
import { tvLobby } from "./tv-lobby.js";
import { gameResultView, roundResultView } from "./tv-results.js";
import { tableView, whoseTurn } from "./tv-table.js";

/** @import { Content } from "../ui/dom.js" */
/** @import { Audience } from "./audience.js" */

/**
 * @param {Audience} audience
 * @param {Content} exit A control for the top bar.
 * @param {Content} wayOn Shown once the game is over.
 */
export function tvView(audience, exit, wayOn) {
  const { playback, subscription } = audience;
  const game = audience.look();
  // While a result is held, the bar tells how the next round stands.
  const inBar = audience.isHoldingResult ? (subscription.game ?? game) : game;
  const { round } = inBar;
  return h(
    "div.tv",
    { "data-version": subscription.game?.version, ...playback.props },
    h(
      "header.tv-bar",
      heading(variantTitle(game.variant), round && h("small", " ", say.round({ number: round.number }))),
      round && isKnown(game.variant) && whoseTurn({ ...inBar, round }, inBar !== subscription.game),
      h("div.tv-corner", connection(subscription.state), soundButton(), exit),
    ),
    body(audience, game, wayOn),
  );
}

/** @param {Audience} audience @param {Api.Game} game @param {Content} wayOn */
function body(audience, game, wayOn) {
  const { round, last_round: lastRound } = game;
  if (!isKnown(game.variant)) return h("main.tv-centre", h("h2", UNKNOWN_GAME), wayOn);
  if (game.status === "lobby") return tvLobby(game);
  if (game.result) return gameResultView(game, wayOn);
  if (round && !audience.isHoldingResult) return tableView({ ...game, round }, audience.subscription.events);
  if (lastRound && !isOver(game)) return roundResultView(game, lastRound, () => audience.dropResult());
  return h("main.tv-centre", h("h2", lastRound ? say.calledOff : say.closed), wayOn);
}
