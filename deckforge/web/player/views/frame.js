// What every scene shares: the deck's colours, the keys, notices, dialogs and what is read aloud.

import { button, fill, h, input, restyle } from "./elements.js";

const SMALLEST_FIT = 0.5;
const SETTLING_MILLISECONDS = 300;

/** `looks` has one for each edition, where there are several. @param {import("./elements.js").Look} look @param {import("./elements.js").Look[]} [looks] */
export function makeFrame(look, looks = []) {
  const { setup, say, icon } = look;
  const [screen, notices, spoken] = [h("div.screen"), h("div.notices", { role: "status" }), h("p.unseen", { "aria-live": "polite" })];
  const element = h("div", { id: "player", lang: setup.language }, notices, screen, spoken);
  restyle(element, Object.fromEntries(Object.entries(setup.colors).map(([name, color]) => [`--${name}`, color])));
  /** @type {Scene | null} */
  let scene = null;
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (screen.querySelector(selector));

  /** @param {Scene} next */
  function show(next) {
    scene?.close?.();
    scene = next;
    fill(screen, next.element);
    if (next.open) next.open();
    else focus();
  }

  /** Never on a button that gives an answer or ends something, so that one Enter too many does no harm. */
  function focus() {
    if (!element.querySelector("dialog")) find("[data-focus]")?.focus({ preventScroll: true });
  }

  /** Hides the players if the stage needs their space, and then shrinks its type until all of it is in view. */
  function fit() {
    const stage = find(".stage");
    if (!stage) return;
    const isCut = () => [stage, ...stage.querySelectorAll(".scrolls")].some((part) => part.scrollHeight > part.clientHeight + 1);
    restyle(stage, { "--fit": 1 });
    screen.classList.remove("tight");
    if (!stage.querySelector(".question, .final")) return;
    screen.classList.toggle("tight", isCut());
    for (let size = 0.94; size >= SMALLEST_FIT && isCut(); size -= 0.06) restyle(stage, { "--fit": size });
  }

  /** A double tap's second half must not press what its first half brought up. @param {HTMLElement} stage */
  function settle(stage) {
    for (const part of stage.children) {
      part.classList.add("settling");
      setTimeout(() => part.classList.remove("settling"), SETTLING_MILLISECONDS);
    }
  }

  /** It stays until it is closed, or for `seconds`. @param {string} text @param {{ extra?: Child, seconds?: number }} [how] */
  function notify(text, { extra, seconds } = {}) {
    for (const earlier of [...notices.children]) if (earlier.firstChild?.textContent === text) earlier.remove();
    const note = h("div.note", null, h("p", { dir: "auto" }, text), extra,
      button("plain", { "aria-label": say("close"), onclick: () => (note.remove(), focus()) }, icon("xmark")));
    notices.append(note);
    if (seconds) setTimeout(() => note.remove(), 1000 * seconds);
  }

  /** Returns what closes it. @param {string} heading @param {Child[]} content */
  function openDialog(heading, ...content) {
    const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": heading, onclose: () => close() },
      h("header", null, h("h2", { dir: "auto" }, heading), button("plain", { "aria-label": say("close"), onclick: () => close() }, icon("xmark"))),
      h("div.content", { tabindex: 0 }, content)));
    function close() {
      if (!dialog.isConnected) return;
      dialog.close();
      dialog.remove();
      focus();
    }
    element.append(dialog);
    dialog.showModal();
    return close;
  }

  function showRules() {
    const starred = (/** @type {string} */ text) => text.split("*").map((part, index) => (index % 2 ? h("strong", null, part) : part));
    openDialog(say("rules"), h("p.lead", null, starred(setup.rules.goal)), setup.rules.sections.map(({ heading, rules }) => [
      h("h3", null, heading),
      h("ul.rules", null, rules.map(([symbol, text]) => h("li", null, icon(symbol), h("span", null, starred(text))))),
    ]));
  }

  /** Stays open until `save` has taken the note. @param {Shown} shown @param {(shown: Shown, note: string) => Promise<unknown>} save */
  function askForNote(shown, save) {
    const heading = say("flag_note", { number: shown.card, category: setup.categories[shown.category].name });
    const note = input({ type: "text", "aria-label": heading, maxlength: 2000, autofocus: true, dir: "auto" });
    const [problem, submit] = [h("p.problem", { role: "alert" }), h("button.primary", null, icon("flag"), say("flag_save"))];
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      submit.toggleAttribute("disabled", true);
      save(shown, note.value).then(close, (error) => {
        fill(problem, error.message);
        submit.toggleAttribute("disabled", false);
        note.focus();
      });
    };
    const close = openDialog(heading, h("form", { onsubmit }, h("p.quiet", { dir: "auto" }, shown.text), note, problem,
      h("div.row", null, submit, button("", { onclick: () => close() }, say("cancel")))));
  }

  async function toggleFullScreen() {
    focus();
    await (document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen());
  }

  /** A button names its keys in `data-key`. In a text box they need Alt, or Escape first. @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (document.querySelector("dialog[open]") || event.repeat || event.ctrlKey || event.metaKey) return;
    const isTyping = target.matches("input:not([type=checkbox]), select, textarea");
    if (isTyping && event.key === "Escape") return find(".question h2")?.focus();
    if (isTyping !== event.altKey) return;
    const isForFocus = ["Enter", " "].includes(event.key);
    if (isForFocus && target.matches("button, a, input")) return;
    const pressed = find(isForFocus ? "button[data-focus]" : `[data-key~="${CSS.escape(event.key.toLowerCase())}"]:enabled`);
    if (isForFocus && !pressed) return find("input[data-focus]")?.focus();
    if (!pressed) return;
    event.preventDefault();
    pressed.click();
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(fit));
  resizing.observe(screen);
  document.fonts.addEventListener("loadingdone", fit);
  addEventListener("keydown", press);

  return {
    ...look, looks, element, show, focus, fit, settle, notify, openDialog, showRules, askForNote, toggleFullScreen,
    /** For screen readers. @param {(string | null | undefined)[]} sentences */
    announce: (sentences) => fill(spoken, sentences.filter(Boolean).join(" ")),
    /** @param {string} symbol @param {string} label @param {string | null} key @param {() => unknown} onclick */
    tool(symbol, label, key, onclick) {
      const title = key ? `${label} (${key.toUpperCase()})` : label;
      return button("tool", { "aria-label": label, title, "data-key": key, onclick }, icon(symbol));
    },
    close() {
      scene?.close?.();
      resizing.disconnect();
      document.fonts.removeEventListener("loadingdone", fit);
      removeEventListener("keydown", press);
    },
  };
}

/** @typedef {ReturnType<typeof makeFrame>} Frame */
