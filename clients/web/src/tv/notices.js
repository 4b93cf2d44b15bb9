// What the shared screen says when it has no table to show, each with a way on.

import { ROOT } from "../net/api.js";
import { h } from "../ui/dom.js";
import * as common from "../ui/ui.en.json";
import { heading, logo, loopbackNote } from "../ui/widgets.js";
import { NO_CONNECTION, spacedCode } from "../ui/words.js";
import * as say from "./notices.en.json";

/** @import { Content } from "../ui/dom.js" */

export const address = () => h("b.address", ROOT.href.replace(/^http:\/\/|\/$/g, ""));

/** @param {string} title @param {Content[]} content */
const notice = (title, ...content) => h("div.tv", h("main.tv-centre", logo(), heading(title), content));

/** @param {boolean} isOffline */
export const waitingView = (isOffline) => notice(isOffline ? NO_CONNECTION : common.loading);

/** @param {import("./pairing.js").Pairing} pairing @param {boolean} wasUnpaired */
export function pairingView({ code, isOffline, refusal }, wasUnpaired) {
  if (!code) return refusal ? notice(say.cannotPair, h("p", refusal)) : waitingView(isOffline);
  return notice(
    say.pair,
    wasUnpaired && h("p.tv-news", { role: "status" }, say.unpaired),
    h("p.code", spacedCode(code)),
    h("p", say.firstStep({ address: address() })),
    h("p", say.secondStep),
    loopbackNote(),
    h("p", h("a", { href: "#" }, say.playHere)),
  );
}

/** @param {string} code */
export const nextTableCode = (code) => h("div.next-table", h("p", say.nextTable), h("p.code", spacedCode(code)));

export const deadLinkView = () =>
  notice(
    say.deadLink,
    h("p", say.deadLinkAdvice),
    h("nav.ways-on", h("a.button", { href: "#tv" }, say.pairAsTv), h("a.button", { href: "#" }, say.play)),
  );

/** A watcher cannot tell whether a rematch is open, has begun or was cancelled, so this claims none of them. */
export const nextLinkNote = () => h("p", say.nextLink);
