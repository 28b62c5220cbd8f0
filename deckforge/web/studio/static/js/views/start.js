// Start: begin a deck, bring questions, or open a deck that there is.

/** @import { Deck, View } from "../types" */
import { address, download, get, post, upload } from "../api.js";
import { adopt } from "../deck.js";
import { button, field, h, icon, offer, refill, select, tell, toast, whileBusy } from "../dom.js";
import { link, readAddress } from "../place.js";
import { addHeaps } from "./deal.js";

/** @type {Record<string, string>} */
const SAMPLES = {
  film: "Czech film and television, in Czech. Collect six tokens round a ring.",
  ambassadors: "The heritage of five countries, in English. Climb five levels.",
};
const EXAMPLES = ["History", "Geography", "Science", "Art", "Sport", "Food"];
const MOST_CATEGORIES = 8;
const LISTED_EVERY = 2000; // ms

/** A deck opens on its cards, and a heap on Deal. @param {Promise<{ deck: Deck, heap?: string }>} work */
async function open(work) {
  const { deck, heap } = await whileBusy(document.body, work);
  if (heap) return addHeaps([heap]);
  adopt(deck);
  location.hash = link("cards");
}

/** Several files, and any dropped on Deal, are heaps. @param {File[]} files */
async function take(files) {
  if (files.length === 1 && readAddress().view !== "deal") return open(upload(files[0], "drop", { heaps: true }));
  const ids = [];
  for (const file of files) ids.push((await whileBusy(document.body, upload(file))).id);
  if (ids.length) addHeaps(ids);
}

export function acceptDrops() {
  /** @param {boolean} on */
  const hover = (on) => document.body.classList.toggle("dropping", on);
  /** @param {DragEvent} event */
  const hasFiles = (event) => Boolean(event.dataTransfer?.types.includes("Files"));
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hover(!document.querySelector("dialog[open]"));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hover(false);
    if (!document.querySelector("dialog[open]")) take([...(event.dataTransfer?.files ?? [])]);
  });
}

/** @param {string} heading */
export function dropZone(heading) {
  /** @type {HTMLInputElement} */
  const input = h("input.unseen", { type: "file", multiple: true, onchange: () => take([...(input.files ?? [])]).finally(() => (input.value = "")) });
  return h("label.drop", null, input, icon("file-arrow-up"), h("strong", null, heading),
    h("span", null, "or click to choose: Excel, LibreOffice, Word, CSV, text, or the export of a quiz site"),
    h("span.quiet", null, "They stay on this computer."));
}

/** @param {HTMLSelectElement} language */
function newDeckForm(language) {
  const title = h("input", { name: "title", required: true, maxlength: 200, placeholder: "Our pub quiz", autocomplete: "off" });
  const names = h("div.names");
  const submit = h("button.primary", null, icon("pen"), "Make the deck");
  function addName() {
    const number = names.children.length + 1;
    const input = h("input", { "aria-label": `Category ${number}`, maxlength: 200, placeholder: EXAMPLES[number - 1] });
    names.append(input);
    another.hidden = number >= MOST_CATEGORIES;
    return input;
  }
  const another = button("link", { onclick: () => addName().focus() }, icon("plus"), "Another category");
  EXAMPLES.forEach(addName);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = [...names.querySelectorAll("input")].map((input) => input.value.trim()).filter(Boolean);
    if (submit.ariaBusy) return;
    whileBusy(submit, open(post("new", { title: title.value, categories: typed, language: language.value })))
      .then(() => toast("Card 1 is an example. Click its questions to write your own."));
  }
  return h("form.panel", { onsubmit }, h("h3", null, "Write a new deck"),
    h("div.titled", null, field("Title", title), field("Language", language)),
    h("div.field", null, h("span", null, "Categories. A game with a board takes five or six."), names),
    h("div.row.spread", null, submit, another));
}

/** @param {string} name */
const sample = (name) => button("sample", { onclick: () => open(post("open", { name, heaps: true })) },
  h("img", { src: address("cover.svg", { name }), alt: "" }),
  h("span", null, h("strong", null, `Open the ${name} sample`), h("span.quiet", null, SAMPLES[name])));

/** @param {string} shelf @param {string} name @param {string} symbol @param {string} label @param {string} [where] */
const listed = (shelf, name, symbol, label, where) =>
  button("file", { title: where, onclick: () => open(post("open", { shelf, name, heaps: true })) },
    icon(symbol), h("span", null, h("strong", null, label), where && h("small", null, where)));

async function makeLauncher() {
  const { path } = await post("launcher");
  tell("Next time, open this file", h("p.quotation", null, path),
    h("p", null, "Double-click it, or on Linux choose to run it as a program. Leave its window open while you work, and keep the file beside your decks."));
}

/** @returns {View} */
export function start() {
  const [files, samples, language] = [h("div.files"), h("div.shelf"), select("language", [])];

  async function list() {
    /** @type {{ samples: string[], folder: string[], documents: string[], folder_path: string, languages: string[][],
     *   recent: { id: string, file: string, folder: string, origin: string }[] }} */
    const { recent, folder, documents, folder_path, languages, samples: names } = await get("shelves");
    offer(language, languages, language.value || "en");
    refill(samples, names, () => names.map(sample));
    refill(files, [recent, folder, documents], () => [
      folder.length + documents.length > 0 && h("section.folder", null, h("h3", { title: folder_path }, "In this folder"),
        h("div.row", null, folder.map((name) => listed("folder", name, "table", name)), documents.map((name) => listed("folder", name, "file-lines", name)))),
      recent.length > 0 && h("section.recent", null, h("h3", null, "Recent decks"),
        h("div.row", null, recent.map((each) => listed("recent", each.id, "clock-rotate-left", each.file, each.origin === "copy" ? "A dropped copy" : each.folder)))),
    ]);
  }

  list();
  const timer = setInterval(list, LISTED_EVERY);
  return {
    element: h("section.start", null, h("h2", null, "From your questions to a game on the table"), files,
      h("div.ways", null, newDeckForm(language), dropZone("Drop a deck, or files of questions")),
      h("section", null, h("h3", null, "Or look at a finished game"), samples),
      h("p.quiet", null, "Would you rather begin in a spreadsheet? ",
        button("link", { onclick: () => download("starter", { language: language.value }) }, "Download the starter workbook")),
      h("p.quiet", null, "No wish to type a command next time? ", button("link", { onclick: makeLauncher }, "Make a file that opens the studio"))),
    close: () => clearInterval(timer),
  };
}
