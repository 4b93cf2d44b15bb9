// Finds a code or an address in what people paste: a whole link, a sentence around it, a full stop after it.

const CODE_LENGTH = 8;
// The argument goes into API paths, so it may hold nothing that could lead out of one.
const PLACE = /#\/?([a-z]+)(?:\/([a-z\d]+(?:[._-]+[a-z\d]+)*))?/i;
const LINK_TO_A_CODE = /#\/?(?:join|recover|clubs)\//i;
const NOT_IN_A_WORD = "[^\\p{sc=Latin}\\d]";
// No code has an I, L, O or U. The rest are English and German words without those, which often stand beside a code.
const WORD = /[ilou]|game|here|seat|then|when|what|next|text|send|keys|save|keep|that|dann|gern|hast|hand|geht/i;

/** Removes full-width forms, invisible characters, and the percent-encoding of a link inside a link. @param {string} text */
function plain(text) {
  const unescaped = text.replace(/%(?:25)*([2-7][\da-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return unescaped.normalize("NFKC").replace(/[\p{Cf}\p{DI}]/gu, "");
}

/** Returns the screen that an address names, such as `#game/ID`. @param {string} text */
export function placeIn(text) {
  const [, place = "", argument = ""] = plain(text).match(PLACE) ?? [];
  return { place: place.toLowerCase(), argument };
}

/** Returns the code in capitals, or all the letters and digits if there is no code of that length. @param {string} text */
export function codeIn(text, length = CODE_LENGTH) {
  const [before, linked] = plain(text).split(LINK_TO_A_CODE);
  const searched = linked ?? before;
  const groups = Array(length / 4).fill("[a-z\\d]{4}");
  const candidates = new RegExp(`${NOT_IN_A_WORD}(?=(${groups.join(`${NOT_IN_A_WORD}*`)})${NOT_IN_A_WORD})`, "giu");
  const found = [...` ${searched} `.matchAll(candidates)].map((match) => match[1]);
  // The last one wins a tie, since a code usually ends its sentence.
  const likeliest = linked ? found[0] : found.sort((one, other) => likeness(one) - likeness(other)).pop();
  return (likeliest ?? searched).replace(/[^a-z\d]/gi, "").toUpperCase();
}

/** @param {string} code */
export const isCode = (code) => code.length === CODE_LENGTH;

/** Scores how much more this looks like a code than like words or numbers. @param {string} candidate */
function likeness(candidate) {
  const groups = candidate.match(/[a-z\d]{4}/gi) ?? [];
  const isPunctuated = /[^a-z\d\s\p{Pd}]/iu.test(candidate);
  return groups.reduce((sum, group) => sum + groupLikeness(group), isPunctuated ? -3 : 0);
}

/** @param {string} group */
function groupLikeness(group) {
  if (!/\D/.test(group)) return 1;
  const forCapitals = /[a-z]/.test(group) ? 0 : 2;
  if (/\d/.test(group)) return forCapitals + 4;
  return forCapitals + (WORD.test(group) ? -2 : 1);
}
