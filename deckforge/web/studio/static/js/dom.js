// Builds elements. Text only ever becomes a text node, so a cell cannot become markup.

/** `tag` may carry classes: "p.note". Properties that start with "on" are listeners. */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") restyle(element, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function restyle(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value);
}

export const icon = (name) => h("i", { "data-icon": name, "aria-hidden": "true" });

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The second click of a double click would land on whatever the first one brought up. */
export function button(kind, properties, ...children) {
  const { onclick, ...rest } = properties;
  const once = (event) => event.detail < 2 && onclick?.(event);
  return h(`button${kind && "."}${kind}`, { type: "button", onclick: once, ...rest }, ...children);
}

export const field = (label, control) => h("label.field", null, h("span", null, label), control);

export function select(name, choices, value) {
  const options = choices.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return h("select", { name }, options);
}

export const checkbox = (name, label, checked) =>
  h("label.check", null, h("input", { type: "checkbox", name, checked: Boolean(checked) }), label);

export const notice = (symbol, heading, ...rest) =>
  h("div.notice", null, icon(symbol), h("h2", null, heading), rest);

export function toast(text, kind = "plain") {
  const element = h(`p.toast.${kind}`, { role: kind === "error" && "alert" }, text);
  element.onclick = () => element.remove();
  document.querySelector("#toasts").append(element);
  setTimeout(() => element.remove(), 4000 + 40 * text.length);
}

/** Asks for a note, and stays open until `save` has taken it. Resolves to whether it has. */
export function ask(heading, quotation, yes, no, save) {
  const input = h("input", { type: "text", "aria-label": heading, maxlength: 2000, autofocus: true });
  const problem = h("p.verdict.wrong", { role: "alert", hidden: true });
  const submit = h("button.primary", null, icon("flag"), yes);
  function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    save(input.value).then(() => dialog.close("saved"), (error) => {
      fill(problem, error.message).hidden = submit.disabled = false;
      input.focus();
    });
  }
  const dialog = h("dialog", { "aria-label": heading },
    h("form", { onsubmit },
      h("h2", null, heading), h("p.quiet", { dir: "auto" }, quotation), input, problem,
      h("div.row", null, submit, button("", { onclick: () => dialog.close() }, no))));
  // Outside the view, which is replaced when another deck is opened.
  return new Promise((resolve) => opened(dialog, () => resolve(Boolean(dialog.returnValue)), "body"));
}

export function tell(heading, ...content) {
  const close = h("form", { method: "dialog" }, h("button.primary", null, "Close"));
  opened(h("dialog", { "aria-label": heading }, h("h2", null, heading), content, close));
}

function opened(dialog, closed, parent = "main") {
  dialog.addEventListener("close", () => (dialog.remove(), closed?.()));
  document.querySelector(parent).append(dialog);
  dialog.showModal();
}
