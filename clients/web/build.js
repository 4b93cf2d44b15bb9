// Builds the page into chalicelib/web/static. With --check it writes nothing, and fails if that folder is out of date.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { cataloguesIn, declareCatalogues, LANGUAGES, unusedKeys } from "./tools/catalogues.js";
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
    target: "es2022",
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
async function pageIn(language) {
  const [script, styles] = await bundle({
    entryPoints: ["src/main.js"],
    entryNames: `page-${language}-[hash]`,
    define: { LANGUAGE: JSON.stringify(language) },
    footer: { js: licences() },
    plugins: [cataloguesIn(language)],
  });
  return { language, script, styles };
}

/** Returns the text of each built file, by its name. */
async function builtFiles() {
  const pages = await Promise.all(LANGUAGES.map(pageIn));
  const scripts = Object.fromEntries(pages.map(({ language, script }) => [language, script.name]));
  const outputs = [
    ...pages.map(({ script }) => script),
    ...(await bundle({
      entryPoints: { page: "src/start.js" },
      format: "iife",
      define: { SCRIPTS: JSON.stringify(scripts) },
    })),
    ...(await bundle({ entryPoints: { docs: "src/reference/docs.js" } })),
  ];
  const files = new Map(outputs.map(({ name, text }) => [name, text]));
  const icon = `data:image/svg+xml,${encodeURIComponent(read("src/icon.svg"))}`;
  for (const name of ["index.html", "docs.html"]) {
    files.set(
      name,
      read(`src/${name}`)
        .replace("{icon}", icon)
        .replace("{styles}", () => pages[0].styles.text.trim()),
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
  unusedSources.delete("src/ui/language.js"); // Account is about to import it.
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
