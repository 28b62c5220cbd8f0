// Design: the game's look and its rules, shown as they would print before they are saved.

/** @import { Deck, View } from "../types" */
import { get, paced, post, svgAddress, upload } from "../api.js";
import { change } from "../deck.js";
import { button, capital, field, fileButton, fill, h, icon, notice, propose, refill, select } from "../dom.js";
import { link, readAddress, recall, store } from "../place.js";
import { chooseIcon, showIcon } from "./icons.js";
import { matchCharts } from "./matches.js";

/** @type {Record<string, string>} */
const GAMES = { ring: "Ring: collect six tokens", pathways: "Pathways: climb five levels", cards: "Cards alone, without a board" };
/** @type {Record<string, string>} */
const CAPTIONS = { front: "Front", back: "Back", board: "Board", box: "Box" };

/**
 * @typedef {{ written: Record<string, string>, themes: { name: string, shades: string[] }[], games: string[],
 *   card_sizes: Record<string, number[]>, languages: string[][] }} Choices
 * @typedef {{ values: Record<string, string>, rules: { key: string, choices: string[], help: string }[], seats: number,
 *   pictures: Record<string, string> }} Preview
 */

/** @param {Deck} deck @returns {View} */
export function design(deck) {
  const isRules = readAddress().values.tab === "rules";
  /** @type {Record<string, string>} by setting, what is not saved yet */
  let changes = recall(`design ${deck.id}`) ?? {};
  /** @type {Choices} */
  let choices;
  /** @type {Record<string, string>} what each setting comes to */
  let values = {};
  /** @type {(() => unknown)[]} each brings a control up to date */
  let refreshers = [];
  const [controls, gallery] = [h("div.controls"), h("div.gallery")];
  const problem = h("p.banner.error", { role: "alert", hidden: true });
  const charts = matchCharts(() => changes);

  /** @param {string} name */
  const written = (name) => changes[name] ?? choices.written[name] ?? "";

  /** @param {string} name @param {string} text empty for the default */
  function set(name, text) {
    if (name === "game") changes = Object.fromEntries(Object.entries(changes).filter(([key]) => !key.startsWith("rule:")));
    if (text === (choices.written[name] ?? "") && text === (values[name] ?? text)) delete changes[name];
    else changes[name] = text;
    return show();
  }

  /** @template {HTMLElement} E @param {E} element @param {(element: E) => unknown} refresh */
  function refreshed(element, refresh) {
    refreshers.push(() => refresh(element));
    return element;
  }

  /** @param {string} name @param {string} [hint] */
  const textBox = (name, hint) => refreshed(h("input", { dir: "auto", maxlength: 1000, oninput: (event) => set(name, event.target.value) }), (input) => {
    input.placeholder = hint ?? values[name];
    if (document.activeElement !== input) input.value = written(name);
  });

  /** @param {string} name @param {string[][]} options */
  function menu(name, options) {
    const control = select(name, options);
    control.addEventListener("change", () => set(name, control.value));
    return refreshed(control, () => {
      if (![...control.options].some((option) => option.value === values[name])) control.add(new Option(values[name]));
      control.value = values[name];
    });
  }

  /** @param {string} name @param {string} label */
  const colour = (name, label) => refreshed(h("input", { type: "color", "aria-label": label, title: label, oninput: (event) => set(name, event.target.value) }),
    (input) => (input.value = changes[name] || values[name]));

  /** @param {string} name @param {string} label */
  const iconButton = (name, label) => refreshed(button("tool.framed", { "aria-label": label, title: label, async onclick() {
    const chosen = await chooseIcon();
    if (chosen) set(name, chosen);
  } }), (element) => fill(element, showIcon(values[name])));

  /** Takes settings back to their defaults. @param {string} label @param {string[]} names */
  const reset = (label, ...names) => refreshed(button("tool", { "aria-label": label, title: label, onclick: () => names.filter(written).forEach((name) => set(name, "")) }, icon("rotate-left")),
    (element) => element.classList.toggle("idle", !names.some(written)));

  /** @param {string} name @param {string} accept @param {string} label */
  const file = (name, accept, label) => fileButton(accept, async (chosen) => set(name, `upload:${(await upload(chosen)).id}`), icon("upload"), label);

  /** @param {string} label @param {HTMLElement[]} parts */
  const line = (label, ...parts) => h("div.setting", null, h("span", { dir: "auto" }, label), parts);

  /** Unsaved choices follow the category to its new id. @param {string} id @param {string} name */
  async function rename(id, name) {
    const input = h("input", { value: name, required: true, maxlength: 200, dir: "auto", autofocus: true, "aria-label": "Name" });
    const slot = deck.categories.findIndex((each) => each.id === id);
    input.select();
    await propose(`Rename ${name}`, ["Rename"], async () => {
      const answer = await change(deck, "edit/rename", { category: id, name: input.value }, "Renamed.");
      const now = answer?.deck.categories[slot].id ?? id;
      changes = Object.fromEntries(Object.entries(changes).map(([key, text]) =>
        [key === `color:${id}` || key === `icon:${id}` ? key.split(":")[0] + `:${now}` : key, text]));
      show();
    }, input);
  }

  const drawLook = () => [
    h("div.panel", null, field("Title", textBox("title")),
      h("div.themes", { role: "group", "aria-label": "Theme" }, choices.themes.map(({ name, shades }) => refreshed(
        button("", { onclick: () => set("theme", name) }, h("span.shades", null, shades.slice(0, 6).map((shade) => h("span", { style: { background: shade } }))), capital(name)),
        (element) => (element.ariaPressed = String(values.theme === name))))),
      line("Colour and accent", colour("color", "Main colour"), colour("accent", "Accent"), reset("Use the theme's colours", "color", "accent")),
      line("Logo", iconButton("logo", "Logo's icon"), file("logo", "image/*", "Logo picture"), reset("Use the usual logo", "logo")),
      line("Cover", file("cover", "image/*", "Cover picture"), reset("Remove the cover", "cover"))),
    h("div.panel", null, h("h3", null, "Categories"), deck.categories.map(({ id, name }) =>
      line(name, button("tool", { "aria-label": `Rename ${name}`, title: "Rename", onclick: () => rename(id, name) }, icon("pen")),
        colour(`color:${id}`, `Colour of ${name}`), iconButton(`icon:${id}`, `Icon of ${name}`), reset(`Use the usual look for ${name}`, `color:${id}`, `icon:${id}`)))),
    h("details.panel", null, h("summary", null, "Card size, font and small print"),
      h("div.pair", null,
        field("Card size", menu("card_size", Object.entries(choices.card_sizes).flatMap(([name, [width, height]]) =>
          [[name, `${capital(name)}, ${width} × ${height} mm`], [`${name}-portrait`, `${capital(name)}, upright`]]))),
        field("Language", menu("language", choices.languages))),
      line("Font", file("font", ".ttf,.otf", "Font file"), reset("Use the theme's font", "font")),
      field("Credits", textBox("credits", "Who wrote the questions")),
      h("div.pair", null, field("Edition", textBox("edition", "Second edition")), field("Barcode", textBox("barcode", "13 digits")))),
  ];

  /** @param {Preview["rules"]} rules */
  const drawRules = (rules) => h("div.panel", null,
    field("Game", menu("game", choices.games.map((name) => [name, GAMES[name] ?? capital(name)]))),
    rules.map(({ key, choices: options, help }) =>
      h("div", null, field(capital(key), menu(`rule:${key}`, options.map((each) => [each, capital(each)]))), h("p.quiet.small", null, help))));

  /** @param {Preview} preview */
  function draw({ values: resolved, rules, seats, pictures }) {
    values = resolved;
    const focused = document.activeElement?.getAttribute("name");
    refill(controls, [deck.categories.map((each) => each.name), isRules && rules], () => {
      refreshers = [];
      return isRules ? drawRules(rules) : drawLook();
    });
    for (const refresh of refreshers) refresh();
    if (focused === "game") controls.querySelector("select")?.focus();
    if (isRules) {
      refill(gallery, seats > 0, () => (seats ? charts.element : notice("dice", "This deck has no board", h("p", null, "A game with a board takes five or six categories."))));
      if (seats) charts.show(seats, [deck.cards, deck.content_errors, values.game, rules.map(({ key }) => values[`rule:${key}`])]);
      return;
    }
    refill(gallery, Object.keys(pictures), () => Object.keys(pictures).map((name) =>
      h(`figure.${name}`, null, h("img", { alt: "" }), h("figcaption", null, CAPTIONS[name]))));
    Object.values(pictures).forEach((svg, index) => (gallery.querySelectorAll("img")[index].src = svgAddress(svg)));
  }

  /** The choices are kept at once, since the user may leave before the preview is back. */
  function show() {
    store(`design ${deck.id}`, changes);
    bar.hidden = !Object.keys(changes).length;
    return redraw();
  }

  const redraw = paced(async () => {
    choices ??= await get("design");
    const pictures = isRules ? [] : Object.keys(CAPTIONS);
    try {
      draw(await post("design/preview", { changes, pictures }));
      problem.hidden = true;
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message).hidden = false;
      if (!controls.firstChild) draw(await post("design/preview", { pictures }));
      for (const refresh of refreshers) refresh();
    }
  });

  /** @param {Deck} changed */
  async function update(changed) {
    const matters = changed.version !== deck.version || changed.look !== deck.look;
    deck = changed;
    if (!matters) return;
    choices = await get("design");
    await show();
  }

  function discard() {
    changes = {};
    return show();
  }

  async function save() {
    try {
      if (await change(deck, "design/save", { changes }, "Saved on the Settings sheet.")) await discard();
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message, " Your choices are kept.").hidden = false;
    }
  }

  const bar = h("div.row", { hidden: true }, h("span.quiet", null, "Not saved yet"),
    button("primary", { onclick: save }, "Save"), button("", { onclick: discard }, "Discard"));
  show();
  return {
    element: h("section.design", null,
      h("header", null,
        h("div.tabs", null, h("a.button", { href: link("design"), "aria-current": String(!isRules) }, "Look"),
          h("a.button", { href: link("design", { tab: "rules" }), "aria-current": String(isRules) }, "Rules and match length")), bar, problem),
      controls, gallery),
    update,
  };
}
