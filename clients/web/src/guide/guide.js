// How to play, told from the table's own options.

import { h } from "../ui/dom.js";
import { openSheet } from "../ui/shell.js";
import { GUIDES } from "../variants/guides.js";
import { variantNamed, variantTitle } from "../variants/registry.js";

/** @param {Pick<Api.Game, "variant" | "rules">} game */
export function openGuide({ variant, rules }) {
  const { aim, chapters } = GUIDES[variantNamed(variant).guide](rules);
  openSheet("How to play", () =>
    h(
      "div.guide",
      { tabindex: 0, role: "group", "aria-label": `The rules of ${variantTitle(variant)}` },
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
