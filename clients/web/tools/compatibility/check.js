// Fails if a script or a style sheet uses what the oldest supported browsers lack.
// Scripts must suit the TV too. Which styles reach the TV is only known in a browser: see tv-rules.js.

import { read, sources } from "../sources.js";
import { EVERY_SCREEN, lacking, TV } from "./browsers.js";
import { featuresOfScripts } from "./scripts.js";
import { faultsOfStyles } from "./styles.js";

/** src/ui/polyfills.js adds these to the TV’s script, and the other browsers have them. */
const POLYFILLED = [
  "javascript.builtins.Array.at",
  "javascript.builtins.Array.findLast",
  "api.Element.replaceChildren",
];
/** Each line of these that names a feature in a comment must be found to use it. */
const CANARIES = ["tools/compatibility/canary.js", "tools/compatibility/canary.css"];

const faults = [
  ...featuresOfScripts([CANARIES[0]])
    .filter(({ name }) => !POLYFILLED.includes(name))
    .map(({ path, line, name }) => ({ path, place: line, name, browsers: lacking(name, TV) }))
    .filter(({ browsers }) => browsers.length),
  ...[...sources(/\.css$/), CANARIES[1]]
    .flatMap((path) => faultsOfStyles(path, EVERY_SCREEN))
    .map((fault) => ({ ...fault, place: ` ${fault.selector}` })),
];

const complaints = faults
  .filter(({ path }) => !CANARIES.includes(path))
  .map(({ path, place, name, browsers }) => `${path}:${place} uses ${name}, which ${browsers.join(" and ")} cannot.`);
for (const canary of CANARIES) {
  const expected = read(canary)
    .match(/\b(api|css|javascript)\.[\w.-]+/g)
    ?.join(" ");
  const found = faults.flatMap(({ path, name }) => (path === canary ? name : [])).join(" ");
  if (found !== expected) complaints.push(`The check is broken. In ${canary} it found only, or also: ${found}`);
}
if (complaints.length) {
  console.error(`${complaints.join("\n")}\nSee "Browsers" in docs/page.md.`);
  process.exitCode = 1;
}
