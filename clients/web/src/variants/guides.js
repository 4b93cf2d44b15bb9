// How to play each game of the registry, and the coach's words for it. No first screen needs them.

import { guide as canasta, coachWords as canastaCoach } from "./canasta/guide.js";
import { guide as classic } from "./classic/guide.js";
import { guide as contract, coachWords as contractCoach } from "./contract/guide.js";
import { guide as gin } from "./gin/guide.js";
import { guide as indian } from "./indian/guide.js";
import { guide as kalooki } from "./kalooki/guide.js";
import { guide as rummy500 } from "./rummy500/guide.js";

/** By the `guide` of a variant's entry. @satisfies {Record<string, import("./variant.js").Guide>} */
export const GUIDES = { canasta, classic, contract, gin, indian, kalooki, rummy500 };

/** By the code of a reason that only one game has. */
export const COACH_WORDS = { ...canastaCoach, ...contractCoach };
