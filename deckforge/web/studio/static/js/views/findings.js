// A finding with what can be done about it, and mending all of a kind.

/** @import { Deck, Finding } from "../types" */
import { get, post } from "../api.js";
import { change, makeEditable, openDeck } from "../deck.js";
import { button, capital, h, icon, paragraphs, plural, propose, tell } from "../dom.js";
import { editCard } from "../editor/editor.js";
import { link } from "../place.js";
import { describeWording } from "../question.js";

const SYMBOLS = { error: "circle-exclamation", warning: "triangle-exclamation", hint: "lightbulb" };

/** @param {string} code */
async function explain(code) {
  const explanation = await get("explanation", { code });
  tell(explanation.summary, paragraphs(explanation.paragraphs.map((/** @type {string} */ text) => text.replaceAll("`", ""))));
}

/** @param {Finding} finding */
export function showFinding({ id, severity, code, message, place, card, category, fix, partner, word, is_ignorable }) {
  /** @type {(label: string, path: string, done: string, title?: string) => HTMLElement} */
  const action = (label, path, done, title) => button("small", { title, onclick: () => change(openDeck, path, { id }, done) }, label);
  return h(`li.finding.${severity}`, { "data-code": code },
    h("div.row", null, icon(SYMBOLS[severity]), h("span.unseen", null, severity),
      button("link.kind", { title: "What does this mean?", onclick: () => explain(code) }, capital(code)), h("span.place", null, place)),
    h("p", null, message),
    partner && h("a.quotation", { href: link("cards", { card: partner.card, category_at: partner.category }) },
      h("strong", null, `Card ${partner.card} · ${partner.place}`), h("span", { dir: "auto" }, describeWording(partner))),
    h("div.row.actions", null,
      fix && action("Mend", "edit/mend", "Mended.", fix.description),
      card !== null && button("small", { onclick: () => editCard(openDeck, card, category) }, "Edit"),
      partner && button("small", { onclick: () => editCard(openDeck, partner.card, partner.category) }, "Edit the other"),
      word && action(`Accept “${word}”`, "edit/accept", `“${word}” is accepted in the whole deck.`),
      is_ignorable && action("Ignore", "edit/ignore", "Ignored for this question.")));
}

/** The text, with the part marked in which it differs from the other. @param {"del" | "ins"} tag @param {string} text @param {string} other */
function markDifference(tag, text, other) {
  const [words, others] = [text.split(/(?=\s)/), other.split(/(?=\s)/)];
  const shortest = Math.min(words.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shortest && words[head] === others[head]) head += 1;
  while (head + tail < shortest && words.at(-1 - tail) === others.at(-1 - tail)) tail += 1;
  const middle = words.slice(head, words.length - tail).join("");
  return [words.slice(0, head), middle && h(tag, null, middle), words.slice(words.length - tail)];
}

/** Shows each cell that would change before anything is written. @param {Deck} seen @param {string} code or nothing for all */
export async function mendAll(seen, code) {
  const deck = await makeEditable(seen);
  if (!deck) return;
  const asked = { code, version: deck.version };
  /** @type {{ count: number, notes: string[], changes: { place: string, before: string, after: string, is_bold: boolean }[] }} */
  const { count, changes, notes } = await post("edit/plan", { deck: deck.id, ...asked });
  if (!count) {
    tell("Nothing here has one right mend", paragraphs(notes), h("p", null, "Click a question to edit it."));
    return;
  }
  const rows = changes.map(({ place, before, after, is_bold }) => h("tr", null,
    h("th", null, place), h("td", { dir: "auto" }, markDifference("del", before, after)),
    h("td", { dir: "auto" }, h(is_bold ? "b" : "span", null, markDifference("ins", after, before)))));
  propose(`Change ${plural(count, "cell")}?`, ["Mend"], () => change(deck, "edit/mend-all", asked, `${plural(count, "cell")} changed.`),
    h("div.scroller", { tabindex: 0 }, h("table", null, rows)),
    count > changes.length && h("p", null, `… and ${count - changes.length} more.`), paragraphs(notes));
}
