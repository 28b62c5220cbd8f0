// Builds elements. Text only ever becomes a text node, so a cell cannot become markup.

/** @import { Child, Properties, Tag } from "./types" */

/**
 * `tag` may carry classes: "p.note". Properties that start with "on" are listeners.
 * @template {string} T
 * @param {T} tag @param {Properties | null} [properties] @param {Child[]} children
 * @returns {Tag<T>}
 */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = /** @type {any} */ (document.createElement(name));
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") restyle(element, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  const all = /** @type {any[]} */ (children).flat(Infinity);
  element.replaceChildren(...all.filter((child) => child || child === 0));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if `data` has changed, so that a click or the focus in it is not lost.
 * @param {Element} element @param {unknown} data @param {() => Child} draw
 */
export function refill(element, data, draw) {
  const mark = JSON.stringify(data);
  if (drawnFrom.get(element) !== mark) fill(element, draw());
  drawnFrom.set(element, mark);
}

/** @param {HTMLElement} element @param {object} styles */
export function restyle(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value);
}

/** @param {string} selector of something that is there @param {ParentNode} [root] */
export const find = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {string} name */
export const icon = (name) => h("i", { "data-icon": name, "aria-hidden": "true" });

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A name such as "ink-saver" in words. @param {string} name */
export const capital = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

/**
 * It shows that it is busy until what `onclick` returns is settled, and takes no click meanwhile.
 * The second click of a double click would land on whatever the first one brought up.
 * @param {string} kind @param {Properties} properties @param {Child[]} children
 */
export function button(kind, { onclick, ...rest }, ...children) {
  const element = h("button", { type: "button", class: kind.replaceAll(".", " "), ...rest }, children);
  element.addEventListener("click", async (event) => {
    if (event.detail > 1 || element.ariaBusy) return;
    const work = onclick?.(event);
    if (work instanceof Promise) await whileBusy(element, work);
  });
  return element;
}

/** @template T @param {HTMLElement} element @param {Promise<T>} work */
export function whileBusy(element, work) {
  /** @param {string | null} state */
  function mark(state) {
    element.ariaBusy = state;
    if (element.matches("button")) element.ariaDisabled = state; // `disabled` would take its focus
  }
  mark("true");
  return work.finally(() => mark(null));
}

/** @param {string} accept file endings @param {(file: File) => unknown} take @param {Child[]} label */
export function fileButton(accept, take, ...label) {
  const input = h("input.unseen", { type: "file", accept, async onchange() {
    const file = input.files?.[0];
    if (file) await whileBusy(element, Promise.resolve(take(file))).finally(() => (input.value = ""));
  } });
  const element = h("label.button", null, input, label);
  return element;
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", null, h("span", null, label), control);

/** @param {string} name @param {(string | number)[][]} choices each a value and its label @param {unknown} [value] */
export function select(name, choices, value) {
  const options = choices.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return h("select", { name }, options);
}

/** Gives a select other choices, and this value. @param {HTMLSelectElement} control @param {string[][]} choices @param {string} value */
export function offer(control, choices, value) {
  refill(control, choices, () => [...select("", choices).options]);
  control.value = value;
}

/** @param {string} name @param {Child} label @param {unknown} [checked] */
export const checkbox = (name, label, checked) =>
  h("label.check", null, h("input", { type: "checkbox", name, checked: Boolean(checked) }), label);

/** @param {string} symbol @param {string} heading @param {Child[]} rest */
export const notice = (symbol, heading, ...rest) =>
  h("div.notice", null, icon(symbol), h("h2", null, heading), rest);

/** @param {string[]} texts */
export const paragraphs = (texts) => texts.map((text) => h("p", null, text));

/** A new one replaces the last. @param {string} text @param {"plain" | "error"} [kind] @param {() => unknown} [undo] */
export function toast(text, kind = "plain", undo) {
  /** @type {HTMLElement} */
  const element = h(`p.toast.${kind}`, { role: kind === "error" && "alert", onclick: () => element.remove() },
    h("span", null, text), undo && button("link", { onclick: undo }, "Undo"));
  fill(find("#toasts"), element);
  // Behind a dialog its Undo cannot be reached, so it waits for another turn.
  const linger = () => setTimeout(() => (undo && element.isConnected && document.querySelector("dialog[open]") ? linger() : element.remove()),
    (undo ? 9000 : 4000) + 40 * text.length);
  linger();
}

/**
 * Stays open until `work` has succeeded, and shows why it has not.
 * @template T
 * @param {string} heading @param {[yes: Child, no?: string]} labels @param {() => Promise<T>} work @param {Child[]} content
 * @returns {Promise<T | undefined>} nothing if it was cancelled
 */
export function propose(heading, [yes, no = "Cancel"], work, ...content) {
  const problem = h("p.banner.error", { role: "alert", hidden: true });
  const submit = h("button.primary", null, yes);
  /** @type {T | undefined} */
  let result;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    try {
      result = await whileBusy(submit, work());
      dialog.close();
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message).hidden = false;
    }
  }
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": heading },
    h("form", { onsubmit }, h("h2", null, heading), content, problem,
      h("footer.row", null, submit, button("", { onclick: () => dialog.close() }, no))));
  return showDialog(dialog).then(() => result);
}

/**
 * Asks for a note. Resolves to whether `save` has taken it.
 * @param {string} heading @param {string} quotation @param {string} yes @param {string} no @param {(note: string) => Promise<unknown>} save
 */
export async function ask(heading, quotation, yes, no, save) {
  const input = h("input", { type: "text", "aria-label": heading, maxlength: 2000, autofocus: true });
  const work = () => save(input.value).then(() => true);
  return Boolean(await propose(heading, [[icon("flag"), yes], no], work, h("p.quiet", { dir: "auto" }, quotation), input));
}

/** @param {string} heading @param {Child[]} content */
export function tell(heading, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": heading }, h("h2", { tabindex: -1, autofocus: true }, heading), content,
    h("footer.row", null, button("primary", { onclick: () => dialog.close() }, "Close")));
  showDialog(dialog);
  return dialog;
}

/** Outside the view, which is replaced when another deck is opened. @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}
