// A player's record in each game.

import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { Loading } from "../ui/loading.js";
import { variantTitle } from "../variants/registry.js";
import * as say from "./people.en.json";

/** Returns a view that fetches the figures when it is first shown. @param {string} playerId */
export function statistics(playerId) {
  /** @type {Loading<Api.Profile>} */
  const profile = new Loading(() => asPlayer.getProfile(playerId));
  return () =>
    profile.view(({ stats, counting }) => {
      const rows = stats.filter(({ played }) => played > 0).map(row);
      const head = Object.values(say.columns).map((title) => h("th", { scope: "col" }, title));
      return [
        rows.length ? h("table.figures", h("thead", h("tr", head)), h("tbody", rows)) : h("p.dim", say.noGames),
        counting && h("p.dim", say.counting),
      ];
    });
}

/** @param {Api.VariantStats} stats */
function row({ variant, played, won, abandoned, rating }) {
  const cells = [played, won, abandoned, rating ?? "–"].map((figure) => h("td", figure));
  return h("tr", h("th", { scope: "row" }, variantTitle(variant)), cells);
}
