// One game on the phone, from the lobby to the final standings.

import { isOver, isYourTurn } from "rummy-client";
import { clearAlerts } from "../alerts/installed.js";
import { tableNote } from "../alerts/offers.js";
import { noteEndings } from "../home/inbox.js";
import { extrasIfLoaded, openMenu, openPairing, openScoreSheet, resultView } from "../later.js";
import { lobbyView } from "../lobby/lobby-view.js";
import { noSeatView, noteTable } from "../lobby/removals.js";
import { asPlayer } from "../net/player.js";
import { inWords } from "../net/refusals.js";
import { Playback } from "../playback/playback.js";
import { Company } from "../results/company.js";
import { h } from "../ui/dom.js";
import { errorLine, repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { actionButton, backLink, connection, icon } from "../ui/widgets.js";
import { NO_CONNECTION, UNKNOWN_GAME } from "../ui/words.js";
import { isKnown } from "../variants/registry.js";
import * as say from "./game.en.json";
import { announceEvents } from "./news.js";
import { RoundView } from "./round-view.js";
import { clubLink, titleButton } from "./title.js";

/** @typedef {import("rummy-client").Table & { game: Api.Game }} Table Its parts are shown only once there is a game. */

/** @type {(id: string) => import("../ui/shell.js").Screen} */
export function gameScreen(id) {
  const table = /** @type {Table} */ (
    asPlayer.subscribe(id, {
      onChange() {
        if (table.game && !table.isClosed) noteSeen(table.game);
        repaint();
      },
      onEvents: announceEvents,
      onNotice: (notice) => company.hear(notice),
      // Home says so, leads to the player's data, and notices when the ban is lifted.
      onError: (error) => error.code === "banned" && location.replace("#"),
    })
  );
  const company = new Company(table);
  const playback = new Playback(table, () => document.querySelector("dialog[open]") !== null);
  const round = new RoundView(table, playback);
  const clock = setInterval(repaint, 1000);
  const stopped = new AbortController();
  addEventListener("resize", repaint, { signal: stopped.signal });

  /** @param {Api.Game | null} game */
  function body(game) {
    if (table.error) return table.error.status === 404 ? noSeatView(id) : message(inWords(table.error));
    if (!game) {
      return h("main.page", h("p.centred", table.state === "offline" ? NO_CONNECTION : common.loading));
    }
    if (!isKnown(game.variant)) return message(UNKNOWN_GAME);
    if (game.status === "lobby") return lobbyView(table, () => openPairing(table));
    if (game.round) return round.view();
    if (game.status === "cancelled") return message(game.last_round ? say.calledOff : say.closed, clubLink(game));
    return resultView(table);
  }

  /** @param {Api.Game | null} game */
  function header(game) {
    const menu = { "aria-label": say.menu, onclick: () => openMenu(table) };
    return h(
      "header.bar",
      backLink(),
      h("h1", game ? titleButton(game) : common.appName),
      !table.error && connection(table.state),
      game?.round && actionButton(".quiet", say.scores, () => openScoreSheet(table)),
      game && [company.button(), h("button.icon", menu, icon("M5 7h14M5 12h14M5 17h14"))],
    );
  }

  return {
    view() {
      const game = table.error ? null : playback.game;
      return h(
        "div.game",
        { "data-version": game && table.game?.version, ...playback.props },
        header(game),
        game &&
          ((game.seats.some((seat) => seat.call_off_until) && extrasIfLoaded()?.callOffNote(table)) || tableNote(game)),
        body(game),
        company.view(),
      );
    },
    title: () => table.game && isYourTurn(table.game) && say.yourTurn,
    painted() {
      if (table.error) return;
      // It would open the round's result over the last turns.
      if (!playback.isRoundOver) company.painted();
      round.painted();
    },
    stop() {
      table.close();
      playback.stop();
      company.stop();
      stopped.abort();
      clearInterval(clock);
    },
  };
}

/** @param {Api.Game} game */
function noteSeen(game) {
  noteTable(game);
  clearAlerts(game);
  if (!document.hidden && isOver(game)) noteEndings([game.id]);
}

/** @param {string} text @param {import("../ui/dom.js").Content} [wayOn] */
function message(text, wayOn) {
  const line = h("p", { tabindex: -1, "data-focus-home": true }, text);
  return h("main.page", h("section.panel", line, errorLine(), wayOn, h("a.button", { href: "#" }, say.back)));
}
