// The tables that anyone may join.

import { Live } from "rummy-client";
import { someNames } from "../home/game-entries.js";
import { firstItems } from "../net/lists.js";
import { asPlayer, currentPlayer } from "../net/player.js";
import { inWords } from "../net/refusals.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import * as common from "../ui/ui.en.json";
import { actionButton, select, subpage } from "../ui/widgets.js";
import { NO_CONNECTION } from "../ui/words.js";
import { isKnown, variantTitle } from "../variants/registry.js";
import { openNewTable } from "./new-table.js";
import * as say from "./public-tables.en.json";
import { gameLength, STACKED_DEAL, timeLimit } from "./rule-words.js";
import { GAME_CHOICES } from "./variants.js";

const POLL_MS = 10_000;
const PAGE = 20;

export function publicTablesScreen() {
  let variant = "";
  let wanted = PAGE;
  /** @type {{ of: string, tables: Api.Lobby[] } | null} */
  let found = null;
  let refusal = "";
  const live = new Live({
    async load() {
      const of = /** @type {Api.Game["variant"] | ""} */ (variant);
      found = {
        of,
        tables: await firstItems((page) => asPlayer.allLobbies({ variant: of || undefined, ...page }), wanted + 1),
      };
      refusal = "";
    },
    onError: (error) => (refusal = inWords(error)),
    onChange: repaint,
    pollMs: POLL_MS,
  });
  const choose = (/** @type {string} */ name) => {
    variant = name;
    live.refresh();
  };
  const showMore = () => {
    wanted += PAGE;
    return live.refresh();
  };
  const make = () => openNewTable({ isPublic: true, ...(variant && { variant }) });

  function list() {
    if (refusal || live.state === "offline") return h("p", refusal || NO_CONNECTION);
    if (found?.of !== variant) return h("p.dim.loading", common.loading);
    const tables = found.tables.slice(0, wanted).filter((table) => isKnown(table.variant));
    return [
      tables.length ? h("ul.inbox", tables.map(lobbyEntry)) : h("p.dim", say.empty),
      found.tables.length > wanted && actionButton(".quiet", say.more, showMore),
    ];
  }

  const view = () =>
    subpage(
      say.title,
      h("button.primary", { onclick: make }, say.make),
      h("div.panel", select(say.show, "shown", [["", say.allGames], ...GAME_CHOICES], variant, choose), list()),
    );
  return { view, title: () => say.title, stop: () => live.close() };
}

/** @param {Api.Lobby} table */
export function lobbyEntry(table) {
  const { variant, seats, settings, free_seats: free = 0 } = table;
  const people = seats.map(({ seat }) => seat);
  const isYours = seats.some((seat) => seat.player_id === currentPlayer()?.id);
  const title = say.table({ game: variantTitle(variant), names: someNames(table, people) });
  const warning = table.scenario && h("b", `${STACKED_DEAL}. `);
  const terms = h(
    "small",
    warning,
    settings.rated && [say.rated, " "],
    `${timeLimit(settings)}. ${gameLength(table)}.`,
  );
  const badge = h("span.badge", isYours ? say.yours : say.freeSeats({ count: free }));
  return h(
    "li",
    { key: table.id },
    h("a", { href: `#join/${table.join_code}` }, h("span.grow", title, " ", terms), badge),
  );
}
