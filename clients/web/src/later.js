// Stands in for the functions of extras.js. That script is fetched at the first touch, or when it is needed.

import { h } from "./ui/dom.js";
import { openSheet, repaint } from "./ui/shell.js";
import * as say from "./ui/ui.en.json";

/** @import { Screen } from "./ui/shell.js" */
/** @typedef {typeof import("./extras.js")} Extras */

/** @type {Extras | undefined} */
let extras;
/** @type {Promise<void> | null} */
let fetching = null;
let failures = 0;
/** The sheet that was asked for last, while its script is on the way. @type {((extras: Extras) => unknown) | null} */
let wanted = null;

export const fetchExtras = () => (fetching ??= load());

async function load() {
  const { dataset } = document.documentElement;
  dataset.fetching = "";
  try {
    // A browser remembers that an import has failed, so each try has an address of its own.
    extras = await import(`${dataset.extras}${failures ? `?try=${failures}` : ""}`);
  } catch {
    failures++;
    fetching = null;
  }
  delete dataset.fetching;
  repaint();
}

/** For a view, which is painted again once the script has come. After a failure, only a touch tries again. */
export function extrasIfLoaded() {
  if (!failures) fetchExtras();
  return extras;
}

/** After a deployment the server no longer has this release's script, and only a reload helps. */
const failure = () => [
  h("p", say.notLoaded),
  h("button.primary", { type: "button", onclick: () => location.reload() }, say.reload),
];

const placeholder = () => h("main.page", failures ? h("section.panel", failure()) : h("p.centred", say.loading));

/** @param {(extras: Extras) => unknown} open */
async function sheet(open) {
  if (extras) return open(extras);
  const address = location.hash;
  wanted = open;
  await fetchExtras();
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
export const clubScreen = (/** @type {string} */ id) => screen((all) => all.clubScreen(id));
export const clubsScreen = (/** @type {string} */ code) => screen((all) => all.clubsScreen(code));
export const tournamentScreen = (/** @type {string} */ id) => screen((all) => all.tournamentScreen(id));
export const leaderboardScreen = () => screen((all) => all.leaderboardScreen());
export const peopleScreen = () => screen((all) => all.peopleScreen());
export const publicTablesScreen = () => screen((all) => all.publicTablesScreen());

/** @param {Parameters<Extras["resultView"]>} values */
export const resultView = (...values) => extrasIfLoaded()?.resultView(...values) ?? placeholder();

export const renewSubscription = () => fetchExtras().then(() => extras?.renewSubscription());

/** @template {keyof Extras & `open${string}`} Name @param {Name} name @returns {(...values: Parameters<Extras[Name]>) => Promise<unknown>} */
const opener =
  (name) =>
  (...values) =>
    sheet((all) => Reflect.apply(all[name], null, values));

export const openAlerts = opener("openAlerts");
export const openGuide = opener("openGuide");
export const openInviting = opener("openInviting");
export const openHoliday = opener("openHoliday");
export const openMenu = opener("openMenu");
export const openNewTable = opener("openNewTable");
export const openPairing = opener("openPairing");
export const openPlayer = opener("openPlayer");
export const openQuickMatch = opener("openQuickMatch");
export const openRecoveryKey = opener("openRecoveryKey");
export const openRename = opener("openRename");
export const openRound = opener("openRound");
export const openScoreSheet = opener("openScoreSheet");
export const openSignIn = opener("openSignIn");
