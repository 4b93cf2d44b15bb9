// Reporting a player to whoever runs the server.

import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { announce, openSheet } from "../ui/shell.js";
import { button, field, form, select } from "../ui/widgets.js";
import * as say from "./people.en.json";

const LONGEST_NOTE = 500;

/**
 * A report names a game. Away from a table, that is the latest one with this player.
 * @param {Api.Player} player @param {string | undefined} gameId @param {() => void} onDone
 */
export function openReport(player, gameId, onDone) {
  const game = new Loading(async () => gameId ?? latestGameWith(player));
  let isSent = false;
  const questions = (/** @type {string} */ game_id) =>
    form(
      ".stack",
      async ({ reason, note }) => {
        const body = { player_id: player.id, game_id, reason, note: note.trim() || undefined };
        await asPlayer.reportPlayer(/** @type {Api.ReportRequest} */ (body));
        isSent = true;
        announce(say.sent);
      },
      h("p", say.anonymous({ name: h("bdi", player.name) })),
      select(say.reason, "reason", Object.entries(say.reasons)),
      field(say.note, { name: "note", required: false, maxlength: LONGEST_NOTE, autocomplete: "off" }),
      h("button.primary", say.send),
    );
  const ending = (/** @type {string} */ text) => [h("p", text), button("", say.done, onDone)];
  openSheet(say.reportTitle, () =>
    game.view((id) => {
      if (!id) return ending(say.noSharedGame);
      return isSent ? ending(say.thanks) : questions(id);
    }),
  );
}

/** Returns the game's id, or null. Games under way come first. @param {Api.Player} player */
async function latestGameWith({ id }) {
  for (const filter of /** @type {const} */ (["active", "finished"])) {
    for await (const game of asPlayer.allGames({ filter })) {
      if (game.seats.some((seat) => seat.player_id === id)) return game.id;
    }
  }
  return null;
}
