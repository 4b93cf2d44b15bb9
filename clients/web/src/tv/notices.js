// What the shared screen says when it has no table to show, each with a way on.

import { ROOT } from "../net/api.js";
import { h } from "../ui/dom.js";
import { heading, logo, loopbackNote } from "../ui/widgets.js";
import { NO_CONNECTION, spacedCode } from "../ui/words.js";

/** @import { Content } from "../ui/dom.js" */

export const address = () => h("b.address", ROOT.href.replace(/^http:\/\/|\/$/g, ""));

/** @param {string} title @param {Content[]} content */
const notice = (title, ...content) => h("div.tv", h("main.tv-centre", logo(), heading(title), content));

/** @param {boolean} isOffline */
export const waitingView = (isOffline) => notice(isOffline ? NO_CONNECTION : "Loading…");

/** @param {import("./pairing.js").Pairing} pairing @param {boolean} wasUnpaired */
export function pairingView({ code, isOffline, refusal }, wasUnpaired) {
  if (!code) return refusal ? notice("This TV cannot be paired", h("p", refusal)) : waitingView(isOffline);
  return notice(
    "Pair this TV",
    wasUnpaired && h("p.tv-news", { role: "status" }, "This TV was unpaired from its table."),
    h("p.code", spacedCode(code)),
    h("p", "On a phone, open ", address(), " and start a table."),
    h("p", "Then choose ", h("b", "Show on a TV"), " and enter this code."),
    loopbackNote(),
    h("p", h("a", { href: "#" }, "Play on this screen instead")),
  );
}

/** @param {string} code */
export const nextTableCode = (code) =>
  h(
    "div.next-table",
    h("p", "A rematch shows by itself. For a new table, choose ", h("b", "Show on a TV"), " and enter"),
    h("p.code", spacedCode(code)),
  );

export const deadLinkView = () =>
  notice(
    "This link does not show a game any more.",
    h("p", "The host may have replaced it. Ask a player for the new link."),
    h("nav.ways-on", h("a.button", { href: "#tv" }, "Pair this screen as a TV"), h("a.button", { href: "#" }, "Play")),
  );

/** A watcher cannot tell whether a rematch is open, has begun or was cancelled, so this claims none of them. */
export const nextLinkNote = () =>
  h("p", "This link shows only this game. If they play again, ask a player for the new link.");
