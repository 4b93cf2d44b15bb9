// Small parts that several screens use.

import { cardFace } from "../cards/card-face.js";
import { ROOT } from "../net/api.js";
import { isServerSilent } from "../net/silence.js";
import { h } from "./dom.js";
import { HOUR_MS } from "./durations.js";
import { attempt, closeSheet, closeSheetTitled, errorLine, openSheet, repaint } from "./shell.js";
import * as say from "./ui.en.json";
import { seatName, timeLeft } from "./words.js";

/** @import { Content, Props } from "./dom.js" */

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const SHOW_CLOCK_BELOW_MS = HOUR_MS;
const running = new WeakSet();

/**
 * A button that is off keeps its focus, which a `disabled` one would lose.
 * @param {string} selector @param {Content} label @param {() => unknown} onclick @param {Props} [props]
 */
export function button(selector, label, onclick, { isOff = false, ...props } = {}) {
  return h(
    `button${selector}`,
    { type: "button", "aria-disabled": isOff, onclick: () => isOff || onclick(), ...props },
    label,
  );
}

/**
 * A button that calls the server.
 * @param {string} selector @param {Content} label @param {() => unknown} action @param {Props} [props]
 */
export function actionButton(selector, label, action, props) {
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) => once(currentTarget, action);
  return h(`button${selector}`, { type: "button", onclick, ...props }, label);
}

/**
 * `action` gets the fields by name.
 * @param {string} selector @param {(fields: Record<string, string>) => unknown} action @param {Content[]} children
 */
export function form(selector, action, ...children) {
  const onsubmit = (/** @type {Event & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    const fields = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
    once(event.target, () => action(Object.fromEntries(fields)));
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** @param {Element} element @param {() => unknown} action */
async function once(element, action) {
  if (running.has(element)) return;
  running.add(element);
  element.setAttribute("aria-busy", "true");
  await attempt(action).finally(() => {
    running.delete(element);
    element.removeAttribute("aria-busy");
  });
}

/** @param {string} label @param {Props} props */
export const field = (label, props) => h("label.field", h("span", label), h("input", { required: true, ...props }));

/** Its value must be read with `codeIn`. @param {string} label */
export const codeField = (label) =>
  field(label, { name: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });

/** @param {Content} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export function checkbox(label, checked, onChange, { disabled = false } = {}) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    onChange(target.checked);
    repaint();
  };
  return h("label.check", h("input", { type: "checkbox", checked, disabled, onchange }), h("span.grow", label));
}

/** What few people need, folded away. @param {string} title @param {Content[]} children */
export const folded = (title, ...children) =>
  h("details", { key: title }, h("summary", title), h("div.stack", children));

/** @param {string} title @param {Content[]} children */
export const panel = (title, ...children) =>
  h("section.panel", { key: title, "aria-label": title }, h("h2", title), children);

/** A screen that is reached from home. @param {string} title @param {Content[]} children */
export const subpage = (title, ...children) => [
  h("header.bar", backLink(), heading(title)),
  h("main.page", errorLine(), children),
];

/**
 * `options` is a list of [value, text].
 * @template T @param {string} label @param {string} name @param {readonly (readonly [T, Content])[]} options
 * @param {T} [chosen] @param {(value: T) => void} [onChoice]
 */
export function select(label, name, options, chosen, onChoice) {
  const items = options.map(([value, text]) =>
    h("option", { key: value, value: value ?? "", selected: value === chosen }, text),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    onChoice?.(options[target.selectedIndex][0]);
    repaint();
  };
  return h("div.field", h("label", { for: name }, label), h("select", { name, id: name, onchange }, items));
}

/** @param {number} [count] */
export const unreadBadge = (count = 0) =>
  count > 0 && h("span.badge.unread", { role: "img", "aria-label": say.unread({ count }) }, count);

/** @param {Content[]} content */
export const heading = (...content) => h("h1", { tabindex: -1, "data-focus-home": true }, content);

export const backLink = () => h("a.icon", { href: "#", "aria-label": say.yourGames }, icon("M15 5 8 12l7 7"));

/** @param {string} path */
export const icon = (path) => h("svg.line-icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));

export const logo = () =>
  h(
    "div.logo",
    { "aria-hidden": true },
    ["10S", "JH", "QC", "KD", "JK"].map((card) => cardFace(card)),
  );

/** @param {{ seat: number, name: string, player_id?: string }} seat */
export function avatar(seat) {
  const [initial] = seatName({ seats: [] }, seat);
  return h("span.avatar", { "data-seat": seat.seat, "aria-hidden": true }, initial?.toUpperCase());
}

/** An open socket is not called live while the server leaves calls unanswered. @param {keyof typeof say.connection} reported */
export function connection(reported) {
  const state = reported === "live" && isServerSilent() ? "silent" : reported;
  const word = say.connection[state];
  return h("span.connection", { "data-state": state, title: word }, h("span", word));
}

/** @param {{ deadline?: string }} game */
export function clock({ deadline = "" }) {
  return (
    Date.parse(deadline) - Date.now() < SHOW_CLOCK_BELOW_MS && h("span.clock", { role: "timer" }, timeLeft(deadline))
  );
}

/** @param {string} code */
export const joinLink = (code) => `${ROOT.href}#join/${code}`;

/** A phone that was given "localhost" would look for the game on itself. */
export function loopbackNote() {
  if (!LOOPBACK.test(ROOT.hostname)) return null;
  return h("p.note", say.loopback);
}

/** @param {string} code */
export function joinQr(code) {
  const src = new URL(`qr?${new URLSearchParams({ link: joinLink(code) })}`, ROOT).href;
  return loopbackNote() ?? h("img.qr", { src, alt: say.joinQr });
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {() => import("./dom.js").Content} words Called at each paint, so that they can follow the game.
 * @property {string} yes
 * @property {string} [no]
 * @property {() => boolean} [isPossible] While it is not, `yes` is not offered.
 * @property {() => unknown} action The sheet closes once this has succeeded.
 */

/** Asks before something that cannot be undone. @param {Question} question */
export function askFirst({ title, words, yes, no = say.cancel, isPossible = () => true, action }) {
  const agree = async () => {
    await action();
    closeSheetTitled(title);
  };
  openSheet(title, () => [
    h("p", { "aria-live": "polite" }, words()),
    h("div.pair", h("button", { onclick: closeSheet }, no), isPossible() && actionButton(".danger", yes, agree)),
  ]);
}
