// Flagged questions, and the file of them that `deckforge review --merge` takes.

import { recall, store } from "../storage.js";
import { button, h } from "../views/elements.js";

/** They are kept by the deck's title, so that they outlast a new export. @param {import("../views/frame.js").Frame} frame @param {Deck} deck */
export function flagsOf({ room, say, icon, notify, focus }, deck) {
  const key = `${room.title}:flags`;
  const list = () => recall(key) ?? [];

  function download() {
    const text = JSON.stringify({ format: "deckforge-flags", version: 1, flags: list() }, null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: `${room.title.replace(/[^\p{L}\p{N}]+/gu, "-")}-flags.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    focus();
  }

  const saveButton = () => list().length > 0 && button("", { onclick: download }, icon("download"), say("flags_save", { number: list().length }));

  /** @param {Shown} shown @param {string} note */
  async function add({ card, category }, note) {
    const question = deck.cards.find(({ number }) => number === card)?.questions[category];
    const today = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);
    store(key, [...list(), { id: Math.random().toString(16).slice(2, 14), note, date: today, card, question }]);
    notify(say("flag_kept"), { extra: saveButton() });
  }

  return { add, saveButton };
}
