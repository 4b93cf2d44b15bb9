// Stands in for the functions of extras.js. That script is fetched at the first touch, or when one of them is called.

import { h } from "./ui/dom.js";
import { openSheet, repaint } from "./ui/shell.js";
import * as say from "./ui/ui.en.json";

/** @import { Content } from "./ui/dom.js" */
/** @import { Screen } from "./ui/shell.js" */
/** @typedef {typeof import("./extras.js")} Extras */

/** @type {Extras | undefined} */
let extras;
/** @type {Promise<void> | null} */
let fetching = null;
let failures = 0;
/** The sheet that was asked for last, while its script is on the way. @type {((extras: Extras) => unknown) | null} */
let wanted = null;

export function fetchExtras() {
  // A browser remembers that an import has failed, so each try has an address of its own.
  const address = `${document.documentElement.dataset.extras}${failures ? `?try=${failures}` : ""}`;
  fetching ??= import(address).then(
    (module) => {
      extras = module;
      repaint();
    },
    () => {
      failures++;
      fetching = null;
      repaint();
    },
  );
  return fetching;
}

/** After a deployment the server no longer has this release's script, and only a reload helps. */
const failure = () => [
  h("p", say.notLoaded),
  h("button.primary", { type: "button", onclick: () => location.reload() }, say.reload),
];

/** @returns {Content} */
function placeholder() {
  if (!failures) fetchExtras();
  const isBusy = fetching !== null;
  return h(
    "main.page",
    { "aria-busy": isBusy },
    failures ? h("section.panel", failure()) : h("p.centred", say.loading),
  );
}

/** @param {(extras: Extras) => unknown} open */
async function sheet(open) {
  if (extras) return open(extras);
  const address = location.hash;
  wanted = open;
  document.body.setAttribute("aria-busy", "true");
  await fetchExtras();
  document.body.removeAttribute("aria-busy");
  if (wanted !== open || location.hash !== address) return;
  return extras ? open(extras) : openSheet(say.notLoadedTitle, failure);
}

/** @param {(extras: Extras) => Screen} make @returns {Screen} */
function screen(make) {
  /** @type {Screen | undefined} */
  let made;
  if (!extras) fetchExtras();
  return {
    view() {
      made ??= extras && make(extras);
      return made ? made.view() : placeholder();
    },
    title: () => made?.title?.(),
    painted: () => made?.painted?.(),
    stop: () => made?.stop?.(),
  };
}

export const accountScreen = () => screen((all) => all.accountScreen());
export const leaderboardScreen = () => screen((all) => all.leaderboardScreen());
export const peopleScreen = () => screen((all) => all.peopleScreen());
export const publicTablesScreen = () => screen((all) => all.publicTablesScreen());

/** @param {Parameters<Extras["resultView"]>} values */
export const resultView = (...values) => (extras ? extras.resultView(...values) : placeholder());

/** @template {keyof Extras} Name @param {Name} name @returns {(...values: Parameters<Extras[Name]>) => Promise<unknown>} */
const opener =
  (name) =>
  (...values) =>
    sheet((all) => Reflect.apply(all[name], null, values));

export const openGuide = opener("openGuide");
export const openMenu = opener("openMenu");
export const openNewTable = opener("openNewTable");
export const openPairing = opener("openPairing");
export const openPlayer = opener("openPlayer");
export const openQuickMatch = opener("openQuickMatch");
export const openRound = opener("openRound");
export const openScoreSheet = opener("openScoreSheet");
export const openSignIn = opener("openSignIn");
