// Quiet sounds, made on the spot, and a vibration. A browser allows neither before the first tap or key.

import { recall, remember } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { repaint } from "../ui/shell.js";
import { checkbox, icon } from "../ui/widgets.js";
import * as say from "./sounds.en.json";

const SPEAKER = "M4 10v4h3l5 4V6l-5 4z";
const WAVES = "M16 9q2 3 0 6M19 7q3.5 5 0 10";
const CROSS = "M16 10l5 4m0-4-5 4";
const VIBRATION_MS = [60, 60, 60];
const YOUR_TURN_HZ = [659, 880];
const ROUND_WON_HZ = [523, 659, 784, 1047];
const CARDS_HEARD_IN_A_DEAL = 10;

/** It exists once the player has touched the page with the sounds on. @type {AudioContext | undefined} */
let audio;

const isOn = () => !recall("silent");

function wake() {
  audio ??= new AudioContext();
  return audio.resume();
}

/** Switching it on plays a sample. @param {boolean} isWanted */
function turn(isWanted) {
  remember("silent", isWanted ? null : true);
  if (isWanted) wake().then(playYourTurn);
  repaint();
}

export const soundSwitch = () => checkbox(say.label, isOn(), turn);

/** The same switch as an icon. It is off on a screen that nobody has touched, since that cannot sound. */
export function soundButton() {
  const isHeard = isOn() && audio !== undefined;
  const props = { "aria-label": say.sound, "aria-pressed": isHeard, onclick: () => turn(!isHeard) };
  return h("button.icon.sound", props, icon(SPEAKER + (isHeard ? WAVES : CROSS)));
}

export function playYourTurn() {
  if (!audio || !isOn()) return;
  chime(YOUR_TURN_HZ);
  navigator.vibrate?.(VIBRATION_MS);
}

/** @param {Api.AnyGameEvent} event @param {number} cards How many cards move. @param {number} ms */
export function playEvent({ round_result: result }, cards, ms) {
  if (result?.winner !== undefined) return chime(ROUND_WON_HZ);
  const count = Math.min(cards, CARDS_HEARD_IN_A_DEAL);
  for (let card = 0; card < count; card++) sound((card / count) * (ms / 1500), 0.12, 0.07, swish);
}

/** @param {number[]} notes */
function chime(notes) {
  notes.forEach((frequency, index) => {
    sound(index * 0.11, 0.07, 0.45, (context) => new OscillatorNode(context, { frequency }));
  });
}

/** A card on felt is a moment of soft noise. @param {AudioContext} context */
function swish(context) {
  const buffer = context.createBuffer(1, 800, 8000);
  buffer.getChannelData(0).set(Array.from({ length: 800 }, () => Math.random() - 0.5));
  return new AudioBufferSourceNode(context, { buffer });
}

/**
 * Plays a source that swells at once and then dies away. Times are in seconds.
 * @type {(delay: number, volume: number, length: number, make: (context: AudioContext) => AudioScheduledSourceNode) => void}
 */
function sound(delay, volume, length, make) {
  if (audio?.state !== "running" || !isOn()) return;
  const start = audio.currentTime + delay;
  const [source, level] = [make(audio), new GainNode(audio, { gain: 0 })];
  level.gain.setTargetAtTime(volume, start, 0.004);
  level.gain.setTargetAtTime(0, start + 0.02, length / 5);
  source.connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length + 0.02);
}

/** Only a real tap, or a key that presses a button, lets a page make sounds. @param {Event} event */
function wakeOnClick({ isTrusted, target }) {
  if (isTrusted && isOn() && target instanceof Element && !target.closest(".sound")) wake();
}

addEventListener("click", wakeOnClick, true);
