// The dialog in which a card is written or mended, with its faces refitted as the user types.
// What is typed stays, through a refusal and a reload, until it is saved or discarded.

/** @import { Deck, Finding, Question } from "../types" */
import { Refusal, paced, post, svgAddress } from "../api.js";
import { change, openDeck } from "../deck.js";
import { button, fill, find, h, icon, propose, refill, showDialog, whileBusy } from "../dom.js";
import { link, recall, store } from "../place.js";
import { describeWording, emblem } from "../question.js";
import { cardFaces } from "./faces.js";
import { questionForm } from "./question_form.js";
import { fetchCard, swapQuestion } from "./swap.js";
import { chooseLanguages, listRetranslated, pairedForms, withTranslations } from "./translations.js";

/**
 * `before` and `typed` are by category.
 * @typedef {{ deck: string, number: number, isNew: boolean, chosen: string, languages: string[], language: string, before: Record<string, Question>, typed: Record<string, Question> }} Draft
 */

/** @param {string} category @param {number} variants @returns {Question} */
const blank = (category, variants) => ({
  category, seen: "", place: "", text: "", variants: Array(variants).fill(""), correct: variants === 1 ? 0 : null,
  explanation: "", accepted: "", credit: "", picture: null,
});

/**
 * A gap gets as many variants as the card, or the one before, has. A fourth among threes would be an error, so there is no room for it.
 * @param {Deck} deck @param {number} number
 */
async function readCard(deck, number) {
  const own = (await fetchCard(number, true))?.questions.filter((each) => each.seen);
  const models = own ?? (await fetchCard(number - 1))?.questions ?? [];
  const variants = Math.min(4, Math.max(0, ...models.map((each) => each.variants.length)) || 3);
  /** @type {(id: string) => Question} */
  const questionIn = (id) => {
    const found = own?.find((each) => each.category === id) ?? blank(id, variants);
    return { ...found, room: Math.max(3, variants), variants: found.variants.length ? found.variants : Array(variants).fill("") };
  };
  return { isNew: !own, before: Object.fromEntries(deck.categories.map(({ id }) => [id, withTranslations(questionIn(id), deck)])) };
}

/** A number that no card has begins a new one. @param {Deck} deck @param {number} number @param {string | null} [category] */
export async function editCard(deck, number, category) {
  const { isNew, before } = await readCard(deck, number);
  if (document.querySelector("dialog.editor")) return;
  const chosen = category ?? deck.categories[0].id;
  showEditor(deck, { deck: deck.id, number, isNew, chosen, languages: chooseLanguages(deck), language: deck.language, before, typed: structuredClone(before) });
}

/** @param {Deck} deck */
export function resumeEditing(deck) {
  /** @type {Draft | null} */
  const draft = recall("card");
  if (draft?.deck === deck.id && deck.categories.every(({ id }) => draft.typed[id])) showEditor(deck, draft);
}

/** @param {Draft} draft */
const listChanged = ({ before, typed }) =>
  Object.values(typed).filter((each) => JSON.stringify(each) !== JSON.stringify(before[each.category]));

/** As the routes take them. @param {Draft} draft */
const listTyped = (draft) => listChanged(draft).map(({ category, seen, text, variants, correct, explanation, accepted, credit, upload }) =>
  ({ card: draft.number, category, seen, text, variants, correct, explanation, accepted, credit, upload, translations: listRetranslated(draft.before[category], draft.typed[category]) }));

/** @param {Deck} deck @param {Draft} draft */
function showEditor(deck, draft) {
  const [heading, tabs, form] = [h("h2"), h("div.tabs", { role: "group", "aria-label": "Category" }), h("div")];
  const [fit, problem] = [h("div.fit", { role: "status" }), h("div.banner.error", { role: "alert", hidden: true })];
  const isPaired = draft.languages.length > 1;
  const faces = cardFaces(draft.number, choose);
  const pictureCards = h("div.picture-cards");
  const submit = h("button.primary", null, "Save");
  const swap = button("link", { onclick: swapChosen }, icon("right-left"), "Swap with another question");
  const remove = button("link", { onclick: deleteCard }, icon("trash-can"), "Delete the card");

  /** @param {import("../types").Child[]} content */
  const complain = (...content) => (fill(problem, content).hidden = false);

  const refit = paced(async () => {
    try {
      const card = await post("edit/preview", { card: draft.number, language: draft.language, questions: listTyped(draft) });
      faces.show((side) => svgAddress(card[side]), card.bands, deck.categories, draft.chosen);
      refill(pictureCards, card.picture_cards, () => card.picture_cards.map((/** @type {string} */ svg) => h("img.face", { src: svgAddress(svg), alt: "A picture card" })));
      fill(fit, card.findings.length
        ? card.findings.map((/** @type {Finding} */ each) => h("p.finding.error", null, each.message))
        : h("p.quiet", null, icon("check"), ` It fits, in type of ${card.type_size} pt.`));
    } catch (error) {
      fill(fit, h("p.finding.error", null, /** @type {Error} */ (error).message));
    }
  });

  function noteChange() {
    const changed = listChanged(draft).map((each) => each.category);
    store("card", changed.length ? draft : null);
    for (const tab of tabs.querySelectorAll("button")) {
      tab.ariaPressed = String(tab.value === draft.chosen);
      tab.classList.toggle("changed", changed.includes(tab.value));
    }
    swap.hidden = changed.length > 0 || !draft.before[draft.chosen].seen;
    remove.hidden = changed.length > 0 || draft.isNew;
    refit();
  }

  /** @param {string} category */
  function choose(category) {
    draft.chosen = category;
    const { place } = draft.before[category];
    fill(heading, `${draft.isNew ? "New card" : "Card"} ${draft.number}`, place && h("small", null, place));
    fill(form, isPaired ? pairedForms(deck, draft.typed[category], draft, noteChange, complain) : questionForm(draft.typed[category], noteChange, complain));
    find(isPaired ? `[lang=${draft.language}] textarea` : "textarea", form).focus({ preventScroll: true });
    noteChange();
  }

  async function swapChosen() {
    if (await swapQuestion(deck, draft.number, draft.before[draft.chosen])) dialog.close();
  }

  async function deleteCard() {
    const card = draft.number;
    const questions = Object.values(draft.before).filter((each) => each.seen);
    const seen = questions.map((each) => ({ card, category: each.category, seen: each.seen }));
    const work = () => change(deck, "edit/delete", { card, seen }, `Card ${card} is deleted.`);
    if (await propose(`Delete card ${card}?`, ["Delete"], work, h("p", null, "Its rows in the workbook are emptied, and Undo brings them back."),
      questions.map((each) => h("p.quotation", { dir: "auto" }, each.text)))) dialog.close();
  }

  /** Shows what was saved meanwhile. Saving again then replaces that knowingly. @param {string} message */
  async function showConflict(message) {
    if (draft.isNew && openDeck.next_card > draft.number) {
      draft.number = openDeck.next_card;
      choose(draft.chosen);
      return complain(`Another card has taken that number meanwhile. Save again, and yours becomes card ${draft.number}.`);
    }
    const { before: now } = await readCard(deck, draft.number);
    const overtaken = listChanged(draft).filter((each) => now[each.category].seen !== each.seen);
    for (const each of overtaken) {
      draft.before[each.category] = now[each.category];
      each.seen = now[each.category].seen;
    }
    if (overtaken.length) fill(submit, "Save mine instead");
    noteChange();
    return complain(h("p", null, message, " What you typed is kept."),
      overtaken.map(({ category }) => h("p.quotation", { dir: "auto" }, "It reads now: ", describeWording(now[category]))));
  }

  async function save() {
    const questions = listTyped(draft);
    if (!questions.length) return dialog.close();
    try {
      if (!(await change(deck, "edit/save", { questions }, `Card ${draft.number} is saved.`))) return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409 && openDeck.id === deck.id) await showConflict(error.message);
      else complain(error.message, " What you typed is kept.");
      return;
    }
    dialog.close();
    if (draft.isNew) location.hash = link("cards", { card: draft.number });
  }

  async function leave() {
    const discard = () => propose("Discard what you typed?", ["Discard", "Keep editing"], async () => true);
    if (!listChanged(draft).length || (await discard())) dialog.close();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!submit.ariaBusy) whileBusy(submit, save());
  }

  /** Escape is taken here, since a browser lets a dialog refuse to close only once. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Escape") leave();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit.click();
    else return;
    event.preventDefault();
  }

  fill(tabs, deck.categories.map((category) =>
    button("", { value: category.id, onclick: () => choose(category.id) }, emblem(category, { version: deck.look }), h("span", { dir: "auto" }, category.name))));
  const dialog = h(isPaired ? "dialog.editor.paired" : "dialog.editor", { "aria-label": "Edit the card", style: { "--shape": deck.card_size.join("/") }, onkeydown },
    h("form", { onsubmit },
      h("header", null, heading, tabs),
      h("div.proof", null, faces.elements, fit, pictureCards),
      form,
      h("footer", null, problem, h("div.row", null, submit, button("", { onclick: () => void leave() }, "Cancel"), h("span.row.others", null, swap, remove)))));
  showDialog(dialog).then(() => store("card", null));
  choose(draft.chosen);
}
