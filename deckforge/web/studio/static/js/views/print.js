// Print: the choices, a preview of each component's pages, and the files.

import { address, download, get, latest, post } from "../api.js";
import { button, checkbox, field, fill, h, icon, notice, plural, select } from "../dom.js";

const PAGES_AT_ONCE = 4;
const NAMES = {
  shop: "A print shop", drivethru: "DriveThruCards", mpc: "MakePlayingCards", gamecrafter: "The Game Crafter",
};
const PRINTER = {
  paper: ["Paper", [["a4", "A4"], ["letter", "Letter"], ["a3", "A3"]]],
  duplex: ["Both sides", [["auto", "The printer turns the sheet"], ["manual", "I turn it by hand"], ["fold", "Fold and glue"]]],
  flip: ["Flip", [["long", "On the long edge"], ["short", "On the short edge"]]],
  board: ["Board", [["tiles", "Tiles to join"], ["one-page", "One large page"], ["one-sheet", "Shrunk to a sheet"]]],
};
const remembered = {}; // the printer's choices outlive a visit to another view
const capital = (word) => word[0].toUpperCase() + word.slice(1).replace("-", " ");

/** The value in force is offered even if the command line gave one that is not listed. */
function named(name, usual, names, value) {
  const all = [...new Set([...names, value])].filter(Boolean);
  return select(name, [["", usual], ...all.map((each) => [each, NAMES[each] ?? capital(each)])], value);
}

export function print(deck) {
  const [design, printer] = [h("form", { onchange: redesign }), h("form", { onchange: choose })];
  const [tabs, actions, preview] = [h("div.tabs"), h("div.actions"), h("div.preview")];
  let [component, first] = ["cards", 0];
  const numbers = h("input", { type: "text", placeholder: "all, or 3,9-10", onchange: () => turnTo(0) });
  const job = (only = component) => ({ ...remembered, only, cards: only === "cards" ? numbers.value : "" });

  function choose({ target }) {
    remembered[target.name] = target.value;
    return turnTo(0);
  }

  async function redesign() {
    const values = Object.fromEntries(new FormData(design));
    await post("print/design", { ...values, variants_on_front: "variants_on_front" in values })
      .catch((error) => (design.replaceChildren(), load(), Promise.reject(error)));
  }

  async function save(event, values) {
    const pressed = event.currentTarget;
    pressed.setAttribute("aria-busy", true);
    await download("print/files", values).finally(() => pressed.removeAttribute("aria-busy"));
  }

  function turnTo(page) {
    first = page;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab.value === component);
    return show();
  }

  const show = latest(() => get("print/documents", job()).catch((error) => error), (documents) => {
    if (documents instanceof Error) {
      fill(actions);
      return fill(preview, notice("circle-exclamation", "This cannot be printed", h("p", null, documents.message)));
    }
    const total = documents.reduce((sum, each) => sum + each.pages, 0);
    first = first < total ? first : 0;
    const last = Math.min(first + PAGES_AT_ONCE, total);
    const focused = document.activeElement.dataset.step;
    const step = (name, label, to) => button("", { "aria-label": label, "data-step": name, onclick: () => turnTo(to) }, icon(name));
    fill(actions,
      h("div", null, documents.map((each) => h("p", null, h("strong", null, `${capital(each.name)}, ${plural(each.pages, "page")}. `), each.advice))),
      total > PAGES_AT_ONCE && h("div.row", null,
        step("chevron-left", "Earlier pages", first ? first - PAGES_AT_ONCE : total - 1 - ((total - 1) % PAGES_AT_ONCE)),
        `${first + 1}–${last}`, step("chevron-right", "Later pages", last)),
      button("", { onclick: (event) => save(event, job()) }, icon("download"), `Download the ${component}`));
    if (focused) actions.querySelector(`[data-step=${focused}]`)?.focus();
    fill(preview, Array.from({ length: last - first }, (_, index) => h("img", {
      src: address("print/page.svg", { ...job(), page: first + index, version: deck.revision }),
      alt: `Page ${first + index + 1} of the ${component}`,
    })));
  });

  const whole = button("primary", { onclick: (event) => save(event, job("")) });
  const draft = h("p.banner", null, "This deck has errors, so only a draft of its cards can be printed. ", h("a", { href: "#cards" }, "See the errors"));
  const load = latest(() => get("print/choices"), (choices) => {
    const chosen = choices.design;
    if (!design.firstChild) {
      fill(design,
        field("Printed by", named("profile", "My own printer", choices.profiles, chosen.profile)),
        field("Card size", named("card_size", "The deck's own", Object.keys(choices.card_sizes), chosen.card_size)),
        field("Style", named("style", "Classic", choices.styles.filter((name) => name !== "classic"), chosen.style)),
        checkbox("variants_on_front", "Variants on the front too", chosen.variants_on_front));
    }
    if (!printer.firstChild) {
      fill(printer, Object.entries(PRINTER).map(([name, [label, options]]) =>
        field(label, select(name, options, remembered[name] ?? choices.printer[name]))));
    }
    printer.hidden = Boolean(chosen.profile);
    draft.hidden = !deck.counts.error;
    fill(whole, icon("box-open"), deck.counts.error ? "Download a draft" : "Download the whole game");
    component = choices.components.includes(component) ? component : choices.components[0];
    fill(tabs, choices.components.map((name) =>
      button("", { value: name, onclick: () => ((component = name), turnTo(0)) }, capital(name))));
    return turnTo(first);
  });

  load();
  return {
    element: h("section.print", null,
      h("div.panel", null, whole, design, printer, field("Only these cards", numbers),
        h("p.quiet", null, "Print at actual size (100%), not “fit to page”.")),
      h("div", null, draft, tabs, actions, preview)),
    update: (changed) => ((deck = changed), load()),
  };
}
