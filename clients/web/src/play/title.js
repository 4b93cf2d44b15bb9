// What a game belongs to, and its name in the bar. That opens the table's rules, and in a player's first game of its kind, How to play.

import { openGuide } from "../later.js";
import { rulesSummary } from "../lobby/rules-summary.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { variantTitle } from "../variants/registry.js";
import * as say from "./game.en.json";

/** @param {Api.Game} game */
export function titleButton(game) {
  const name = variantTitle(game.variant);
  if (isFirstRound(game)) {
    const onclick = () => {
      remember(`first-round:${game.variant}`, "");
      openGuide(game);
    };
    return h("button.title", { onclick }, name, h("small.first-game", " ", say.howToPlay));
  }
  const guide = h("button", { onclick: () => openGuide(game) }, say.howToPlay);
  const onclick = () => openSheet(say.atThisTable({ game: name }), () => [rulesSummary(game), guide]);
  const below = h("small", " ", game.round && [say.round({ number: game.round.number }), " · "], h("u", say.rules));
  return h("button.title", { onclick }, name, below);
}

/**
 * Whether this is the first round of such a game that the device shows, and How to play is still unread.
 * @param {Api.Game} game
 */
function isFirstRound({ id, variant, round }) {
  if (!round) return false;
  const thisRound = `${id} ${round.number}`;
  if (recall(`first-round:${variant}`) === null) remember(`first-round:${variant}`, thisRound);
  return recall(`first-round:${variant}`) === thisRound;
}

/** Leads to the game's tournament or club, if it has one. @param {Api.Game} game */
export function clubLink({ tournament_id: tournament, club_id: club }) {
  if (tournament) return h("a.button", { href: `#tournament/${tournament}` }, say.toTournament);
  return club && h("a.button", { href: `#club/${club}` }, say.toClub);
}
