// The frame: follows the deck, and shows the view that the address names.
// A view is a function of the deck that returns { element, update?, key?, close? }.

import { Refusal, address, get } from "./api.js";
import { fill, h, icon, plural, toast } from "./dom.js";
import { play } from "./play/play.js";
import { cards } from "./views/cards.js";
import { print } from "./views/print.js";
import { proofread } from "./views/proofread.js";
import { acceptDrops, start } from "./views/start.js";

const VIEWS = { start, cards, print, proofread, play };
const $ = (selector) => document.querySelector(selector);
let deck, view;

function showView() {
  const name = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "cards";
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${name}` && "page");
  }
  view?.close?.();
  view = VIEWS[name](deck);
  document.body.dataset.view = name;
  fill($("main"), view.element);
  scrollTo(0, 0);
}

function showDeck() {
  const { error, warning } = deck.counts;
  const origin = { sample: "a sample", copy: "a copy: later saves are not followed", file: "followed as you save" };
  document.title = `${deck.title} · deckforge studio`;
  $("#logo").src = address("emblem.svg", { version: deck.look });
  fill($("#title"), deck.title);
  fill($("#file"), `${deck.file} · ${plural(deck.cards, "card")} · ${origin[deck.origin]}`);
  fill($("#health"),
    error > 0 && h("span.pill.error", null, icon("circle-exclamation"), plural(error, "error")),
    warning > 0 && h("span.pill.warning", null, icon("triangle-exclamation"), plural(warning, "warning")),
    !error && h("span.pill.good", null, icon("circle-check"), "Ready to print"));
}

function showProblem(text) {
  $("#problem").hidden = !text;
  $("#problem").textContent = text ?? "";
}

/** Each request waits on the server until the deck changes. */
async function follow() {
  for (;;) {
    try {
      const earlier = deck;
      deck = await get("deck", { seen: earlier?.revision });
      showProblem(deck.problem && `${deck.problem} Meanwhile, this is the deck as it was last read.`);
      if (deck.revision === earlier?.revision) continue;
      showDeck();
      if (deck.path === earlier?.path) view.update?.(deck);
      else showView();
    } catch (error) {
      showProblem(error.message);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

addEventListener("hashchange", () => deck && showView());
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.status) toast(event.reason.message, "error");
});
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), select") || $("dialog");
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (view?.key?.(event.key.toLowerCase())) event.preventDefault();
});
acceptDrops();
follow();
