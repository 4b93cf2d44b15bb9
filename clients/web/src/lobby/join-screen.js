// A table's people and rules, for one who has its code and has not sat down yet.

import { Live } from "rummy-client";
import { asPlayer, currentPlayer } from "../net/player.js";
import { inWords } from "../net/refusals.js";
import { gameScreen } from "../play/game-screen.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { actionButton, panel, subpage } from "../ui/widgets.js";
import { NO_CONNECTION, UNKNOWN_GAME } from "../ui/words.js";
import { isKnown, variantTitle } from "../variants/registry.js";
import { invitationTo } from "./inviting.js";
import * as say from "./lobby.en.json";
import { notedLobby } from "./removals.js";
import { tableDetails } from "./seats.js";

const POLL_MS = 10_000;

/** @param {string} code */
export function joinScreen(code) {
  const id = notedLobby(code);
  return id ? gameScreen(id) : previewScreen(code);
}

/** @param {string} code */
function previewScreen(code) {
  /** @type {Api.Lobby | null} */
  let lobby = null;
  let hasSeat = false;
  let refusal = "";
  const live = new Live({
    async load() {
      const found = await asPlayer.previewTable(code);
      if (found.seats.some((seat) => seat.player_id === currentPlayer()?.id)) {
        if (!live.isClosed) goTo(found);
        return;
      }
      hasSeat = found.free_seats !== 0 || Boolean(await invitationTo(found.id));
      lobby = found;
    },
    onError(error) {
      refusal = inWords(error);
      // The server counts wrong codes.
      live.close();
    },
    onChange: repaint,
    pollMs: POLL_MS,
  });
  const sitDown = () =>
    asPlayer.joinGame({ code }).then(goTo, (error) => {
      // The last seat may have been taken or held since the table was shown.
      if (error.code !== "game_full") throw error;
      return live.refresh();
    });

  function body() {
    if (refusal) return deadEnd(refusal);
    if (!lobby) return h("p.panel.loading", live.state === "offline" ? NO_CONNECTION : common.loading);
    if (!isKnown(lobby.variant)) return deadEnd(UNKNOWN_GAME);
    const answer = hasSeat
      ? actionButton(".primary", say.sitDown, sitDown)
      : h("p.note", { role: "status" }, say.noSeatFree);
    return panel(variantTitle(lobby.variant), tableDetails(lobby, answer));
  }

  return { view: () => subpage(say.joinTitle, body()), title: () => say.joinTitle, stop: () => live.close() };
}

/** Replaces this screen in the history, so that Back does not lead here again. @param {{ id: string }} game */
const goTo = ({ id }) => location.replace(`#game/${id}`);

/** @param {string} text */
const deadEnd = (text) =>
  h("section.panel", h("p", { role: "alert" }, text), h("a.button", { href: "#" }, say.backHome));
