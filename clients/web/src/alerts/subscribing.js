// Subscribing this browser to Web Push.
// @newerBrowsers It is offered only where there is a PushManager.

import { RummyError } from "rummy-client";
import { asAnyone } from "../net/api.js";
import { asPlayer } from "../net/player.js";
import { remember } from "../net/storage.js";
import { language } from "../ui/language.js";
import { registration, unsubscribe } from "./installed.js";

/** @type {Api.PushRequest["types"]} */
const TYPES = ["your_turn", "turn_reminder", "game_ended", "rematch_created", "invited", "seat_lost"];

/** Returns what stands in the way of alerts in this browser, if anything does. */
export function obstacle() {
  if (!isSecureContext) return "plainHttp";
  // Only Apple's browsers have `standalone`, and an iPhone's has Web Push only while that is true.
  if (!("PushManager" in window)) return Reflect.get(navigator, "standalone") === false ? "notOnHomeScreen" : "noPush";
  return Notification.permission === "denied" ? "blocked" : null;
}

/** Call it straight from a tap, since Safari asks for permission only then. Returns whether the browser agreed. */
export async function turnOn() {
  const isOn = (await Notification.requestPermission()) === "granted" && (await subscribe());
  if (isOn) remember("alerts", "on");
  return isOn;
}

export async function turnOff() {
  await asPlayer.unregisterPush();
  remember("alerts", "declined");
  await unsubscribe();
}

/** The browser may have changed or ended its subscription, and the player their language. */
export async function renewSubscription() {
  if (obstacle() || Notification.permission !== "granted") return remember("alerts", null);
  try {
    await subscribe();
  } catch (error) {
    if (!(error instanceof RummyError)) throw error;
  }
}

/** Returns false if the browser could not reach its push service, or the server has no key just now. */
async function subscribe() {
  const { web_push_key: key } = await asAnyone.getConfig();
  const subscription = key && (await subscriptionFor(key).catch(() => null));
  if (!subscription) return false;
  const { endpoint: token = "", keys: { p256dh, auth } = {} } = subscription.toJSON();
  await asPlayer.registerPush({ platform: "web", token, keys: { p256dh, auth }, types: TYPES, language });
  return true;
}

/** @param {string} key */
async function subscriptionFor(key) {
  const own = await registration();
  if (!own) return null;
  // `navigator.serviceWorker.ready` would never come at a stage's address without its final slash.
  const starting = own.active ? null : (own.installing ?? own.waiting);
  while (starting && !own.active && starting.state !== "redundant")
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  const applicationServerKey = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (each) =>
    each.charCodeAt(0),
  );
  const earlier = await own.pushManager.getSubscription();
  // A server that has lost its store has a new key, and a browser holds a subscription for only one.
  if (earlier && `${new Uint8Array(earlier.options.applicationServerKey ?? [])}` !== `${applicationServerKey}`)
    await earlier.unsubscribe();
  return own.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}
