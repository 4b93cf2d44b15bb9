// A catalogue is a file NAME.LANGUAGE.json for each language. The source imports the English one, and gets a module
// with an export for each key: a string, or a function of the message's arguments. An object is a group of messages.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { compile, stricter } from "./icu.js";
import { HERE, read, sources } from "./sources.js";

/** @import { Kind, Message } from "./icu.js" */
/** @typedef {Map<string, Message | Catalogue>} Catalogue */

export const LANGUAGES = ["en", "de"];
const ENGLISH = /\.en\.json$/;
/** tsconfig.json lays this folder over src. */
const DECLARATIONS = join(HERE, ".catalogues");
/** @type {Record<Kind, (shown: string) => string>} */
const TYPES = {
  content: (shown) => shown,
  choice: () => "string | number | boolean | null | undefined",
  number: () => "number",
  moment: () => "string | number",
  list: (shown) => `readonly (${shown})[]`,
  tag: () => "(content: Content) => Content",
};

/** @param {object} group @param {string} language @param {string} place For an error. @returns {Catalogue} */
export function compiled(group, language, place) {
  /** @param {string} key @param {string | object} value */
  function entry(key, value) {
    if (typeof value !== "string") return compiled(value, language, `${place}, ${key}`);
    try {
      return compile(value, language);
    } catch (error) {
      throw new Error(`${place}, ${key}: ${error instanceof Error && error.message}`);
    }
  }
  return new Map(Object.entries(group).map(([key, value]) => [key, entry(key, value)]));
}

/** @param {string} englishPath @param {string} language */
function catalogue(englishPath, language) {
  const path = englishPath.replace(ENGLISH, `.${language}.json`);
  return compiled(JSON.parse(readFileSync(path, "utf8")), language, path);
}

/** Gives esbuild each catalogue in this language. @param {string} language @returns {import("esbuild").Plugin} */
export const cataloguesIn = (language) => ({
  name: "catalogues",
  setup(build) {
    build.onLoad({ filter: ENGLISH }, ({ path }) => {
      const entries = [...catalogue(path, language)];
      const lines = entries.map(([key, entry]) => `const $${key} = ${code(entry)}; export { $${key} as ${key} };`);
      const imports = 'import { h } from "./dom.js"; import * as formats from "./formats.js";';
      return { contents: [imports, ...lines].join("\n"), resolveDir: join(HERE, "src/ui") };
    });
  },
});

/** @param {Message | Catalogue} entry @returns {string} */
function code(entry) {
  if (!(entry instanceof Map)) return entry.code;
  return `{${[...entry].map(([key, each]) => `${JSON.stringify(key)}: ${code(each)}`)}}`;
}

/** Writes each catalogue's types for tsc. It throws where the languages differ in their keys or arguments. */
export function declareCatalogues() {
  rmSync(DECLARATIONS, { recursive: true, force: true });
  for (const path of sources(ENGLISH)) {
    const target = join(DECLARATIONS, relative("src", path).replace(/json$/, "d.json.ts"));
    const dom = relative(dirname(target), join(HERE, "src/ui/dom.js")).replaceAll("\\", "/");
    const versions = LANGUAGES.map((language) => catalogue(join(HERE, path), language));
    const lines = types(versions, path).map(
      ([key, type]) => `declare const $${key}: ${type};\nexport { $${key} as ${key} };`,
    );
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, [`import type { Content } from "${dom}";`, ...lines].join("\n"));
  }
}

/** @param {Catalogue[]} versions One for each language. @param {string} place @returns {string[][]} */
export function types(versions, place) {
  return [...new Set(versions.flatMap((version) => [...version.keys()]))].map((key) => {
    const entries = versions.map((version, index) => {
      const entry = version.get(key);
      if (!entry) throw new Error(`${place}, ${key}: It is missing in "${LANGUAGES[index]}".`);
      return entry;
    });
    if (entries.every((entry) => entry instanceof Map)) {
      const members = types(entries, `${place}, ${key}`);
      return [key, `{ ${members.map(([name, type]) => `${JSON.stringify(name)}: ${type};`).join(" ")} }`];
    }
    const messages = entries.flatMap((entry) => (entry instanceof Map ? [] : [entry]));
    const names = new Set(messages.map(({ parameters }) => [...parameters.keys()].sort().join()));
    if (names.size > 1 || messages.length < entries.length) {
      throw new Error(`${place}, ${key}: The languages differ in its arguments (${[...names].join(" and ")}).`);
    }
    return [key, messageType(messages)];
  });
}

/** A message without tags gives a plain string, if what it shows is plain too. @param {Message[]} versions */
function messageType(versions) {
  const hasMarkup = versions.some((message) => message.hasMarkup);
  /** @type {Map<string, Kind>} */
  const kinds = new Map();
  for (const [name, kind] of versions.flatMap(({ parameters }) => [...parameters])) {
    kinds.set(name, stricter(kind, kinds.get(name)));
  }
  if (!kinds.size) return hasMarkup ? "Content" : "string";
  const values = (/** @type {string} */ shown) =>
    `(values: { ${[...kinds].map(([name, kind]) => `${name}: ${TYPES[kind](shown)};`).join(" ")} })`;
  return `{ ${hasMarkup ? "" : `${values("string | number")}: string;`} ${values("Content")}: Content }`;
}

/** Returns each key that no module names, as "PATH, KEY". @param {string[]} paths @param {typeof read} textOf */
export function unusedKeys(paths = sources(/\.js(on)?$/), textOf = read) {
  const used = new Set();
  for (const path of paths.filter((each) => each.endsWith(".js"))) {
    const text = textOf(path);
    for (const [, name, target] of text.matchAll(/^import \* as (\w+) from "(.+\.en\.json)"/gm)) {
      const keys = text.matchAll(new RegExp(`\\b${name}\\.(\\w+)`, "g"));
      for (const [, key] of keys) used.add(`${posix.join(posix.dirname(path), target)}, ${key}`);
    }
  }
  return paths
    .filter((path) => ENGLISH.test(path))
    .flatMap((path) => Object.keys(JSON.parse(textOf(path))).map((key) => `${path}, ${key}`))
    .filter((key) => !used.has(key));
}
