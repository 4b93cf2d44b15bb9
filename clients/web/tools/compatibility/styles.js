// Finds the features that a style sheet still uses once esbuild has lowered it, and names them as MDN's data does.

import { generate, parse, walk } from "css-tree";
import { transformSync } from "esbuild";
import { read } from "../sources.js";
import { esbuildTarget, feature, lacking, TV } from "./browsers.js";

/** @import { CssNode, WalkContext } from "css-tree" */

/** A browser that ignores these loses only polish. */
const HARMLESS =
  /\.(accent-color|color-scheme|cursor|forced-color-adjust|overscroll-behavior.*|scrollbar-color|text-underline-offset|focus-visible|marker)(\.|$)/;
const FUNCTION_GROUPS = ["", "color.", "gradient.", "easing-function.", "transform-function.", "basic-shape."];
const UNITS = /** @type {const} */ ([
  [/^[dls]v/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
]);

/**
 * Lists what some of these browsers lack, with the selector of each rule that is affected.
 * @param {string} path @param {import("./browsers.js").Versions} versions
 */
export function faultsOfStyles(path, versions) {
  const { code } = transformSync(read(path), { loader: "css", target: esbuildTarget(TV) });
  /** @type {{ path: string, selector: string, name: string, browsers: string[] }[]} */
  const faults = [];
  walk(parse(code, { parseCustomProperty: true }), function (node) {
    if (this.atrule?.name === "supports" || hasFallback(this.declaration ?? node, this)) return;
    // Any element may be given an animation.
    const selector = this.rule && this.atrule?.name !== "keyframes" ? generate(this.rule.prelude) : "*";
    for (const name of featuresAt(node, this).filter((each) => !HARMLESS.test(each))) {
      const browsers = lacking(name, versions);
      if (browsers.length) faults.push({ path, selector, name, browsers });
    }
  });
  return faults;
}

/** Whether the same property, perhaps with a prefix, comes just before. @param {CssNode} node @param {WalkContext} context */
function hasFallback(node, { block }) {
  const siblings = block?.children.toArray() ?? [];
  const before = siblings[siblings.indexOf(node) - 1];
  return (
    node.type === "Declaration" &&
    before?.type === "Declaration" &&
    before.property.replace(/^-\w+-/, "") === node.property
  );
}

/** @param {CssNode} node @param {WalkContext} context */
function featuresAt(node, { block, declaration }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const list = node.children?.first;
      const isList = list?.type === "SelectorList" && /[,> +~]|.[.[:]/.test(generate(list));
      return [`css.selectors.${node.name}`, ...(isList ? [`css.selectors.${node.name}.selector_list`] : [])];
    }
    case "Declaration":
      return node.property.startsWith("-") ? [] : [`css.properties.${node.property}`];
    case "Identifier": {
      // The data on `start` and `end` is about flex boxes. Grids have always had them.
      const isOld = /^(start|end)$/.test(node.name) && !(block && generate(block).includes("display:flex"));
      return isOld ? [] : [`${property}.${node.name}`];
    }
    case "Operator":
      return node.value.trim() === "/" ? [`${property}.alt_text`] : [];
    case "Dimension":
      return [`css.types.length.${UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? node.unit}`];
    case "Function": {
      const name = node.name === "linear" ? "linear-function" : node.name;
      return FUNCTION_GROUPS.map((group) => `css.types.${group}${name}`).filter(feature);
    }
    default:
      return [];
  }
}
