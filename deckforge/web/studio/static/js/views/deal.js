// Deal: heaps of questions, the categories to take from them, and the deck to deal them into.

/** @import { Deck, View } from "../types" */
/** @import { Heap } from "./heap.js" */
import { post } from "../api.js";
import { adopt, change } from "../deck.js";
import { checkbox, field, fill, h, icon, paragraphs, plural, refill, select, tell, whileBusy } from "../dom.js";
import { link, readAddress, recall, store } from "../place.js";
import { showHeap } from "./heap.js";
import { dropZone } from "./start.js";

const USUAL_COUNT = 6;
/** @type {Heap[]} */
let heaps = recall("heaps") ?? [];
/** @type {{ title: string, topics: Record<string, { tick: boolean, name: string }> }} what the user has chosen for a new deck */
let chosen = recall("deal") ?? { title: "", topics: {} };
/** @type {(() => void) | undefined} set while the view is shown */
let showHeaps;

/** @param {string[]} ids of uploads */
export function addHeaps(ids) {
  if (!showHeaps) store("deal", (chosen = { title: "", topics: {} }));
  heaps = [...(showHeaps ? heaps : []), ...ids.map((id) => ({ id, columns: "" }))];
  store("heaps", heaps);
  if (showHeaps) showHeaps();
  else location.hash = link("deal");
}

export const dealAfresh = async () => addHeaps([(await post("heap/open-deck")).id]);

/**
 * @param {{ summary: string, left_over: Record<string, number>, left_over_texts: Record<string, string[]>, notes: string[] }} result
 * @param {string} where the rest is
 */
function report({ summary, left_over, left_over_texts: texts, notes }, where) {
  const reasons = Object.entries(left_over);
  tell(summary,
    reasons.length > 0 && [
      h("p", null, `${plural(reasons.reduce((sum, [, count]) => sum + count, 0), "question")} went on no card, and can be found ${where}:`),
      reasons.map(([reason, count]) => h("details", { open: count <= 3 }, h("summary", null, `${reason}: ${count}`),
        texts[reason].map((text) => h("p.quotation", { dir: "auto" }, text)),
        count > texts[reason].length && h("p", null, `… and ${count - texts[reason].length} more.`))),
    ],
    notes.length > 0 && h("details", null, h("summary", null, "What was understood and assumed"), paragraphs(notes)));
}

/** The deck's category of that name, or else the only one that has all of its words. @param {string} theirs @param {Deck} deck */
function suggestHome(theirs, deck) {
  /** @param {string} name @returns {string[]} */
  const words = (name) => name.toLowerCase().replaceAll("&", " and ").match(/[\p{L}\p{N}]+/gu) ?? [name];
  const names = deck.categories.map((each) => each.name);
  const wider = names.filter((name) => words(theirs).every((word) => words(name).includes(word)));
  return wider.length === 1 ? wider[0] : names.find((name) => name.toLowerCase() === theirs.toLowerCase());
}

/** @param {Deck} deck @returns {View} */
export function deal(deck) {
  /** @type {Map<Heap, ReturnType<typeof showHeap>>} */
  const shown = new Map();
  const [list, topics, outlook] = [h("div.heaps"), h("div.topics"), h("p.quiet", { role: "status" })];
  const targets = [["new", "A new deck"], ...(deck.chosen ? [["into", `The open deck, ${deck.file}`]] : [])];
  const target = select("target", targets, readAddress().values.into ? "into" : "new");
  const title = h("input", { name: "title", value: chosen.title, maxlength: 200, autocomplete: "off" });
  const mix = checkbox("mix", "Mix them into six colours, for the board");
  const mixBox = /** @type {HTMLInputElement} */ (mix.firstChild);
  const forNew = [field("Title", title), mix];
  const problem = h("p.banner.error", { role: "alert", hidden: true });
  const submit = h("button.primary", null, icon("layer-group"), "Deal the cards");
  /** @type {{ theirs: string, count: number, tick: HTMLInputElement, name: HTMLInputElement | HTMLSelectElement }[]} */
  let rows = [];

  const isNew = () => target.value === "new";
  const listTaken = () => rows.filter((row) => (isNew() ? row.tick.checked : row.name.value));

  /** @param {[string, number][]} sizes in the files' order */
  function drawTopics(sizes) {
    const homes = [["", "Choose…"], ...deck.categories.map((each) => [each.name, each.name])];
    const largest = [...sizes].sort((one, other) => other[1] - one[1]).slice(0, USUAL_COUNT).map(([name]) => name);
    const choices = new Map(Object.entries(chosen.topics));
    rows = sizes.map(([theirs, count]) => ({
      theirs, count,
      tick: h("input", { type: "checkbox", checked: choices.get(theirs)?.tick ?? largest.includes(theirs), "aria-label": `Use ${theirs}` }),
      name: isNew()
        ? h("input", { value: choices.get(theirs)?.name ?? theirs, maxlength: 200, dir: "auto" })
        : select("", homes, suggestHome(theirs, deck)),
    }));
    mixBox.checked = sizes.length < 5;
    return rows.map(({ theirs, count, tick, name }) => {
      name.ariaLabel = isNew() ? `Name of ${theirs} on the cards` : `Where ${theirs} goes`;
      return h("div.topic", null, isNew() ? tick : h("span", { dir: "auto" }, theirs), name, h("span.quiet", null, count));
    });
  }

  function describe() {
    /** @type {Map<string, number>} */
    const sizes = new Map();
    for (const { name, count } of listTaken()) sizes.set(name.value.trim(), (sizes.get(name.value.trim()) ?? 0) + count);
    const counts = [...sizes.values()];
    const most = mixBox.checked ? Math.floor(counts.reduce((sum, count) => sum + count, 0) / USUAL_COUNT) : Math.min(...counts);
    const game = mixBox.checked || [5, 6].includes(sizes.size) ? "for a game with a board" : "without a board, which takes five or six categories";
    const unread = [...shown.values()].find((each) => each.reading && !each.reading.count)?.reading;
    const lacking = deck.categories.map((each) => each.name).filter((name) => !sizes.has(name));
    if (unread) fill(outlook, `First correct or remove ${unread.file}.`);
    else if (!isNew()) fill(outlook, "They fill its gaps first, then new cards.", lacking.length > 0 && ` A new card also needs questions for ${lacking.join(", ")}.`);
    else fill(outlook, sizes.size > 0 && most > 0 && `Up to ${plural(most, "card")}, ${game}.`);
  }

  function update() {
    const readings = [...shown.values()].map((each) => each.reading);
    /** @type {Map<string, number>} */
    const sizes = new Map();
    for (const [name, count] of readings.flatMap((each) => each?.categories ?? [])) {
      if (name) sizes.set(name, (sizes.get(name) ?? 0) + count);
    }
    refill(topics, [[...sizes], target.value], () => drawTopics([...sizes]));
    for (const each of forNew) each.hidden = !isNew();
    title.placeholder = readings.length === 1 && readings[0] ? readings[0].file.replace(/\.\w+$/, "") : "My quiz";
    form.hidden = !heaps.length;
    submit.disabled = !readings.every((each) => each?.count);
    problem.hidden = true;
    store("heaps", heaps);
    describe();
  }

  showHeaps = () => {
    for (const heap of heaps.filter((each) => !shown.has(each))) {
      const view = showHeap(heap, update, () => {
        heaps = heaps.filter((each) => each !== heap);
        shown.delete(heap);
        view.element.remove();
        update();
      });
      shown.set(heap, view);
      list.append(view.element);
    }
    update();
  };

  async function dealNow() {
    const taken = listTaken();
    if (isNew() && rows.length && !taken.length) throw new Error("Tick at least one category.");
    const isWhole = isNew() && mixBox.checked && taken.length === rows.length && rows.every((row) => row.name.value === row.theirs);
    const categories = isWhole ? [] : taken.map((row) => [row.name.value.trim() || row.theirs, row.theirs]);
    // A small category with a colour of its own would give far fewer cards than were promised.
    const total = taken.reduce((sum, row) => sum + row.count, 0);
    const isUneven = taken.length <= USUAL_COUNT && taken.some((row) => row.count * USUAL_COUNT * 1.5 < total);
    const colours = mixBox.checked ? { colours: USUAL_COUNT, mix: isUneven } : {};
    const result = isNew()
      ? await post("deal/new", { heaps, categories, title: title.value.trim() || title.placeholder, ...colours })
      : await change(deck, "deal/into", { heaps, categories });
    if (!result) return;
    store("heaps", (heaps = []));
    adopt(result.deck);
    location.hash = link("cards", { card: result.first_card });
    report(result, isNew() ? "on the workbook's sheet “Left over”" : "in the files that they came from");
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!submit.ariaBusy) whileBusy(submit, dealNow()).catch((error) => (fill(problem, error.message).hidden = false));
  }

  /** So that it outlasts a reload, and another file. @param {Event} event */
  function oninput(event) {
    const row = isNew() && rows.find(({ tick, name }) => event.target === tick || event.target === name);
    chosen = { title: title.value, topics: { ...chosen.topics, ...(row && { [row.theirs]: { tick: row.tick.checked, name: row.name.value } }) } };
    store("deal", chosen);
    describe();
  }

  target.addEventListener("change", update);
  const form = h("form.panel", { onsubmit, oninput },
    targets.length > 1 && field("Deal into", target), forNew[0],
    h("div.field", null, h("span", null, "Categories"), topics), mix, outlook, problem, submit);
  showHeaps();
  return {
    element: h("section.deal", null, h("h2", null, "Deal your questions on to cards"),
      h("div.heaps", null, list, dropZone("Drop files of questions")), form),
    update: (changed) => (deck = changed),
    close: () => (showHeaps = undefined),
  };
}
