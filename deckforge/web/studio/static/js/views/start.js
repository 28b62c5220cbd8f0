// Start: drop a spreadsheet, open a sample, or download the starter workbook.

import { address, download, get, post, upload } from "../api.js";
import { button, field, fill, h, icon, select } from "../dom.js";

const SAMPLES = {
  film: "Czech film and television, in Czech. Collect six tokens round a ring.",
  ambassadors: "The heritage of five countries, in English. Climb five levels.",
};

async function opening(work) {
  document.body.classList.add("busy");
  await work.finally(() => document.body.classList.remove("busy"));
  location.hash = "cards";
}

export function acceptDrops() {
  const hover = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hover(false);
    if (event.dataTransfer.files.length) opening(upload(event.dataTransfer.files[0]));
  });
}

function dropZone() {
  const input = h("input.unseen", { type: "file", onchange() {
    const [file] = input.files;
    if (file) opening(upload(file)).finally(() => (input.value = ""));
  } });
  return h("label.drop", null, input, icon("file-arrow-up"),
    h("strong", null, "Drop your spreadsheet here"),
    h("span", null, "or click to choose one: Excel, LibreOffice, CSV or a deckforge export"),
    h("span.quiet", null, "It stays on this computer."));
}

function sample(name) {
  return button("sample", { onclick: () => opening(post("open", { name })) },
    h("img", { src: address("cover.svg", { name }), alt: "" }),
    h("strong", null, `Open the ${name} sample`), h("span", null, SAMPLES[name]));
}

function starter(games) {
  const form = h("form.panel", null,
    h("h3", null, "Begin a new deck"),
    h("p", null, "A workbook with an example card, a list of categories and a sheet of settings."),
    field("Game", select("game", games)),
    field("Language", select("language", [["en", "English"], ["cs", "Czech"]])),
    button("primary", { onclick: () => download("starter", Object.fromEntries(new FormData(form))) },
      icon("download"), "Download the starter workbook"));
  return form;
}

export function start() {
  const shelf = h("div.shelf");
  const folder = h("div.folder");
  get("shelves").then((shelves) => {
    fill(shelf, shelves.samples.map(sample), starter(shelves.games));
    fill(folder, shelves.folder.length > 0 && h("h3", null, "In this folder, and followed as you save"),
      h("div.row", null, shelves.folder.map((name) =>
        button("", { onclick: () => opening(post("open", { shelf: "folder", name })) }, icon("file-excel"), name))));
  });
  const heading = h("h2", null, "From a spreadsheet to a game on the table");
  return { element: h("section.start", null, heading, dropZone(), folder, shelf) };
}
