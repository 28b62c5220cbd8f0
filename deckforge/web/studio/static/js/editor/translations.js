// A question in two of the deck's languages, side by side. The first language owns the key.

/** @import { Deck, Question, Translation } from "../types" */
import { field, fill, h, select } from "../dom.js";
import { questionForm } from "./question_form.js";

/** The open edition, beside the language that it is translated from. @param {Deck} deck */
export function chooseLanguages({ language, languages }) {
  const codes = languages.map(([code]) => code);
  return language === codes[0] ? codes.slice(0, 2) : [codes[0], language];
}

/** With a place for each of the deck's translations. @param {Question} question @param {Deck} deck @returns {Question} */
export function withTranslations(question, deck) {
  const translations = deck.languages.slice(1).map(([code]) => {
    const { text = "", variants = [], explanation = "", accepted = "" } = question.translations?.[code] ?? {};
    return [code, { text, variants, explanation, accepted }];
  });
  return { ...question, translations: Object.fromEntries(translations) };
}

/** @param {Question} before @param {Question} typed */
export const listRetranslated = (before, typed) =>
  Object.fromEntries(Object.entries(typed.translations ?? {}).filter(([code, own]) => JSON.stringify(own) !== JSON.stringify(before.translations?.[code])));

/** @param {Question} first @param {Translation} own @param {() => unknown} changed */
function translationForm(first, own, changed) {
  /** @param {"text" | "explanation" | "accepted"} name */
  function box(name) {
    const input = h(name === "text" ? "textarea" : "input", { name, placeholder: first[name], dir: "auto", maxlength: 5000, autocomplete: "off", oninput() {
      own[name] = input.value;
      changed();
    } });
    input.value = own[name];
    return input;
  }

  const isOpen = first.variants.length === 1;
  const variants = first.variants.map((placeholder, index) => {
    const letter = String.fromCharCode(97 + index);
    const input = h("input", { value: own.variants[index] ?? "", placeholder, dir: "auto", maxlength: 5000, autocomplete: "off", "aria-label": isOpen ? "Translated answer" : `Translated variant ${letter}`, oninput() {
      own.variants = first.variants.map((_, at) => (at === index ? input.value : (own.variants[at] ?? "")));
      changed();
    } });
    return h(index === first.correct && !isOpen ? "div.answer.right" : "div.answer", null, !isOpen && h("span.key", null, letter), input);
  });
  return h("div.question-form", null,
    field("Question", box("text")),
    h("div.answers", null, h("span.label", null, isOpen ? "Answer, to be said outright" : "Variants, in the same order."), variants,
      (isOpen || first.accepted || own.accepted) && field("Also accept", box("accepted"))),
    field("Explanation", box("explanation")));
}

/**
 * `view.languages` are those on show, and `view.language` the one that was last typed in.
 * @param {Deck} deck @param {Question} question @param {{ languages: string[], language: string }} view
 * @param {() => unknown} changed @param {(message: string) => unknown} failed
 */
export function pairedForms(deck, question, view, changed, failed) {
  const bodies = view.languages.map(() => h("div"));

  /** @param {number} side */
  function draw(side) {
    const own = question.translations?.[view.languages[side]];
    const typed = () => {
      if (!own) draw(1 - side); // the other follows its variants and its key
      changed();
    };
    bodies[side].lang = view.languages[side];
    fill(bodies[side], own ? translationForm(question, own, typed) : questionForm(question, typed, failed));
  }

  /** @param {number} side */
  function look(side) {
    if (view.language === view.languages[side]) return;
    view.language = view.languages[side];
    changed();
  }

  const choosers = view.languages.map((code, side) => {
    const chooser = select(`language-${side}`, deck.languages, code);
    chooser.ariaLabel = side ? "Language on the right" : "Language on the left";
    chooser.onchange = () => {
      if (chooser.value === view.languages[1 - side]) choosers[1 - side].value = view.languages[side];
      view.languages = choosers.map((each) => each.value);
      bodies.forEach((_, each) => draw(each));
      look(side);
    };
    return chooser;
  });
  bodies.forEach((_, side) => draw(side));
  return h("div.editions", null, bodies.map((body, side) => h("section", { onfocusin: () => look(side) }, choosers[side], body)));
}
