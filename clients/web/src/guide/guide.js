// How to play, told from the table's own options.

import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { GUIDES } from "../variants/guides.js";
import { variantNamed, variantTitle } from "../variants/registry.js";
import * as say from "./guide.en.json";

/** @param {Pick<Api.Game, "variant" | "rules">} game */
export function openGuide({ variant, rules }) {
  const { aim, chapters } = GUIDES[variantNamed(variant).guide](rules);
  openSheet(say.title, () =>
    h(
      "div.guide",
      { tabindex: 0, role: "group", "aria-label": say.rulesOf({ game: variantTitle(variant) }) },
      h("p.aim", h("b", variantTitle(variant), ". "), aim),
      Object.entries(chapters).map(([title, lines]) => chapter(title, lines)),
    ),
  );
}

/**
 * @param {string} title
 * @param {import("../variants/variant.js").Line[]} lines
 */
function chapter(title, lines) {
  const items = lines.flatMap((line) => (line ? h("li", line) : []));
  return items.length > 0 && h("section", h("h3", title), h("ul", items));
}
