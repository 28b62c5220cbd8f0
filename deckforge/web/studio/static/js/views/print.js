// Print: the choices, a preview of each component's pages, and the files.
// The choices are the studio's, not this page's, so every tab shows what a download will hold.

/** @import { Deck, View } from "../types" */
import { address, download, get, latest, post } from "../api.js";
import { button, capital, checkbox, field, fill, find, h, icon, notice, paragraphs, plural, refill, select, tell, toast } from "../dom.js";
import { link, readAddress, writeAddress } from "../place.js";
import { printChanges } from "./changes.js";
import { describePaperwork, printerChoices } from "./printer.js";

/** @typedef {{ name: string, pages: number, advice: string, sides: string[] }} Sheets */

const PAGES_AT_ONCE = 4;
/** @type {Record<string, string>} */
const NAMES = { shop: "A print shop", drivethru: "DriveThruCards", mpc: "MakePlayingCards", gamecrafter: "The Game Crafter" };

/**
 * The value in force is offered even if the studio was started with one that is not listed.
 * @param {string} name @param {string} usual @param {string[]} names @param {string} value
 */
function named(name, usual, names, value) {
  const all = [...new Set([...names, value])].filter(Boolean);
  return select(name, [["", usual], ...all.map((each) => [each, NAMES[each] ?? capital(each)])], value);
}

/** @param {Sheets[]} documents @param {number} index counted through all of them */
function labelPage(documents, index) {
  for (const { name, pages, sides } of documents) {
    if (index < pages && sides.length) {
      const turn = new Set(sides).size;
      return `${capital(sides[index % turn])} ${Math.floor(index / turn) + 1}`;
    }
    if (index < pages) return `${capital(name)}, page ${index + 1}`;
    index -= pages;
  }
  return "";
}

/** @param {string} source @param {string} label */
function enlarge(source, label) {
  /** @type {HTMLElement} */
  const picture = h("img", { src: source, alt: label, title: "Click to zoom", onclick: () => picture.classList.toggle("zoomed") });
  tell(label, h("div.scroller", { tabindex: 0 }, picture)).classList.add("enlarged");
}

/** @param {{ name: string, verdicts: { rule: string, holds: boolean, measured: string }[] }[]} files */
const showVerdicts = (files) => [
  files.map(({ name, verdicts }) => h("p.row", null, h("strong", null, name), verdicts.map(({ rule, holds, measured }) =>
    h(holds ? "span.pill.good" : "span.pill.error", null, icon(holds ? "check" : "xmark"), `${rule} ${measured}${holds ? "" : " (fails)"}`)))),
  files.some((file) => file.verdicts.some((each) => !each.holds)) && h("p", null, "Ask the shop whether it accepts what fails."),
];

/** @type {Promise<unknown>} The choices that are on their way, also from an earlier visit to this view. */
let sent = Promise.resolve();
let unsent = 0;

/** @param {Deck} deck @returns {View} */
export function print(deck) {
  const asked = readAddress().values;
  const [design, printer] = [h("form", { onchange: redesign }), h("form", { onchange: choose, onsubmit: (event) => event.preventDefault() })];
  const [tabs, advice, pager, preview, notes, verdicts] = [h("div.tabs"), h("div"), h("span"), h("div.preview"), h("div.stack"), h("div.stack")];
  const numbers = h("input", { type: "text", value: asked.cards, placeholder: "All, or 3,9-10", oninput() {
    component = "cards";
    turnTo(0);
  } });
  let [component, first, total] = [asked.only ?? "cards", 0, 0];
  /** @type {object} nothing for a shop */
  let paperwork = {};

  const job = (only = component) => ({ ...paperwork, only, cards: (["cards", ""].includes(only) && numbers.value.trim()) || undefined });

  /** @param {{ target: HTMLInputElement }} event */
  function choose({ target }) {
    send("print/choices", { [target.name]: target.type === "checkbox" ? target.checked : target.value || null });
  }

  function redesign() {
    const values = Object.fromEntries(new FormData(design));
    send("print/design", { ...values, variants_on_front: "variants_on_front" in values, explanations: "explanations" in values });
  }

  /** Choices go one after another, so that the last one made is in force. @param {string} path @param {object} values */
  function send(path, values) {
    unsent += 1;
    sent = sent.then(() => post(path, values)).catch(refuse).finally(() => (unsent -= 1));
    settled = sent.then(() => load());
  }

  /** The controls then go back to what is in force. @param {Error} error */
  function refuse(error) {
    toast(error.message, "error");
    for (const form of [design, printer]) form.reset();
  }

  /** @param {string} path @param {() => object} values */
  async function save(path, values) {
    for (let awaited; awaited !== settled; ) await Promise.allSettled([(awaited = settled)]);
    const told = await download(path, { ...values(), deck: deck.id }, "POST");
    if (told.length) toast(told.join(" "));
  }

  /** @param {string} only */
  async function check(only) {
    fill(verdicts, h("p.quiet", null, "Checking the files…"));
    fill(verdicts, await get("print/checks", job(only)).then(showVerdicts, (error) => h("p", null, error.message)));
  }

  /** @param {string} only a component, or nothing for all */
  async function saveFiles(only) {
    await save("print/files", () => job(only));
    if (!checks.hidden) check(only);
  }

  /** @param {number} page */
  function turnTo(page) {
    first = page;
    const cards = numbers.value.trim();
    for (const tab of tabs.querySelectorAll("button")) tab.ariaPressed = String(tab.value === component);
    find("span", whole).textContent = deck.counts.error ? "Download a draft" : cards ? `Download cards ${cards}` : "Download the whole game";
    find("span", part).textContent = `Download the ${component}`;
    writeAddress("print", { only: component !== "cards" && component, cards });
    return show();
  }

  const show = latest(() => get("print/documents", job()).catch((error) => error), (/** @type {Sheets[] | Error} */ documents) => {
    if (documents instanceof Error) {
      return refill(preview, documents.message, () => notice("circle-exclamation", "This cannot be printed", h("p", null, documents.message)));
    }
    total = documents.reduce((sum, each) => sum + each.pages, 0);
    first = first < total ? first : 0;
    const last = Math.min(first + PAGES_AT_ONCE, total);
    paging.hidden = total <= PAGES_AT_ONCE;
    fill(pager, `${first + 1}–${last}`);
    fill(advice, documents.map((each) => h("p", null, h("strong", null, `${capital(each.name)}, ${plural(each.pages, "page")}. `), each.advice)));
    const version = `${deck.version}-${deck.look}`;
    return refill(preview, [job(), first, version], () => Array.from({ length: last - first }, (_, index) => {
      const [source, label] = [address("print/page.svg", { ...job(), page: first + index, version }), labelPage(documents, first + index)];
      return button("page", { title: "Enlarge", onclick: () => enlarge(source, label) }, h("img", { src: source, alt: "" }), h("span", null, label));
    }));
  });

  /** Keeps the focus on the control that had it. @param {HTMLFormElement} form @param {unknown} data @param {() => import("../types").Child} draw */
  function refillForm(form, data, draw) {
    const focused = form.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    refill(form, data, draw);
    if (focused) find(`[name=${focused}]`, form)?.focus();
  }

  const load = latest(() => get("print/choices"), (choices) => {
    if (unsent) return undefined; // the controls would go back, and the next choice would send that
    const chosen = choices.design;
    refillForm(design, chosen, () => [
      field("Printed by", named("profile", "My own printer", choices.profiles, chosen.profile)),
      h("div.pair", null,
        field("Card size", named("card_size", "As designed", Object.keys(choices.card_sizes), chosen.card_size)),
        field("Style", named("style", "Standard", choices.styles.filter((/** @type {string} */ name) => name !== "classic"), chosen.style))),
      checkbox("variants_on_front", "Variants on the front too", chosen.variants_on_front),
      checkbox("explanations", "Explanations on the back", chosen.explanations),
    ]);
    refillForm(printer, [choices.chosen, choices.printers], () => printerChoices(choices.chosen, choices.printers, Boolean(printer.querySelector("details[open]"))));
    paperwork = chosen.profile ? {} : describePaperwork(choices.chosen);
    printer.hidden = scale.hidden = Boolean(chosen.profile);
    checks.hidden = !chosen.profile;
    draft.hidden = !deck.counts.error;
    refill(verdicts, [deck.version, chosen], () => null);
    refill(notes, choices.notes, () => choices.notes.length > 0 && h("div.banner.warning", null, paragraphs(choices.notes)));
    /** @type {string[]} */
    const components = [...choices.components, ...(choices.has_specifications ? ["specifications"] : [])];
    component = components.includes(component) ? component : components[0];
    refill(tabs, components, () => components.map((name) => button("", { value: name, onclick: () => void ((component = name), turnTo(0)) }, capital(name))));
    changes.show(deck.counts.error ? [] : choices.records);
    return turnTo(first);
  });

  /** @param {string} symbol @param {string} label @param {() => number} page */
  const step = (symbol, label, page) => h("button.tool.framed", { "aria-label": label, onclick: () => turnTo(page()) }, icon(symbol));
  const paging = h("div.row", { hidden: true },
    step("chevron-left", "Earlier pages", () => (first ? first - PAGES_AT_ONCE : total - 1 - ((total - 1) % PAGES_AT_ONCE))), pager,
    step("chevron-right", "Later pages", () => first + PAGES_AT_ONCE));
  const whole = button("primary", { onclick: () => saveFiles("") }, icon("box-open"), h("span", null, "Download the whole game"));
  const part = button("", { onclick: () => saveFiles(component) }, icon("download"), h("span", null, "Download the cards"));
  const scale = h("p.quiet.small", null, "Print at actual size (100%), not “fit to page”.");
  const draft = h("p.banner.error", { hidden: true }, "This deck has errors, so only a draft of its cards can be printed. ",
    h("a", { href: link("cards", { finding: "error" }) }, "See the errors"));
  const checks = h("div.panel.checks", { hidden: true },
    h("div.row.spread", null, h("h3", null, "The shop's checks"), button("small", { onclick: () => check("") }, "Check the files")), verdicts);
  const changes = printChanges((record) => save("print/reprint", () => ({ ...paperwork, record })));

  /** A download waits until the choices in force are on show. */
  let settled = sent.then(() => load());
  return {
    element: h("section.print", null,
      h("div.panel", null, whole, field("Only these cards", numbers), design, printer, scale),
      h("div.stack", null, draft, changes.element, notes, checks, tabs, h("div.toolbar", null, advice, paging, part), preview)),
    update: (changed) => ((deck = changed), load()),
  };
}
