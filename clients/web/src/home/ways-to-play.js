// The ways into a new game.

import { openNewTable, openQuickMatch } from "../later.js";
import { levelSelect, usualLevel } from "../lobby/levels.js";
import { gameSelect } from "../lobby/variants.js";
import { asPlayer, openGame } from "../net/player.js";
import { NOT_A_CODE } from "../net/refusals.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { codeIn, isCode, placeIn } from "../ui/pasted.js";
import { complain } from "../ui/shell.js";
import { codeField, form, panel } from "../ui/widgets.js";
import { FIRST_VARIANT } from "../variants/registry.js";
import * as say from "./home.en.json";

export function computerPanel() {
  /** @type {Api.Game["variant"]} */
  const variant = recall("computer")?.variant ?? FIRST_VARIANT;
  const play = () => openGame(asPlayer.createGame, { variant, bots: [usualLevel()] });
  const chooseRules = () => openNewTable({ variant, seats: 2, bots: 1, isRated: false, isPublic: false });
  const choose = (/** @type {string} */ chosen) => remember("computer", { ...recall("computer"), variant: chosen });
  const game = gameSelect("variant", variant, choose);
  return form(
    ".panel",
    play,
    h("div.pair", game, levelSelect(say.level, "level")),
    h("button.primary", say.playComputer),
    h("button.link.aside", { type: "button", onclick: chooseRules }, say.chooseRules),
  );
}

export function friendsPanel() {
  return panel(
    say.playWithPeople,
    h(
      "div.thirds",
      h("button", { onclick: () => openNewTable() }, say.newTable),
      h("button", { onclick: openQuickMatch }, say.quickMatch),
      h("a.button", { href: "#tables" }, say.publicTables),
    ),
    form(".inline", follow, codeField(say.joinField), h("button", say.join)),
  );
}

/** @param {Record<string, string>} fields */
function follow({ code: pasted }) {
  const { place, argument } = placeIn(pasted);
  const code = codeIn(pasted);
  if (argument && ["watch", "game", "recover", "clubs", "club", "tournament"].includes(place))
    location.hash = `${place}/${argument}`;
  else if (isCode(code)) location.hash = `join/${code}`;
  else complain(NOT_A_CODE);
}
