// Prints, as JSON, the style rules that the oldest TV cannot follow. The browser tests fail if one applies on a TV.

import { sources } from "../sources.js";
import { TV } from "./browsers.js";
import { faultsOfStyles } from "./styles.js";

console.log(JSON.stringify(sources(/\.css$/).flatMap((path) => faultsOfStyles(path, TV))));
