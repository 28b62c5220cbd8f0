// Flagged questions, and the file of them that `deckforge review --merge` takes.

import { recall, store } from "../storage.js";
import { button, h } from "../views/elements.js";

const FORMAT = { format: "deckforge-flags", version: 1 }; // in the browser's storage too

/**
 * They are kept by the deck's title, so that they outlast a new export. A flag on a translation
 * goes on the `first` edition's question, and names its language.
 * @param {import("../views/frame.js").Frame} frame @param {Edition} first
 */
export function makeFlags({ setup, say, icon, notify, focus }, { deck, setup: first }) {
  const key = `${first.title}:flags`;
  /** @returns {object[]} */
  const list = () => recall(key)?.flags ?? recall(key) ?? [];

  function download() {
    const text = JSON.stringify({ ...FORMAT, flags: list() }, null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: `${setup.title.replace(/[^\p{L}\p{N}]+/gu, "-")}-flags.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    focus();
  }

  const saveButton = () => list().length > 0 && button("", { onclick: download }, icon("download"), say("flags_save", { number: list().length }));

  /** @param {Shown} shown @param {string} typed */
  async function add({ card, category, language = setup.language }, typed) {
    const note = language === first.language ? typed : `(${language}) ${typed}`.trim();
    const question = deck.cards.find(({ number }) => number === card)?.questions[category];
    const today = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);
    store(key, { ...FORMAT, flags: [...list(), { id: Math.random().toString(16).slice(2, 14), note, date: today, card, question }] });
    notify(say("flag_kept"), { extra: saveButton() });
  }

  return { add, saveButton };
}
