// The shared screen. It holds a screen token or a watch token, never a player's, so it is never sent a hand in play.

import { isOver } from "rummy-client";
import { asAnyone, PageClient } from "../net/api.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import { Audience } from "./audience.js";
import { fitToScreen } from "./fitting.js";
import { deadLinkView, nextLinkNote, nextTableCode, pairingView, waitingView } from "./notices.js";
import { Pairing } from "./pairing.js";
import * as say from "./table.en.json";
import { tvView } from "./tv-view.js";

/** @import { Content } from "../ui/dom.js" */
/** @import { Screen } from "../ui/shell.js" */

export function tvScreen() {
  /** @type {Audience | null} */
  let audience = null;
  /** @type {Pairing | null} */
  let pairing = null;
  let wasUnpaired = false;

  /** @param {Api.NewScreen} screen */
  function follow({ screen_token: token }) {
    audience = new Audience((options) => new PageClient({ token }).subscribeAsScreen(options));
    const { subscription } = audience;
    subscription.listen({
      onChange() {
        const { game, isLoaded, isClosed } = subscription;
        if (isClosed) return;
        // The code for a new table stands beside the result, so that nobody needs the TV's remote.
        if (game) offerCode(isOver(game));
        else if (isLoaded) unpair(true);
      },
      onError: () => unpair(true),
    });
  }

  /** @param {boolean} isWanted */
  function offerCode(isWanted) {
    if (!isWanted) pairing?.stop();
    pairing = isWanted ? (pairing ?? new Pairing(takeUp)) : null;
  }

  /** @param {Api.NewScreen} screen */
  function takeUp(screen) {
    letGo();
    offerCode(false);
    remember("screen", screen);
    follow(screen);
  }

  /** A code pairs only once, so a TV that has lost its game needs a new one. @param {boolean} isNews */
  function unpair(isNews) {
    letGo();
    wasUnpaired = isNews;
    offerCode(true);
    repaint();
  }

  function letGo() {
    // If this fails, the forgotten token expires by itself.
    const token = recall("screen")?.screen_token;
    if (token) new PageClient({ token }).endScreen({ attempts: 1 }).catch(() => {});
    remember("screen", null);
    audience?.stop();
    audience = null;
  }

  const paired = recall("screen");
  if (paired) follow(paired);
  else offerCode(true);

  const unpairButton = h("button.quiet", { onclick: () => unpair(false) }, say.unpair);
  return sharedScreen(
    () => {
      if (pairing && !audience) return pairingView(pairing, wasUnpaired);
      if (!audience?.subscription.game) return waitingView(audience?.subscription.state === "offline");
      return tvView(audience, unpairButton, pairing?.code && nextTableCode(pairing.code));
    },
    () => {
      audience?.stop();
      pairing?.stop();
    },
  );
}

/** @param {string} watchToken */
export function watchScreen(watchToken) {
  const audience = new Audience((options) => asAnyone.watch(watchToken, options));
  const { subscription } = audience;
  const view = () => {
    const { game, state, error } = subscription;
    if (error) return deadLinkView();
    if (!game) return waitingView(state === "offline");
    return tvView(audience, h("a.button.quiet", { href: "#" }, say.play), nextLinkNote());
  };
  return sharedScreen(view, () => audience.stop());
}

/** @param {() => Content} view @param {() => void} stop @returns {Screen} */
function sharedScreen(view, stop) {
  const clock = setInterval(repaint, 1000);
  addEventListener("resize", repaint);
  return {
    view,
    title: () => say.title,
    painted: fitToScreen,
    stop() {
      clearInterval(clock);
      removeEventListener("resize", repaint);
      stop();
    },
  };
}
