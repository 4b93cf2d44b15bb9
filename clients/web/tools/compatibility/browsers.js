// The oldest browsers that the page runs on, and what they lack by MDN's data. src/ui/too-old.css turns older ones away.

import { createRequire } from "node:module";

/** @import { CompatData, Identifier } from "@mdn/browser-compat-data/types" */
/** @typedef {Partial<Record<"chrome" | "firefox" | "safari_ios", number>>} Versions */

/** @type {Versions} */
export const EVERY_SCREEN = { chrome: 108, firefox: 121, safari_ios: 15.4 };
/** @type {Versions} */
export const TV = { ...EVERY_SCREEN, chrome: 79 };

/** @param {Versions} versions */
export const esbuildTarget = ({ chrome, firefox, safari_ios }) => [
  `chrome${chrome}`,
  `firefox${firefox}`,
  `ios${safari_ios}`,
];

/** @type {CompatData | undefined} */
let data;

/** Returns a feature such as "css.properties.gap", if there is one. @param {string} name @returns {Identifier | undefined} */
export function feature(name) {
  data ??= createRequire(import.meta.url)("@mdn/browser-compat-data");
  return name.split(".").reduce((group, part) => group?.[part], /** @type {any} */ (data));
}

/** Lists the browsers that lack a feature, or need a prefix or a flag for it. @param {string} name @param {Versions} versions */
export function lacking(name, versions) {
  const support = feature(name)?.__compat?.support;
  if (!support) return [];
  const has = (/** @type {[string, number]} */ [browser, version]) =>
    [support[/** @type {keyof Versions} */ (browser)] ?? []]
      .flat()
      .filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name)
      .some(({ version_added }) => parseFloat(String(version_added).replace("≤", "")) <= version);
  return Object.entries(versions)
    .filter((browser) => !has(browser))
    .map((browser) => browser.join(" "));
}
