// A question as Proofread and Cards show it.

/** @import { Category, Child, Wording } from "./types" */
import { address } from "./api.js";
import { button, h, icon } from "./dom.js";

export const LETTERS = "abcdefgh";

/** @param {Category} category @param {object} art */
export const emblem = (category, art) =>
  h("img.emblem", { src: address("emblem.svg", { category: category.id, ...art }), alt: "" });

/** On one line, with its right answer. @param {Wording} question */
export const describeWording = ({ text, variants: all, correct }) =>
  [text || "(empty)", ...all.map((each, index) => `${all.length > 1 ? `${LETTERS[index] ?? ""}) ` : ""}${each}${index === correct ? " ✓" : ""}`)].join(" ");

/** @param {Category} category @param {object} art @param {string} note @param {string} text @param {Child[]} rest */
export function questionCard(category, art, note, text, ...rest) {
  return h("article.question", { style: { "--color": category.shade ?? category.color } },
    h("header", null, emblem(category, art), h("strong", { dir: "auto" }, category.name), h("span", null, note)),
    h("h2", { dir: "auto" }, text),
    rest);
}

/**
 * Without `choose` they cannot be picked. With `key` they show which was right.
 * @param {string[]} texts @param {{ choose?: (index: number) => unknown, key?: number, chosen?: number }} state
 */
export function variants(texts, { choose, key, chosen }) {
  return h("div.variants", null, texts.map((text, index) => {
    const state = index === key ? ".correct" : index === chosen ? ".missed" : "";
    return button(`variant${state}`, { disabled: !choose, "data-key": LETTERS[index], onclick: () => choose?.(index) },
      texts.length > 1 && h("kbd", null, LETTERS[index]), h("span", { dir: "auto" }, text),
      state && icon(index === key ? "check" : "xmark"));
  }));
}

/** @param {string | null} [text] */
export const explanation = (text) => text && h("p.explanation", { dir: "auto" }, icon("lightbulb"), text);

/** Presses the button that names this key. @param {HTMLElement} root @param {string} key */
export function pressKey(root, key) {
  const target = root.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`)?.closest("button");
  target?.click();
  return Boolean(target);
}
