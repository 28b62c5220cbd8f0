// Builds elements. Text only ever becomes a text node, so a cell cannot become markup.

import { makeSay } from "../words.js";

/** `tag` may carry classes: "p.note". A property that starts with "on" is a listener.
 * @param {string} tag @param {Record<string, any> | null} [properties] @param {Child[]} children */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = name === "svg" || name === "path" ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  if (classes.some(Boolean)) element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") restyle(element, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(/** @type {HTMLElement} */ (element), ...children);
}

/** @param {Child} child @returns {(Node | string)[]} */
function toNodes(child) {
  if (Array.isArray(child)) return child.flatMap(toNodes);
  return child instanceof Node ? [child] : child || child === 0 ? [String(child)] : [];
}

/** @param {HTMLElement} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...toNodes(children));
  return element;
}

/** @param {ElementCSSInlineStyle} element @param {Record<string, string | number>} styles */
export function restyle(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, String(value));
}

/** The second click of a double click would land on whatever the first one brought up.
 * Taps count up too when one plays briskly, so for them there is the frame's `settle` alone.
 * @param {string} classes @param {Record<string, any>} properties @param {Child[]} children */
export function button(classes, { onclick, ...rest }, ...children) {
  const once = (/** @type {MouseEvent} */ event) => (event.detail < 2 || matchMedia("(pointer: coarse)").matches) && onclick?.(event);
  return h(`button.${classes}`, { type: "button", onclick: once, ...rest }, ...children);
}

export const input = (/** @type {Record<string, any>} */ properties) => /** @type {HTMLInputElement} */ (h("input", properties));

export const field = (/** @type {string} */ label, /** @type {Child} */ control) => h("label.field", null, h("span", null, label), control);

/** @param {string} name @param {[string | number, string][]} choices @param {string | number} [value] */
export function select(name, choices, value) {
  const options = choices.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return /** @type {HTMLSelectElement} */ (h("select", { name }, options));
}

/** In that language itself, as its speakers look for it. @param {string} code */
export function nameOfLanguage(code) {
  const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

export const wait = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

const SHIFTED = /([\p{L}\p{N}_)\]])\^(?:([-−]?\d+\.\d+)(?![\p{L}\p{N}_]|\.\d)|\(([-−]?[\p{L}\p{N}_]+[/,][\p{L}\p{N}_]+)\))|([\^_])\{([^{} \t\n]+)\}/gu;

/** A deck's text with its emphasis, and with the notation of model/raised_text.py raised or lowered.
 * @param {string} text @param {Span[]} [emphasis] in code points @returns {Child[]} */
export function rich(text, emphasis = []) {
  const spans = emphasis.map(([start, end, bold, italic]) => {
    const [from, to] = [start, end].map((point) => [...text].slice(0, point).join("").length);
    return { from, to, bold, italic };
  });
  const styled = (/** @type {number} */ start, /** @type {number} */ end) => {
    const inside = spans.flatMap(({ from, to }) => [from, to]).filter((edge) => edge > start && edge < end);
    const edges = [start, ...inside.sort((a, b) => a - b), end];
    return edges.slice(1).map((to, index) => {
      const over = spans.filter((span) => span.from <= edges[index] && to <= span.to);
      const run = over.some((span) => span.bold) ? h("strong", null, text.slice(edges[index], to)) : text.slice(edges[index], to);
      return over.some((span) => span.italic) ? h("em", null, run) : run;
    });
  };
  const parts = [];
  let done = 0;
  for (const { 0: whole, 1: base = "", 2: decimal, 3: fraction, 4: sign, 5: other, index } of text.matchAll(SHIFTED)) {
    parts.push(styled(done, index + base.length), h(sign === "_" ? "sub" : "sup", null, decimal ?? fraction ?? other));
    done = index + whole.length;
  }
  return [parts, styled(done, text.length)];
}

/** A deck's words and art, ready for the views. @param {Setup} setup @param {(id: string) => string} pictureAddress */
export function makeLook(setup, pictureAddress) {
  return {
    setup,
    pictureAddress,
    say: makeSay(setup),
    /** @param {string} name */
    icon: (name) => h("svg.icon", { viewBox: setup.icons[name][0], "aria-hidden": "true" }, h("path", { d: setup.icons[name][1] })),
    /** Without a category, the game's logo. @param {number | null} category */
    emblem: (category) => h("img.emblem", { src: category === null ? setup.logo : setup.emblems[category].picture, alt: "" }),
  };
}

/** @typedef {ReturnType<typeof makeLook>} Look */
