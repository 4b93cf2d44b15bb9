// The language that the user has chosen. It belongs to the browser, so it is kept apart from what a player stores.

const KEY = "rummy-language";

/** Returns null if the browser's own languages decide. */
export function chosenLanguage() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string | null} language */
export function chooseLanguage(language) {
  if (language) localStorage.setItem(KEY, language);
  else localStorage.removeItem(KEY);
}
