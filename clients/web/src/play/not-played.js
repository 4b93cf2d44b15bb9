// Tells the player of a move that was not played, on whatever screen they are by then.

import { inWords } from "../net/refusals.js";
import { spoken } from "../ui/dom.js";
import { complain } from "../ui/shell.js";
import { advice } from "./narration.js";
import * as say from "./not-played.en.json";

/** @type {WeakSet<Error>} */
const told = new WeakSet();

export const wasTold = (/** @type {Error} */ error) => told.has(error);

/** @param {import("rummy-client").NotPlayed} notPlayed */
export function tellNotPlayed({ move: { variant = "", actions }, why, error }) {
  const reason = why === "refused" ? inWords(error) : say.cameFirst[why];
  complain(say.notPlayed({ move: spoken(advice({ variant }, actions)), reason }), { stays: true });
  told.add(error);
}
