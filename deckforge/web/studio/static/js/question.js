// A question as Proofread and Play show it.

import { address } from "./api.js";
import { button, h, icon } from "./dom.js";

export const LETTERS = "abcd";

export const emblem = (category, art) =>
  h("img.emblem", { src: address("emblem.svg", { category: category.id, ...art }), alt: "" });

export function questionCard(category, art, note, text, ...rest) {
  return h("article.question", { style: { "--color": category.color } },
    h("header", null, emblem(category, art), h("strong", { dir: "auto" }, category.name), h("span", null, note)),
    h("h2", { dir: "auto" }, text),
    rest);
}

/** Without `choose` they cannot be picked. With `key` they show which was right. */
export function variants(texts, { choose, key, chosen }) {
  return h("div.variants", null, texts.map((text, index) => {
    const state = index === key ? ".correct" : index === chosen ? ".missed" : "";
    return button(`variant${state}`, { disabled: !choose, "data-key": LETTERS[index], onclick: () => choose(index) },
      texts.length > 1 && h("kbd", null, LETTERS[index]), h("span", { dir: "auto" }, text),
      state && icon(index === key ? "check" : "xmark"));
  }));
}

export const explanation = (text) => text && h("p.explanation", { dir: "auto" }, icon("lightbulb"), text);

/** Presses the button that names this key. */
export function pressKey(root, key) {
  const target = root.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`);
  target?.click();
  return Boolean(target);
}
