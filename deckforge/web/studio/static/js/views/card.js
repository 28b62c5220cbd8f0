// One card in the list: both faces, and beside them its cells, its findings and its flags.

/** @import { Card, Deck, Question } from "../types" */
import { address } from "../api.js";
import { openDeck } from "../deck.js";
import { button, fill, h, icon, plural, refill } from "../dom.js";
import { editCard } from "../editor/editor.js";
import { cardFaces } from "../editor/faces.js";
import { describeWording, emblem } from "../question.js";
import { showFinding } from "./findings.js";
import { showFlag } from "./flags.js";

/** Fills a card's empty place. Returns what draws it, now and after each save. @param {HTMLElement} element @param {string} number */
export function placeCard(element, number) {
  /** @param {string} [category] */
  const edit = (category) => editCard(openDeck, Number(number), category);
  const [faces, aside] = [cardFaces(number, edit), h("aside")];
  fill(element, faces.elements, aside);

  /** @param {Question} question @param {Deck} deck @param {boolean} isFound */
  function cell(question, deck, isFound) {
    const category = deck.categories.find((each) => each.id === question.category);
    return category && h(isFound ? "li.found" : "li", null,
      button("cell", { title: `Edit ${category.name}: ${question.place}`, onclick: () => edit(category.id) },
        emblem(category, { version: deck.look }), h("b", null, question.place.split("!").at(-1)),
        h(isFound ? "span" : "span.unseen", { dir: "auto" }, describeWording(question))));
  }

  /** @param {Card} card @param {Deck} deck @param {boolean} isFiltered @param {string} [pointedAt] a category */
  return (card, deck, isFiltered, pointedAt) => {
    faces.show((side) => address("face.svg", { card: number, side, version: card.version }), card.bands, deck.categories, pointedAt);
    const hints = isFiltered ? [] : card.findings.filter((each) => each.severity === "hint");
    const found = card.found.length < card.questions.length ? card.found : [pointedAt];
    refill(aside, [card, isFiltered, pointedAt, deck.look], () => [
      h("header.row", null, h("h2", null, `Card ${number}`),
        button("small", { "aria-label": `Edit card ${number}`, onclick: () => edit() }, icon("pen"), "Edit")),
      h("ul.cells", null, card.questions.map((each) => cell(each, deck, found.includes(each.category)))),
      h("div.picture-cards", null, card.picture_cards.map((tag) =>
        h("img.face", { src: address("picture-card.svg", { card: number, tag, side: "front", version: card.version }), alt: `Picture card ${tag}` }))),
      h("ul.findings", null, card.findings.filter((each) => !hints.includes(each)).map(showFinding), card.flags.map((each) => showFlag(each))),
      hints.length > 0 && h("details", { open: aside.querySelector("details")?.open },
        h("summary", null, plural(hints.length, "hint")), h("ul.findings", null, hints.map(showFinding))),
    ]);
  };
}
