// Names for places too narrow for 32 characters, such that no two at one table look alike.

import { seatName } from "../ui/words.js";

const WIDEST_EMS = 7.5;
const TELLING_LETTERS = 3;
// A flag, or a character with its marks and whatever is joined to it. The oldest TVs lack Intl.Segmenter.
const LETTER = /\p{RI}{2}|.(?:\u200d.|[\p{M}\p{Emoji_Modifier}\p{DI}])*/gu;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

const letters = (/** @type {string} */ text) => text.match(LETTER) ?? [];
const fits = (/** @type {string} */ text) => ruler.measureText(text).width <= WIDEST_EMS * 100;

/**
 * Keeps as much of the name's start as fits before this ending.
 * @type {(name: string, ending: string) => string}
 */
function cut(name, ending) {
  const starts = letters(name).map((_, place, all) => all.slice(0, place).join("").trimEnd());
  return `${starts.findLast((start) => fits(`${start}…${ending}`)) ?? ""}…${ending}`;
}

/**
 * Lists ways to write a name, best first: whole, its first word, that with the initial of a later one, its start, its
 * start with its end, and its start with its seat's number.
 * @type {(name: string, seat: number) => string[]}
 */
function shortForms(name, seat) {
  const [first, ...later] = name.split(/\s+/);
  const withInitial = [0, 1, 2].map((place) => (later[place] ? `${first} ${letters(later[place])[0]}` : first));
  const end = letters(name).slice(-TELLING_LETTERS).join("");
  return [name, first, ...withInitial, cut(name, ""), cut(name, end), cut(name, `${seat + 1}`)];
}

/** @param {string[]} names */
function shortened(names) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  const forms = names.map(shortForms);
  return forms.map((own, seat) => {
    const isOwn = (/** @type {string} */ form) => forms.every((other, at) => at === seat || !other.includes(form));
    return fits(own[0]) ? own[0] : (own.find((form) => fits(form) && isOwn(form)) ?? own[own.length - 1]);
  });
}

let last = { of: "", names: [""] };

/**
 * Returns the same game with names of at most 7.5 em, in bold, at its seats.
 * @template {Api.Game} G
 * @param {G} game
 * @returns {G}
 */
export function withShortNames(game) {
  const whole = game.seats.map((seat) => seatName(game, seat));
  if (last.of !== whole.join("\n")) last = { of: whole.join("\n"), names: shortened(whole) };
  return { ...game, seats: game.seats.map((seat) => ({ ...seat, name: last.names[seat.seat] })) };
}
