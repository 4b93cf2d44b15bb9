// The page's source files. Paths are relative to clients/web.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = fileURLToPath(new URL("..", import.meta.url));

export const read = (/** @type {string} */ path) => readFileSync(join(HERE, path), "utf8");

/** @param {RegExp} pattern */
export function sources(pattern) {
  const names = readdirSync(join(HERE, "src"), { recursive: true, encoding: "utf8" });
  return names.map((name) => `src/${name.replaceAll(sep, "/")}`).filter((path) => pattern.test(path));
}
