import { openPlayer } from "../later.js";
import { h } from "../ui/dom.js";

/** Shows a name that opens the player's sheet. @param {Api.Player} player @param {import("./report.js").Occasion} [occasion] */
export const playerButton = (player, occasion) =>
  h("button.link.person", { type: "button", onclick: () => openPlayer(player, occasion) }, h("bdi", player.name));
