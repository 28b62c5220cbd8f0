// Where the user is, and what she has not saved yet. Both outlast a reload.
// An address is a view's name and its values: #cards?search=opera&card=12.

export function readAddress() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view, values: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {string} view @param {object} [values] */
export function link(view, values = {}) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  return `#${view}${query && "?"}${query}`;
}

/** Without a step for Back. The view's tab leads here too from now on. @param {string} view @param {object} values */
export function writeAddress(view, values) {
  const address = link(view, values);
  if (readAddress().view !== view || address === location.hash) return;
  history.replaceState(null, "", address);
  document.querySelector(`nav [data-view=${view}]`)?.setAttribute("href", address);
}

/** For this tab alone, and only where the browser allows. @param {string} name @param {unknown} value */
export function store(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
