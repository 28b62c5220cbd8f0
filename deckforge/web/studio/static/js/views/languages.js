// Adding a language to the deck, and taking back the copies that translators have filled in.

import { upload } from "../api.js";
import { change, openDeck } from "../deck.js";
import { button, field, fileButton, fill, h, icon, paragraphs, propose, tell } from "../dom.js";

function addLanguages() {
  const input = h("input", { required: true, maxlength: 200, autofocus: true, placeholder: "Portuguese, Latvian" });
  const work = () => change(openDeck, "translate/add", { languages: input.value.split(/[,;]| and /).map((each) => each.trim()).filter(Boolean) },
    "The columns are added. Choose a language in the menu at the top.");
  return propose("Add languages", ["Add"], work, field("Languages", input),
    h("p", null, "The workbook gets empty columns for each. Type the translations here, or send each translator a copy of the workbook and merge it when it comes back."));
}

/** @param {File} file */
async function merge(file) {
  const { id } = await upload(file);
  const report = h("div");
  /** @param {string[]} replacing @returns {Promise<unknown>} */
  async function take(replacing) {
    /** @type {{ notes: string[], differing: string[][] } | undefined} */
    const answer = await change(openDeck, "translate/merge", { id, replacing });
    return answer && fill(report, paragraphs(answer.notes), h("div.row", null, answer.differing.map(([code, name]) =>
      button("", { onclick: () => take([code]) }, `Replace the deck's ${name} with this copy's`))));
  }
  if (await take([])) tell("A translator's copy", report);
}

export const languageButtons = () => [
  button("", { onclick: () => void addLanguages() }, icon("language"), "Add languages"),
  fileButton(".xlsx,.xlsm,.ods,.xls,.csv", merge, icon("file-import"), "Merge a translator's copy"),
];
