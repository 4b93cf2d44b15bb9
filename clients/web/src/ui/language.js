// The page's language, and the field that changes it.

import { h } from "./dom.js";
import * as say from "./language.en.json";
import { chooseLanguage, chosenLanguage } from "./language-choice.js";
import { complain } from "./shell.js";
import { select } from "./widgets.js";

/** A code such as "de". */
export const language = LANGUAGE;

export function languageSelect() {
  /** @type {[string | null, string][]} */
  const options = [[null, say.automatic], ...Object.entries(say.names)];
  return [select(say.label, "language", options, chosenLanguage(), change), h("p.dim", say.machineWritten)];
}

/** Each language has a script of its own, which a reload fetches. @param {string | null} choice */
function change(choice) {
  try {
    chooseLanguage(choice);
    location.reload();
  } catch {
    complain(say.notKept);
  }
}
