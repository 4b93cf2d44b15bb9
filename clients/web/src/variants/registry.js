// The games that the page can show. Nothing outside a variant's own folder, this file and guides.js may name one.

import { addRefusalWords } from "../net/refusals.js";
import { basic } from "./basic/index.js";
import { canasta } from "./canasta/index.js";
import { classic } from "./classic/index.js";
import { contract } from "./contract/index.js";
import { gin } from "./gin/index.js";
import { indian } from "./indian/index.js";
import { kalooki } from "./kalooki/index.js";
import { romme } from "./romme/index.js";
import { rummy500 } from "./rummy500/index.js";

/** @import { Variant } from "./variant.js" */

/** The forms offer the games in this order, and begin with the first. */
export const VARIANTS = [romme, kalooki, basic, gin, rummy500, indian, contract, canasta];
export const FIRST_VARIANT = VARIANTS[0].name;

for (const { words } of VARIANTS) addRefusalWords(words.refusals);

/** A later release of the server may have a game that this page lacks. */
export const isKnown = (/** @type {string} */ name) => VARIANTS.some((variant) => variant.name === name);

/**
 * An unknown game gets a stand-in, so that lists can still name it.
 * @type {(name: string) => Variant}
 */
export const variantNamed = (name) =>
  VARIANTS.find((variant) => variant.name === name) ?? { ...classic, name, title: name, blurb: "" };

export const variantOf = (/** @type {{ variant: string }} */ game) => variantNamed(game.variant);

export const variantTitle = (/** @type {string} */ name) => variantNamed(name).title;
