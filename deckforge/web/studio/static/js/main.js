// The frame: the header, the banners, and the view that the address names.

/** @import { Deck, View } from "./types" */
import { Refusal, address, post } from "./api.js";
import { adopt, follow, keepCopy, openDeck, undo } from "./deck.js";
import { button, fill, find, h, icon, offer, plural, refill, restyle, select, toast } from "./dom.js";
import { resumeEditing } from "./editor/editor.js";
import { link, readAddress } from "./place.js";
import { play } from "./play/play.js";
import { cards } from "./views/cards.js";
import { deal } from "./views/deal.js";
import { design } from "./views/design.js";
import { exports } from "./views/exports.js";
import { print } from "./views/print.js";
import { proofread } from "./views/proofread.js";
import { acceptDrops, start } from "./views/start.js";

/** @type {Record<string, (deck: Deck) => View>} */
const VIEWS = { start, deal, cards, design, proofread, print, export: exports, play };
/** @type {View | undefined} */
let view;
/** @type {string | null} why the studio does not answer */
let outage = null;
const edition = select("edition", []);

function showView() {
  let name = readAddress().view;
  if (!Object.hasOwn(VIEWS, name)) {
    name = openDeck.chosen ? "cards" : "start";
    history.replaceState(null, "", link(name));
  }
  for (const tab of document.querySelectorAll("nav a")) {
    const isCurrent = tab.getAttribute("data-view") === (name === "deal" ? "start" : name);
    tab.ariaCurrent = isCurrent ? "page" : "false";
    if (isCurrent && name !== "deal") tab.setAttribute("href", location.hash);
  }
  view?.close?.();
  document.body.dataset.view = name;
  view = VIEWS[name](openDeck);
  fill(find("main"), view.element);
  scrollTo(0, 0);
  showFrame();
}

/** @param {Deck} deck */
function describeHealth({ problem, fitted, is_example, counts: { error, warning } }) {
  /** @type {(kind: string, symbol: string, text: string, finding?: string) => HTMLElement} */
  const pill = (kind, symbol, text, finding) =>
    h(`${finding ? "a" : "span"}.pill.${kind}`, { href: finding && link("cards", { finding }) }, icon(symbol), text);
  if (outage) return pill("error", "plug-circle-xmark", "Stopped");
  if (problem) return pill("error", "circle-exclamation", "Cannot be read");
  if (is_example && !error) return pill("hint", "pen", "Only the example");
  return [
    error > 0 && pill("error", "circle-exclamation", plural(error, "error"), "error"),
    warning > 0 && pill("warning", "triangle-exclamation", plural(warning, "warning"), "warning"),
    !error && (fitted ? pill("good", "circle-check", "Ready to print") : pill("hint", "hourglass-half", "Checking…")),
  ];
}

function showFrame() {
  const deck = openDeck;
  const problem = outage ?? (deck?.problem && `${deck.problem} Meanwhile, this is the deck as it was last read.`);
  refill(find("#problem"), problem, () => problem);
  find("#problem").hidden = !problem;
  if (!deck) return;
  const isBlank = !deck.chosen && ["start", "deal"].includes(document.body.dataset.view ?? "");
  const origin = { sample: " · a sample", copy: " · a copy", file: "" }[deck.origin];
  document.body.classList.toggle("blank", isBlank);
  document.title = isBlank ? "deckforge studio" : `${deck.title} · deckforge studio`;
  refill(find(".deck"), [isBlank, deck.look, deck.cards, deck.path], () => isBlank ? h("h1", { id: "title" }, "deckforge studio") : [
    h("img", { src: address("emblem.svg", { version: deck.look }), alt: "", width: 40, height: 40 }),
    h("div", null, h("h1", { id: "title", dir: "auto" }, deck.title),
      h("p", { title: deck.path }, `${deck.file} · ${plural(deck.cards, "card")}${origin}`)),
  ]);
  refill(find("#health"), [outage, deck.problem, deck.fitted, deck.is_example, deck.counts], () => describeHealth(deck));
  offer(edition, deck.languages, deck.language);
  edition.hidden = isBlank || deck.languages.length < 2;
  find("#undo").hidden = !deck.undo_steps;
  find("#copy").hidden = deck.origin !== "copy";
}

/** @param {Deck} deck @param {Deck} [earlier] */
function showChange(deck, earlier) {
  if (deck.id === earlier?.id && (deck.language === earlier.language || deck.languages.length < 2)) {
    showFrame();
    view?.update?.(deck);
    return;
  }
  for (const tab of document.querySelectorAll("nav a")) tab.setAttribute("href", `#${tab.getAttribute("data-view")}`);
  showView();
  if (!earlier) resumeEditing(deck);
}

function switchTheme() {
  const root = document.documentElement;
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("input:not([type=checkbox]), select, textarea") || document.querySelector("dialog[open]");
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (view?.key?.(event.key.toLowerCase())) event.preventDefault();
}

edition.ariaLabel = "Edition";
edition.hidden = true;
edition.onchange = async () => adopt((await post("edition", { deck: openDeck.id, language: edition.value })).deck);
find("#tools").append(
  edition,
  button("tool", { id: "undo", hidden: true, title: "Undo the last change", "aria-label": "Undo the last change", onclick: () => undo(openDeck) }, icon("rotate-left")),
  button("tool", { title: "Light or dark", "aria-label": "Light or dark", onclick: switchTheme }, icon("circle-half-stroke")));
find("#copy").append(button("", { onclick: () => keepCopy(openDeck) }, "Save it in the folder"));
// Whatever is scrolled to, or gets the focus, must stay clear of the header and its banners.
new ResizeObserver(() => restyle(document.documentElement, { "--frame": `${find("#frame").offsetHeight}px` })).observe(find("#frame"));
addEventListener("hashchange", () => openDeck && showView());
addEventListener("keydown", pressKey);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.status) toast(event.reason.message, "error");
});
history.scrollRestoration = "manual"; // the address holds the place
acceptDrops();
follow(showChange, (problem) => {
  outage = problem;
  showFrame();
});
