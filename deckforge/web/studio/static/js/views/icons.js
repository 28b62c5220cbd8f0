// Choosing an icon, by looking or by its name.

import { get } from "../api.js";
import { button, fill, h, icon, showDialog } from "../dom.js";

const MOST_SHOWN = 160;

/** The font has no flags of countries, so those are shown by their letters. @param {string} name */
export const showIcon = (name) => (/^flag-[a-z]{2}$/.test(name) ? h("b", null, name.slice(-2).toUpperCase()) : icon(name));

/** @returns {Promise<string>} its name, or nothing */
export async function chooseIcon() {
  /** @type {Record<string, string>} each one's keywords */
  const icons = await get("icons");
  const grid = h("div.icons");
  const search = h("input", { type: "search", "aria-label": "Search the icons", placeholder: "Search, in English: music, ship, dog…", autofocus: true, oninput: list });
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": "Choose an icon" }, h("h2", null, "Choose an icon"), search, grid,
    h("footer.row", null, button("", { onclick: () => dialog.close() }, "Cancel")));

  function list() {
    const words = search.value.toLowerCase().split(" ");
    const found = Object.keys(icons).filter((name) => words.every((word) => `${name} ${icons[name]}`.includes(word)));
    fill(grid, found.slice(0, MOST_SHOWN).map((name) => button("tool", { title: name, "aria-label": name, onclick: () => dialog.close(name) }, showIcon(name))),
      !found.length && h("p.quiet", null, "No icon has that name."));
  }

  list();
  await showDialog(dialog);
  return dialog.returnValue;
}
