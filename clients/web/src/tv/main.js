// The script of a shared screen, at #tv or #watch/TOKEN. It is built for older browsers than the phone's script is.

import "../ui/polyfills.js";
import { guardAgainstDoubleTaps } from "../ui/double-taps.js";
import { placeIn } from "../ui/pasted.js";
import { showScreen } from "../ui/shell.js";
import { tvScreen, watchScreen } from "./tv-screen.js";

function route() {
  const { place, argument } = placeIn(location.hash);
  showScreen(place === "tv" ? tvScreen() : watchScreen(argument));
}

guardAgainstDoubleTaps();
addEventListener("hashchange", route);
route();
