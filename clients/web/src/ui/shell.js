// What every screen shares: repainting, the sheet that opens over it, the error line and announcements.

import { RummyError } from "rummy-client";
import { inWords } from "../net/refusals.js";
import { addSheetEntry, onBackFromSheet } from "./back-button.js";
import { h, patch, spoken } from "./dom.js";
import * as say from "./ui.en.json";
import { withCards } from "./words.js";

/** @import { Content } from "./dom.js" */
/** @typedef {{ view(): Content, title?(): string | false | undefined, painted?(): void, stop?(): void }} Screen */

const ANNOUNCEMENTS_KEPT = 10;
const COMPLAINT_MS = 8000;
const holder = /** @type {HTMLElement} */ (document.getElementById("screen"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/** @type {Screen | null} */
let screen = null;
/** @type {{ title: string, view: () => Content } | null} */
let sheet = null;
/** @type {{ text: string, stays: boolean, untilAnswered: boolean } | null} */
let complaint = null;
let complaintTimer = 0;
let isComplaintNew = false;
let isPaintDue = false;
let isNewScreen = false;

/** @param {Screen} next */
export function showScreen(next) {
  isNewScreen = screen !== null;
  screen?.stop?.();
  screen = next;
  sheet = null;
  dropPassingComplaint();
  holder.replaceChildren();
  scrollTo(0, 0);
}

export function repaint() {
  if (isPaintDue) return;
  isPaintDue = true;
  queueMicrotask(paint);
}

/** It takes the place of any sheet that is open. @param {string} title @param {() => Content} view */
export function openSheet(title, view) {
  sheet = { title, view };
  addSheetEntry();
  dropPassingComplaint();
  dialog.scrollTop = 0;
}

export function closeSheet() {
  if (!sheet) return;
  sheet = null;
  dropPassingComplaint();
}

/** Closes only this sheet, since the player may have opened another during a call to the server. @param {string} title */
export function closeSheetTitled(title) {
  if (sheet?.title === title) closeSheet();
}

/**
 * Shows the text in the error line, and "" clears that. It goes by itself, unless it `stays`: then it is on every
 * screen until the player dismisses it or does something else. With `untilAnswered` it goes once the server is back.
 * @param {string} text
 */
export function complain(text, { stays = false, untilAnswered = false } = {}) {
  complaint = text ? { text, stays, untilAnswered } : null;
  isComplaintNew = true;
  clearTimeout(complaintTimer);
  if (text && !stays) complaintTimer = setTimeout(() => complain(""), COMPLAINT_MS);
  repaint();
}

function dropPassingComplaint() {
  if (!complaint?.stays) complain("");
  repaint();
}

/** Runs something that the player asked for, and shows the reason if it fails. @param {() => unknown} action */
export async function attempt(action) {
  complain("");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof RummyError)) throw error;
    complain(inWords(error), { untilAnswered: error.status === 0 });
  } finally {
    repaint();
  }
}

/** Each screen gives this a place in its flow. While a sheet is open, the sheet shows the text instead. */
export function errorLine(isInSheet = false) {
  const text = isInSheet === (sheet !== null) && complaint?.text;
  const dismiss = h("button.dismiss", { type: "button", "aria-label": say.dismiss, onclick: () => complain("") });
  const props = { role: "alert", "data-stays": Boolean(text && complaint?.stays) };
  return h("div.error", props, text && [h("p", withCards(text)), dismiss]);
}

/** @param {Content} content */
export function announce(content) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: spoken(content) }));
  while (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstChild?.remove();
}

function paint() {
  isPaintDue = false;
  if (!screen) return;
  if (!sheet && dialog.open) dialog.close();
  const focused = document.activeElement;
  patch(holder, screen.view());
  patch(dialog, sheet && sheetView(sheet.title, sheet.view()));
  if (sheet && !dialog.open) dialog.showModal();
  else keepFocus(focused);
  document.title = [screen.title?.(), say.appName].filter(Boolean).join(" · ");
  screen.painted?.();
  if (isComplaintNew) document.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
  isComplaintNew = false;
}

/** @param {Element | null} focused */
function keepFocus(focused) {
  if (focused?.isConnected && !isNewScreen) {
    // Moving an element, as sorting does, drops its focus.
    if (document.activeElement !== focused && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return;
  }
  const home = (sheet ? dialog : holder).querySelector("[data-focus-home]");
  if (home instanceof HTMLElement) home.focus({ preventScroll: true });
  isNewScreen = !home;
}

/** @param {string} title @param {Content} content */
function sheetView(title, content) {
  return h(
    "div.sheet",
    { key: title },
    h(
      "div.sheet-head",
      h("h2", { id: "sheet-title", tabindex: -1, "data-focus-home": true }, title),
      h("button.icon", { "aria-label": say.close, onclick: closeSheet }, "×"),
    ),
    content,
    errorLine(true),
  );
}

announcer.setAttribute("aria-label", say.announcements);
onBackFromSheet(() => {
  const wasOpen = sheet !== null;
  closeSheet();
  return wasOpen;
});
addEventListener("serveranswered", () => complaint?.untilAnswered && complain(""));
// The `close` event comes a frame late, and a repaint before it would open the sheet again.
dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
