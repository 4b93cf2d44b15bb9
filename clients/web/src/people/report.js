// Reporting a player to whoever runs the server.

import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { announce, openSheet } from "../ui/shell.js";
import { button, field, form, select } from "../ui/widgets.js";
import * as say from "./people.en.json";

/** @typedef {Pick<Api.ReportRequest, "game_id" | "club_id" | "message_id">} Occasion */

const LONGEST_NOTE = 500;

/**
 * A report names a game or a message. Away from both, it names the latest game with this player.
 * @param {Api.Player} player @param {Occasion | undefined} occasion @param {() => void} onDone
 */
export function openReport(player, occasion, onDone) {
  const game = new Loading(async () => occasion ?? latestGameWith(player));
  let isSent = false;
  const questions = (/** @type {Occasion} */ where) =>
    form(
      ".stack",
      async ({ reason, note }) => {
        const body = { player_id: player.id, ...where, reason, note: note.trim() || undefined };
        await asPlayer.reportPlayer(/** @type {Api.ReportRequest} */ (body));
        isSent = true;
        announce(say.sent);
      },
      h("p", say.anonymous({ name: h("bdi", player.name) })),
      select(say.reason, "reason", Object.entries(say.reasons), where.message_id && "abuse"),
      field(say.note, { name: "note", required: false, maxlength: LONGEST_NOTE, autocomplete: "off" }),
      h("button.primary", say.send),
    );
  const ending = (/** @type {string} */ text) => [h("p", text), button("", say.done, onDone)];
  openSheet(say.reportTitle, () =>
    game.view((where) => {
      if (!where) return ending(say.noSharedGame);
      return isSent ? ending(say.thanks) : questions(where);
    }),
  );
}

/** Returns null if there is none. Games under way come first. @param {Api.Player} player */
async function latestGameWith({ id }) {
  for (const filter of /** @type {const} */ (["active", "finished"])) {
    for await (const game of asPlayer.allGames({ filter })) {
      if (game.seats.some((seat) => seat.player_id === id)) return { game_id: game.id };
    }
  }
  return null;
}
