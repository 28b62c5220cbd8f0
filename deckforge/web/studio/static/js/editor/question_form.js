// The boxes for one question. It knows nothing of cards or saving, so a dialog may hold several.

/** @import { Question } from "../types" */
import { upload } from "../api.js";
import { button, field, fileButton, fill, find, h, icon } from "../dom.js";

let forms = 0;

/**
 * Changes `question` in place as the user types, and then calls `changed`.
 * @param {Question} question @param {() => unknown} changed @param {(message: string) => unknown} failed
 */
export function questionForm(question, changed, failed) {
  const [answers, picture] = [h("div.answers"), h("div.picture")];
  const group = `correct-${++forms}`;

  /** @param {"text" | "explanation" | "accepted" | "credit"} name @param {string} [placeholder] */
  function box(name, placeholder) {
    const input = h(name === "text" ? "textarea" : "input", { name, placeholder, dir: "auto", maxlength: 5000, autocomplete: "off", oninput() {
      question[name] = input.value;
      changed();
    } });
    input.value = question[name];
    return input;
  }

  /** @param {string} text @param {number} index */
  function variant(text, index) {
    const letter = String.fromCharCode(97 + index);
    const isOpen = question.variants.length === 1;
    const input = h("input", { value: text, dir: "auto", maxlength: 5000, autocomplete: "off", "aria-label": isOpen ? "Answer" : `Variant ${letter}`, oninput() {
      question.variants[index] = input.value;
      changed();
    } });
    if (isOpen) return h("div.answer", null, input);
    const key = h("input.unseen", { type: "radio", name: group, checked: index === question.correct, "aria-label": `${letter} is right`, onchange() {
      question.correct = index;
      changed();
    } });
    return h("div.answer", null, h("label.key", { title: "Mark as the right answer" }, key, h("span", null, letter)), input,
      button("tool", { "aria-label": `Remove variant ${letter}`, title: "Remove", onclick: () => remove(index) }, icon("xmark")));
  }

  /** @param {number} index */
  function remove(index) {
    const { correct, variants } = question;
    for (const each of [question, ...Object.values(question.translations ?? {})]) each.variants.splice(index, 1);
    question.correct = correct === null || correct === index ? null : correct - Number(correct > index);
    if (variants.length === 1) question.correct = 0;
    redraw();
  }

  function redraw() {
    drawAnswers();
    find(".answer:last-of-type > input", answers).focus();
    changed();
  }

  function drawAnswers() {
    const isOpen = question.variants.length === 1;
    const add = () => (question.variants.push(""), redraw());
    fill(answers,
      h("span.label", null, isOpen ? "Answer, to be said outright" : "Variants. Click the letter of the right one."),
      question.variants.map(variant),
      question.variants.length < (question.room ?? 0) && button("link", { onclick: add }, icon("plus"), "Add a variant"),
      (isOpen || question.accepted) && field("Also accept", box("accepted", "Other right answers, with ; between them")));
  }

  /** @param {string} id of an upload, or nothing */
  function setPicture(id) {
    question.upload = id;
    drawPicture();
    changed();
  }

  function drawPicture() {
    const hasOne = Boolean(question.upload ?? question.picture);
    /** @param {File} file */
    const take = (file) => upload(file).then(({ id }) => setPicture(id), (error) => failed(error.message));
    fill(picture,
      h("div.row", null,
        fileButton("image/*", take, icon("image"), hasOne ? "Change the picture" : "Add a picture"),
        hasOne && button("link", { onclick: () => setPicture("") }, "Remove the picture")),
      hasOne && field("The picture's credit", box("credit", "Who made it, and its licence")));
  }

  drawAnswers();
  drawPicture();
  return h("div.question-form", null,
    field("Question", box("text")), answers, field("Explanation", box("explanation", "Optional. It is shown with the answer.")), picture);
}
