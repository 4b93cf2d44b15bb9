// What one who plays by turns should not miss: the warning before a last turn, alerts, and a recovery key.

import { config } from "../home/masthead.js";
import { openAlerts, openRecoveryKey } from "../later.js";
import { currentPlayer } from "../net/player.js";
import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { DAY_MS, HOUR_MS } from "../ui/durations.js";
import { repaint } from "../ui/shell.js";
import { button } from "../ui/widgets.js";
import * as say from "./offers.en.json";

/** It is shorter than the week after which Safari forgets a site. */
const KEY_OFFER_REST_MS = 3 * DAY_MS;
let hasAskedToPersist = false;

/** @param {Pick<Api.InboxEntry, "seats">} game */
const hasOtherPeople = ({ seats }) => seats.filter((seat) => seat.player_id).length > 1;

/** Returns the line above a table. @param {Api.Game} game */
export function tableNote(game) {
  const { you, seats, settings, status } = game;
  if (!you || seats[you.seat].has_left || game.result || status === "cancelled") return null;
  if (seats[you.seat].last_chance) return h("aside.strip.warning", say.lastChance);
  const isSlow = settings.untimed || settings.turn_seconds * 1000 >= HOUR_MS;
  const isBeginning = status === "lobby" || game.round?.number === 1;
  if (!isSlow || !isBeginning || (status !== "lobby" && !hasOtherPeople(game))) return null;
  askToPersist();
  return alertsOffer() || (status !== "lobby" && keyOffer());
}

/** Returns the offers for the home screen. @param {Api.InboxEntry[]} active @param {Api.InboxEntry[]} finished */
export function homeOffers(active, finished) {
  const withPeople = active.filter(hasOtherPeople);
  const hasSomethingToLose =
    withPeople.length > 0 ||
    active.some(({ round_number = 0 }) => round_number > 1) ||
    finished.some((game) => game.result);
  if (hasSomethingToLose) askToPersist();
  const isSlow = (/** @type {Api.InboxEntry} */ { deadline }) =>
    !deadline || Date.parse(deadline) > Date.now() + HOUR_MS;
  return [withPeople.some(isSlow) && alertsOffer(), hasSomethingToLose && keyOffer()];
}

function alertsOffer() {
  const isSettled = recall("alerts") || currentPlayer()?.alerts_format;
  if (isSettled || config.value?.features.includes("alerts") === false) return null;
  return offer(say.alerts, openAlerts, () => remember("alerts", "declined"));
}

function keyOffer() {
  const isSaved = currentPlayer()?.has_recovery_key && !recall("unsaved-key");
  if (isSaved || Date.now() < recall("key-offer-rests-until")) return null;
  return offer(say.recoveryKey, openRecoveryKey, () =>
    remember("key-offer-rests-until", Date.now() + KEY_OFFER_REST_MS),
  );
}

/** @param {string} words @param {() => unknown} accept @param {() => void} decline */
function offer(words, accept, decline) {
  const dismiss = () => {
    decline();
    repaint();
  };
  return h(
    "aside.strip.suggestion",
    { key: words, "aria-label": words },
    button(".link", words, accept),
    button(".icon", "×", dismiss, { "aria-label": say.notNow }),
  );
}

/** A browser that agrees no longer clears this site's storage by itself. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}
