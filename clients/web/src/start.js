// Loads the page's script in the user's language.

import { chosenLanguage } from "./ui/language-choice.js";

const wanted = [chosenLanguage() ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
const language = wanted.find((code) => Object.keys(SCRIPTS).includes(code)) ?? "en";
document.documentElement.lang = language;

const address = new URL(SCRIPTS[language], /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const rules = { createScriptURL: () => address };
const policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("start", rules);
const script = document.createElement("script");
script.type = "module";
script.src = policy.createScriptURL(address);
document.head.append(script);
