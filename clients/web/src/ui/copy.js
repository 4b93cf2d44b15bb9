// A link or a code, with a button that copies it.

import { h } from "./dom.js";
import { announce, complain, repaint } from "./shell.js";
import * as say from "./ui.en.json";

const COPIED_MS = 2500;
let copied = "";
let timer = 0;

/** @param {string} label @param {string} text */
export function copyField(label, text) {
  const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) =>
    copy(currentTarget.parentElement?.querySelector("input"));
  return h(
    "div.inline",
    h("label.field", h("span", label), h("input", { readonly: true, value: text, onfocus })),
    h("button.copy", { type: "button", onclick }, copied === text ? say.copied : say.copy),
  );
}

/** @param {HTMLInputElement | null | undefined} input */
function copy(input) {
  input?.select();
  // navigator.clipboard is missing over plain HTTP, as on a home network.
  if (!input || !document.execCommand("copy")) return complain(say.cannotCopy);
  copied = input.value;
  announce(say.copiedAloud);
  repaint();
  clearTimeout(timer);
  timer = setTimeout(() => {
    copied = "";
    repaint();
  }, COPIED_MS);
}
