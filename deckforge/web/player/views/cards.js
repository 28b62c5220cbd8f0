// A question's card: waiting for an answer, waiting for a verdict, and answered.

import { LETTERS } from "../words.js";
import { button, fill, h, input, rich } from "./elements.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {(action: Action) => unknown} Act */

/** @param {Frame} frame @param {Shown} shown @param {{ note?: Child, hasFocus?: boolean, under?: Child }} parts @param {Child[]} rest */
function card({ setup, say, emblem, pictureAddress, fit }, shown, { note, hasFocus, under }, ...rest) {
  const { name, color } = setup.categories[shown.category];
  return h("article.question", { style: { "--color": color, "--on-color": setup.emblems[shown.category].ink } },
    h("header", null, emblem(shown.category), h("strong", { dir: "auto" }, name), h("small", null, say("card", { number: shown.card }), note && [" · ", note])),
    h("div.face", { dir: "auto" },
      h("div.scrolls", null,
        shown.picture && h("img.picture", { src: pictureAddress(shown.picture), alt: say("picture"), onload: fit }),
        h("div.wording", null, h("h2", { tabindex: -1, "data-focus": hasFocus }, rich(shown.text, shown.emphasis)), under)),
      rest));
}

/** @param {Frame} frame @param {string[]} texts @param {{ offers?: Offer[], act?: Act, correct?: number, chosen?: number | null }} how */
function variants({ icon, say }, texts, { offers = [], act, correct, chosen }) {
  return h(texts.length > 3 ? "div.variants.four" : "div.variants", null, texts.map((text, index) => {
    const [state, symbol, verdict] = index === correct ? ["correct", "check", "right"] : index === chosen ? ["missed", "xmark", "wrong"] : [""];
    const properties = { disabled: !offers[index], "data-key": `${LETTERS[index]} ${index + 1}`, onclick: () => act?.(offers[index]) };
    return button(`variant.${state}`, properties, texts.length > 1 && h("kbd", null, LETTERS[index]), h("span", { dir: "auto" }, rich(text)),
      symbol && [icon(symbol), h("span.unseen", null, say(`action_${verdict}`))]);
  }));
}

/** An empty box is no answer: only the button for it says that one was given aloud. @param {Frame} frame @param {Offer[]} offers @param {Act} act */
function answerBox({ say, fit }, [, showVariants], act) {
  const box = input({
    type: "text", dir: "auto", "aria-label": say("your_answer"), placeholder: say("your_answer"), "data-focus": true,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 500, enterkeyhint: "go",
  });
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (box.value.trim()) return act({ kind: "say", value: box.value });
    fill(problem, say("answer_first"));
    fit();
    return box.focus();
  };
  return h("form.open", { onsubmit }, h("div.typed", null, box, h("button.primary", null, say("submit"))), problem,
    h("div.row", null, button("", { onclick: () => act({ kind: "say", value: "" }) }, say("said_aloud")),
      showVariants && button("", { onclick: () => act(showVariants) }, showVariants.label)),
    h("small.keys", null, say("keys_typing")));
}

/** @param {Frame} frame @param {QuestionView} asked @param {Offer[]} offers @param {Act} act @param {{ note?: Child, said?: string }} told */
export function askedCard(frame, asked, offers, act, { note, said }) {
  const { say, icon } = frame;
  if (asked.answer === null) {
    const isTyped = !asked.variants.length && offers.length > 0;
    return card(frame, asked, { note, hasFocus: !isTyped }, isTyped ? answerBox(frame, offers, act) : variants(frame, asked.variants, { offers, act }));
  }
  const under = [
    said && h("p.said", { dir: "auto" }, said),
    h("p.key", { dir: "auto" }, rich(say("answer_is", { answer: asked.answer }))),
    asked.suggestion && h("p.explanation", null, asked.suggestion),
  ];
  const verdicts = offers.map((offer, index) => {
    const keys = `${index + 1} ${say(offer.value ? "yes" : "no")}`;
    return button(offer.suggested ? "primary" : "", { "data-key": keys, "data-focus": offer.suggested, onclick: () => act(offer) },
      icon(offer.value ? "check" : "xmark"), offer.label);
  });
  return card(frame, asked, { note, under, hasFocus: !offers.some((offer) => offer.suggested) }, h("div.verdicts", null, verdicts));
}

/** @param {Frame} frame @param {Answered} answered @param {{ note?: Child, news: Child, prize?: Child, goOn: () => unknown }} told */
export function answeredCard(frame, answered, { note, news, prize, goOn }) {
  const { say, icon } = frame;
  const { right, correct, chosen, explanation, credit } = answered;
  const under = [
    explanation && h("p.explanation", { dir: "auto" }, icon("lightbulb"), h("span", null, rich(explanation))),
    credit && h("small.quiet", { dir: "auto" }, credit),
  ];
  const element = card(frame, answered, { note, under },
    variants(frame, answered.variants, { correct, chosen }),
    h(right ? "div.verdict.right" : "div.verdict.wrong", { dir: "ltr" },
      h("span.stamp", null, prize || icon(right ? "check" : "xmark")),
      h("p", { dir: "auto" }, h("strong", null, say(right ? "action_right" : "action_wrong")), " ", news),
      button("primary.go-on", { "data-focus": true, onclick: goOn }, say("continue"), icon("arrow-right"))));
  element.classList.add("answered");
  return element;
}

/** @param {Frame} frame @param {Answered[]} missed @param {boolean} [showsCells] */
export function missedList({ say, emblem }, missed, showsCells) {
  return h("div.missed-list", { tabindex: 0 },
    h("h3", null, missed.length ? say("missed", { count: missed.length }) : say("none_missed")),
    h("ul", null, missed.map((each) => h("li", null, emblem(each.category),
      h("span", { dir: "auto" }, rich(each.text, each.emphasis), " ", h("strong", null, rich(each.variants[each.correct]))),
      showsCells && h("small.quiet", null, each.cell)))));
}
