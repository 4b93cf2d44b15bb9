// Builds the page into chalicelib/web/static. With --check it writes nothing, and fails if that folder is out of date.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { minify } from "@swc/core";
import { build } from "esbuild";
import { cataloguesIn, declareCatalogues, LANGUAGES, unusedKeys } from "./tools/catalogues.js";
import { EVERY_SCREEN, esbuildTarget, TV } from "./tools/compatibility/browsers.js";
import { HERE, read, sources } from "./tools/sources.js";

const OUTPUT = join(HERE, "../../chalicelib/web/static");
const unusedSources = new Set(sources(/\.(js|css)$/));

/** Returns the text of each output, by its name. @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: HERE,
    outdir: OUTPUT,
    bundle: true,
    minify: true,
    format: "esm",
    target: esbuildTarget(TV),
    charset: "utf8",
    loader: { ".svg": "dataurl" },
    ...options,
    write: false,
    metafile: true,
  });
  for (const path of Object.keys(metafile.inputs)) unusedSources.delete(path);
  return outputFiles.map(({ path, text }) => ({ name: basename(path), text }));
}

/** @param {string} language */
const speaking = (language) => ({ define: { LANGUAGE: JSON.stringify(language) }, plugins: [cataloguesIn(language)] });

/** Each name ends in a digest. @param {string} language */
async function scriptsIn(language) {
  const names = { entryNames: `[name]-${language}-[hash]`, chunkNames: `phone-${language}-[hash]` };
  const options = { ...speaking(language), ...names, loader: { ".css": /** @type {const} */ ("empty") } };
  // What these two share is the whole of main.js. That chunk is the phone's script, and the entry `main` is left out.
  const outputs = [
    ...(await bundle({
      ...options,
      entryPoints: ["src/main.js", "src/extras.js"],
      splitting: true,
      target: esbuildTarget(EVERY_SCREEN),
    })),
    ...(await bundle({ ...options, entryPoints: { tv: "src/tv/main.js" } })),
  ];
  const [phone, extras, tv] = ["phone", "extras", "tv"].flatMap((kind) =>
    outputs.filter(({ name }) => name.startsWith(kind)),
  );
  // SWC inlines what is used once, as most messages are. That takes 4 KB off a first screen.
  const { code } = await minify(phone.text, { module: true, ecma: 2020 });
  return { phone: { ...phone, text: code }, extras: { ...extras, text: extras.text + licences() }, tv };
}

/** One sheet serves every screen and language. */
async function styles() {
  const stdin = { contents: 'import "./src/extras.js"; import "./src/tv/main.js";', resolveDir: HERE };
  const [, sheet] = await bundle({ ...speaking("en"), stdin });
  return sheet.text.trim();
}

/** Returns the text of each built file, by its name. */
async function builtFiles() {
  /** @type {Map<string, string>} */
  const files = new Map();
  /** @type {Record<string, Record<string, string>>} */
  const names = {};
  for (const language of LANGUAGES) {
    const scripts = Object.entries(await scriptsIn(language));
    for (const [, { name, text }] of scripts) files.set(name, text);
    names[language] = Object.fromEntries(scripts.map(([kind, { name }]) => [kind, name]));
  }
  const others = [
    ...(await bundle({
      entryPoints: { page: "src/start.js" },
      format: "iife",
      define: { SCRIPTS: JSON.stringify(names) },
    })),
    ...(await bundle({
      entryPoints: { docs: "src/reference/docs.js", sw: "src/alerts/service-worker.js" },
      target: esbuildTarget(EVERY_SCREEN),
    })),
  ];
  for (const { name, text } of others) files.set(name, text);
  const icon = `data:image/svg+xml,${encodeURIComponent(read("src/icon.svg"))}`;
  const sheet = await styles();
  for (const name of ["index.html", "docs.html"]) {
    const html = read(`src/${name}`).replace(/^\s+|<!--.*?-->/gm, "");
    files.set(
      name,
      html.replace("{icon}", icon).replace("{styles}", () => sheet),
    );
  }
  return files;
}

/** Returns a comment with the whole licence of each library in the page. */
function licences() {
  const libraries = Object.keys(JSON.parse(read("package.json")).dependencies);
  return libraries.map((name) => `/*! ${name}\n\n${read(`node_modules/${name}/LICENSE`)}\n*/\n`).join("");
}

/** @param {Map<string, string>} files */
function outdatedNames(files) {
  const isCurrent = (/** @type {string} */ name) =>
    existsSync(join(OUTPUT, name)) && readFileSync(join(OUTPUT, name), "utf8") === files.get(name);
  return [...new Set([...files.keys(), ...readdirSync(OUTPUT)])].filter((name) => !isCurrent(name));
}

declareCatalogues();
const files = await builtFiles();
if (process.argv.includes("--check")) {
  const unused = [...unusedSources, ...unusedKeys()];
  if (unused.length) throw new Error(`Nothing uses these:\n${unused.join("\n")}`);
  const outdated = outdatedNames(files);
  if (outdated.length) {
    console.error(`The built page is out of date (${outdated.join(", ")}). Run \`make page\` and commit the result.`);
    process.exitCode = 1;
  }
} else {
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT);
  for (const [name, text] of files) writeFileSync(join(OUTPUT, name), text);
}
