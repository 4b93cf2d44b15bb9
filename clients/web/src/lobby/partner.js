// The host's choice of a partner, in the lobby of a game that has partners.

import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/shell.js";
import { select } from "../ui/widgets.js";
import { nameOf } from "../ui/words.js";
import { variantOf } from "../variants/registry.js";
import * as say from "./lobby.en.json";

/** @param {import("rummy-client").Table} table @param {Api.Game} game */
export function partnerChoice(table, game) {
  const { settings, seats, invited = [], partner = "" } = game;
  if (settings.quick_match || !variantOf(game).options.hasPartners?.(settings.seat_count)) return null;
  const people = [...seats.slice(1), ...invited.filter(({ state }) => state === "open")];
  const hasGuest = seats.slice(1).some((seat) => seat.player_id);
  /** @type {[string, string | false][]} */
  const all = [
    ["", !partner && (settings.shuffle_seats ? say.partners.byLot : say.partners.third)],
    ["first", (!hasGuest || partner === "first") && say.partners.first],
    ...people.map(({ player_id: id = "", name }) => /** @type {[string, string]} */ ([id, id && name])),
    ["bot", !settings.rated && say.partners.bot],
  ];
  const choices = all.filter(([, text]) => text);
  const chosen = choices.find(([value]) => value === partner)?.[1];
  if (game.you?.seat !== game.host) {
    return h("p.note", say.hostsPartner({ host: nameOf(game, game.host), partner: h("bdi", chosen) }));
  }
  const choose = (/** @type {string} */ partner) =>
    attempt(() => table.update(() => asPlayer.choosePartner(table.id, { partner })));
  return select(say.yourPartner, "partner", choices, partner, choose);
}
