// The page as an installed app: its manifest, its service worker, and the badge on its icon.
// @newerBrowsers Each of these is used only where the browser has it.

import { isYourTurn, RummyError } from "rummy-client";
import { ROOT } from "../net/api.js";
import { asPlayer } from "../net/player.js";
import { recall } from "../net/storage.js";

/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registering;
let awaitedGameId = "";

export const hasBrowserAlerts = () => recall("alerts") === "on";

/** It costs requests, so it must wait until the first screen is drawn. */
export function makeInstallable() {
  const links = { manifest: "manifest.json", "apple-touch-icon": "icons/icon-192.png" };
  for (const [rel, path] of Object.entries(links))
    document.head.append(Object.assign(document.createElement("link"), { rel, href: ROOT.href + path }));
  registration();
}

/** Gives nothing where the browser allows no service worker, as over plain HTTP, or if it could not be fetched. */
export function registration() {
  const rules = { createScriptURL: () => `${ROOT.href}sw.js` };
  const policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("worker", rules);
  registering ??= navigator.serviceWorker?.register(policy.createScriptURL("")).catch(() => {
    registering = undefined;
    return undefined;
  });
  return registering;
}

/** Goes to the game whose alert was tapped while this window was open. */
export function followTaps() {
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data);
}

/** @param {number} count The games and invitations that wait for the player. */
export const showBadge = (count) => navigator.setAppBadge?.(count).catch(() => {});

/** Clears the game's alert, and counts the badge again once its turn has been played. @param {Api.Game} game */
export async function clearAlerts(game) {
  const wasAwaited = awaitedGameId === game.id;
  awaitedGameId = isYourTurn(game) ? game.id : "";
  if (!hasBrowserAlerts() || document.hidden) return;
  for (const shown of (await (await ownRegistration())?.getNotifications({ tag: game.id })) ?? []) shown.close();
  if (!wasAwaited || awaitedGameId || !("setAppBadge" in navigator)) return;
  try {
    const { counts } = await asPlayer.listGames({ limit: 1 });
    showBadge((counts?.your_turn ?? 0) + (counts?.invitations ?? 0));
  } catch (error) {
    if (!(error instanceof RummyError)) throw error;
  }
}

/** The push service then tells the server that the address is gone, which a player who was signed out no longer can. */
export async function unsubscribe() {
  showBadge(0);
  await (await (await ownRegistration())?.pushManager?.getSubscription())?.unsubscribe();
}

/** Finds it without a request. */
const ownRegistration = () => navigator.serviceWorker?.getRegistration(ROOT.href).catch(() => undefined);
