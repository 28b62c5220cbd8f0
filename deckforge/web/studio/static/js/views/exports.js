// Export: the deck for other programs.

/** @import { Deck, View } from "../types" */
import { download, get, post } from "../api.js";
import { button, capital, fill, h, icon, paragraphs, refill, tell } from "../dom.js";
import { mendFirst } from "./proofread.js";

/** @type {Record<string, [symbol: string, title: string, use: string]>} in the order in which they are shown */
const FORMATS = {
  html: ["tablet-screen-button", "A page to play", "The whole game in one file, for any browser. It holds the answers."],
  scorm: ["graduation-cap", "The game in Moodle", "That page as a SCORM package, which reports who has finished."],
  moodle: ["list-check", "Moodle questions", "For a course's question bank."],
  kahoot: ["bolt", "Kahoot", "A spreadsheet that Kahoot imports."],
  tts: ["chess-board", "Tabletop Simulator", "Cards, board and pieces, written into the studio's folder."],
  xlsx: ["table", "A tidy workbook", "Every question in one layout, with the settings."],
  json: ["code", "JSON", "The deck for other programs."],
};

/** @param {Deck} deck @returns {View} */
export function exports(deck) {
  const element = h("section.exports");

  /** @param {{ name: string, is_folder: boolean, holds_all: boolean }} format */
  function offerFormat({ name, is_folder, holds_all }) {
    const [symbol, title, use] = FORMATS[name] ?? ["file", capital(name), ""];
    async function save(all_languages = false) {
      if (is_folder) {
        const { path, losses } = await post("export", { format: name, deck: deck.id });
        tell("The files are written", h("p.quotation", null, path), h("p", null, "They name each other by this folder, so leave them in it."), paragraphs(losses));
        return;
      }
      const losses = await download("export", { format: name, all_languages });
      if (losses.length) tell("Downloaded. Good to know:", paragraphs(losses));
    }
    return h("article.panel", null, h("h3.row", null, icon(symbol), title), h("p.quiet", null, use),
      button("", { "aria-label": `Export: ${title}`, onclick: () => save() }, icon(is_folder ? "folder" : "download"), is_folder ? "Write the files" : "Download"),
      holds_all && deck.languages.length > 1 && button("link", { onclick: () => save(true) }, "Download with every language"));
  }

  const shelf = h("div.formats");
  const order = Object.keys(FORMATS);
  get("exports").then((/** @type {{ name: string, is_folder: boolean, holds_all: boolean }[]} */ formats) =>
    fill(shelf, formats.sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name)).map(offerFormat)));

  /** @param {Deck} changed */
  function update(changed) {
    deck = changed;
    refill(element, deck.content_errors, () => (deck.content_errors ? mendFirst(deck) : [h("h2", null, "Take the deck elsewhere"), shelf]));
  }
  update(deck);
  return { element, update };
}
