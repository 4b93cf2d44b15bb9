// The best-rated players of each game.

import { gameSelect } from "../lobby/variants.js";
import { asPlayer, currentPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { subpage } from "../ui/widgets.js";
import { FIRST_VARIANT } from "../variants/registry.js";
import * as say from "./people.en.json";
import { playerButton } from "./player-button.js";

export function leaderboardScreen() {
  /** @type {string} */
  let variant = recall("board") ?? FIRST_VARIANT;
  let board = boardOf(variant);
  const choose = (/** @type {string} */ name) => {
    remember("board", name);
    variant = name;
    board = boardOf(name);
  };
  const view = () =>
    subpage(say.leaderboards, h("div.panel", gameSelect("board", variant, choose), board.view(ranking)));
  return { view, title: () => say.leaderboards };
}

/** @param {string} variant @returns {Loading<Api.Leaderboard>} */
const boardOf = (variant) => new Loading(() => asPlayer.getLeaderboard(variant));

/** @param {Api.Leaderboard} board */
function ranking({ items, you }) {
  const own = you
    ? you.rank
      ? say.ownRank({ rating: you.rating, rank: you.rank })
      : say.ownRating(you)
    : say.notRanked;
  return [
    h("p.note", own),
    items.length ? h("ol.roster.seated.board", items.map(place)) : h("p.dim", say.nobodyRanked),
  ];
}

/** @param {Api.LeaderboardEntry} entry */
const place = ({ rank, player_id: id, name, rating }) =>
  h(
    "li",
    { key: id, "data-own": id === currentPlayer()?.id },
    h("span.place", `${rank}.`),
    h("span.grow", playerButton({ id, name })),
    h("b", rating),
  );
