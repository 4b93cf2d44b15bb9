// Loads the script for the user's language and for the kind of screen: a player's, or a shared one such as a TV.

import { chosenLanguage } from "./ui/language-choice.js";
import { placeIn } from "./ui/pasted.js";

function isShared() {
  const { place, argument } = placeIn(location.hash);
  return place === "tv" || (place === "watch" && Boolean(argument));
}

const wanted = [chosenLanguage() ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
const language = wanted.find((code) => Object.keys(SCRIPTS).includes(code)) ?? "en";
const wasShared = isShared();
document.documentElement.lang = language;
document.documentElement.classList.toggle("shared", wasShared);

addEventListener("hashchange", (event) => {
  if (isShared() === wasShared) return;
  event.stopImmediatePropagation();
  location.reload();
});

const { phone, extras, tv } = SCRIPTS[language];
const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
const rules = { createScriptURL: () => new URL(wasShared ? tv : phone, src).href };
const policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("start", rules);
const script = document.createElement("script");
script.type = "module";
script.src = policy.createScriptURL("");
// The phone's script cannot hold this name, since the digest in each name covers what that script imports.
document.documentElement.dataset.extras = new URL(extras, src).href;
script.onerror = () => {
  const notice = /** @type {HTMLElement} */ (document.getElementById("not-loaded"));
  notice.hidden = false;
  notice.onclick = () => location.reload();
};
document.head.append(script);
