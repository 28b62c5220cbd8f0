// One card: both faces, and beside them its cells and its findings.

import { address, get } from "../api.js";
import { button, fill, h, icon, tell } from "../dom.js";
import { LETTERS, emblem } from "../question.js";

const SYMBOLS = { error: "circle-exclamation", warning: "triangle-exclamation", hint: "lightbulb" };

async function explain(code) {
  const { summary, paragraphs } = await get("explanation", { code });
  tell(summary, paragraphs.map((text) => h("p", null, text)));
}

export function finding({ severity, code, message, place }) {
  return h(`li.finding.${severity}`, { "data-code": code },
    h("div.row", null, icon(SYMBOLS[severity]), h("span.unseen", null, severity),
      place && h("strong", null, place),
      button("link", { title: "What does this mean?", onclick: () => explain(code) }, code)),
    h("p", null, message));
}

/** The pictures are kept and only given a new address, so that a save does not make them blink. */
export function drawCard(element, number, details, deck, isSearch) {
  if (!element.firstChild) {
    const face = (side) => h("img.face", { alt: `Card ${number}, ${side}`, "data-side": side });
    fill(element, face("front"), face("back"), h("aside"));
  }
  for (const face of element.querySelectorAll(".face")) {
    const source = address("face.svg", { card: number, side: face.dataset.side, version: details.version });
    if (face.getAttribute("src") !== source) face.src = source;
  }
  const aside = element.lastChild;
  const shown = JSON.stringify([details, isSearch, deck.look]);
  if (aside.shown === shown) return;
  aside.shown = shown;
  const hints = details.findings.filter((each) => each.severity === "hint");
  const folded = hints.length > 0 && !isSearch;
  fill(aside,
    h("h2", null, `Card ${number}`),
    h("ul.cells", null, details.questions.map((each) => cell(each, deck, isSearch && details.found))),
    h("ul.findings", null, details.findings.filter((each) => !folded || !hints.includes(each)).map(finding)),
    folded && h("details", null,
      h("summary", null, hints.length > 1 ? `${hints.length} hints` : "1 hint"),
      h("ul.findings", null, hints.map(finding))));
}

function cell({ category: id, text, variants, correct, place }, deck, found) {
  const category = deck.categories.find((each) => each.id === id);
  const isFound = found && found.length < deck.categories.length && found.includes(id);
  const answers = variants.map((variant, index) =>
    `${variants.length > 1 ? ` ${LETTERS[index] ?? ""})` : ""} ${variant}${index === correct ? " (correct)" : ""}`);
  return h(isFound ? "li.found" : "li", { title: `${category.name}: ${place}` },
    emblem(category, { version: deck.look }), h("b", null, place.split("!").at(-1)),
    h(isFound ? "span" : "span.unseen", { dir: "auto" }, text), h("span.unseen", null, answers));
}
