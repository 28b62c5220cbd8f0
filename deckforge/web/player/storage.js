// The browser's storage, which a page from a file or in a frame may be refused.
// What cannot be stored is kept in memory, until the page is closed.

export const PREFIX = "deckforge:";

/** @type {Map<string, string>} */
const unstored = new Map();

/** Returns whether it will outlast the page. @param {string} key @param {unknown} value */
export function store(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, text);
    return false;
  }
}

/** Null if there is nothing, or nothing that can be read. @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}
