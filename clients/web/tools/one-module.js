// Prints one module of the page with all that it imports, for a test to call: node one-module.js PATH [LANGUAGE]

import { build } from "esbuild";
import { cataloguesIn } from "./catalogues.js";
import { HERE } from "./sources.js";

const [path, language = "en"] = process.argv.slice(2);
await build({
  absWorkingDir: HERE,
  entryPoints: [`src/${path}`],
  bundle: true,
  format: "esm",
  loader: { ".css": "empty" },
  define: { LANGUAGE: JSON.stringify(language) },
  plugins: [cataloguesIn(language)],
});
