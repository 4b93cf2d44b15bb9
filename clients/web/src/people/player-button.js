import { openPlayer } from "../later.js";
import { h } from "../ui/dom.js";

/** Shows a name that opens the player's sheet. @param {Api.Player} player @param {string} [gameId] */
export const playerButton = (player, gameId) =>
  h("button.link.person", { type: "button", onclick: () => openPlayer(player, gameId) }, h("bdi", player.name));
