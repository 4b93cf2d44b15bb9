// A player's script. It chooses the screen from the address, such as #game/ID or #join/CODE. Any other is home.

import "./page.css";
import { followTaps, hasBrowserAlerts, makeInstallable, unsubscribe } from "./alerts/installed.js";
import { homeScreen } from "./home/home-screen.js";
import { welcomeScreen } from "./home/welcome-screen.js";
import {
  accountScreen,
  clubScreen,
  clubsScreen,
  fetchExtras,
  leaderboardScreen,
  openSignIn,
  peopleScreen,
  publicTablesScreen,
  renewSubscription,
  tournamentScreen,
} from "./later.js";
import { joinScreen } from "./lobby/join-screen.js";
import { asPlayer, currentPlayer } from "./net/player.js";
import { gameScreen } from "./play/game-screen.js";
import { tellNotPlayed } from "./play/not-played.js";
import { guardAgainstDoubleTaps } from "./ui/double-taps.js";
import { codeIn, placeIn } from "./ui/pasted.js";
import { closeSheet, showScreen } from "./ui/shell.js";

/** The first screen has sent all its requests by then. */
const AFTER_FIRST_SCREEN_MS = 2000;

let shownPlayerId = currentPlayer()?.id;
let isFirstScreen = true;

function route() {
  const { place, argument } = placeIn(location.hash);
  shownPlayerId = currentPlayer()?.id;
  // A recovery key must not stay in the address, from where it could be shared.
  if (place === "recover") history.replaceState(history.state, "", "#");
  showScreen(shownPlayerId ? playerScreen(place, argument) : welcomeScreen(place, followPlayer));
  if (place === "recover") openSignIn(afterRecovery, argument);
  isFirstScreen = false;
}

function afterRecovery() {
  closeSheet();
  followPlayer();
}

/** Starts afresh if the browser's player is another now. Otherwise it must not, or it would wipe a half-typed name. */
function followPlayer() {
  if (currentPlayer()?.id === shownPlayerId) return;
  if (!hasBrowserAlerts()) unsubscribe();
  route();
}

/** @param {string} place @param {string} argument */
function playerScreen(place, argument) {
  if (place === "game" && argument) return gameScreen(argument);
  if (place === "join" && argument) return joinScreen(codeIn(location.hash));
  if (place === "clubs") return clubsScreen(argument && codeIn(location.hash));
  if (place === "club" && argument) return clubScreen(argument);
  if (place === "tournament" && argument) return tournamentScreen(argument);
  if (place === "tables") return publicTablesScreen();
  if (place === "people") return peopleScreen();
  if (place === "leaderboards") return leaderboardScreen();
  if (place === "account") return accountScreen();
  return homeScreen(isFirstScreen);
}

function afterFirstScreen() {
  makeInstallable();
  if (hasBrowserAlerts()) renewSubscription();
}

guardAgainstDoubleTaps();
addEventListener("hashchange", route);
// Another tab's change comes as `storage`, which a page misses while it is in the back-forward cache.
for (const type of ["playerchanged", "storage", "pageshow"]) addEventListener(type, followPlayer);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, fetchExtras);
addEventListener("notplayed", (event) => tellNotPlayed(/** @type {CustomEvent} */ (event).detail));
addEventListener("serveranswered", () => setTimeout(afterFirstScreen, AFTER_FIRST_SCREEN_MS), { once: true });
followTaps();
route();
if (currentPlayer()) asPlayer.outbox.resumeAll();
