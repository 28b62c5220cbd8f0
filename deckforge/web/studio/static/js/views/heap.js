// How one heap of questions was read, and correcting that: its sheet, its letters and its columns.

/** @import { Wording } from "../types" */
import { download, get, latest } from "../api.js";
import { button, field, fill, h, icon, paragraphs, plural, select } from "../dom.js";

/**
 * @typedef {{ file: string, count: number, categories: [string, number][], examples: Wording[], notes: string[], problem: string | null,
 *   offers: { condition: string, columns: string, answer: string }[], rows: string[][], roles: Record<string, string>, first_row: number | null,
 *   sheets: string[], is_encoding_unsure: boolean, split?: string | null, can_be_marked?: boolean }} Reading
 * @typedef {{ id: string, columns: string, sheet?: string, encoding?: string }} Heap
 */

const ROLES = [
  ["", "Not used"], ["question", "Question"], ["category", "Category"], ["correct", "Right answer, its letter or number"],
  ["variant", "Variant"], ["wrong", "Wrong answer"], ["answers", "All variants, or the answer"],
  ["explanation", "Explanation"], ["accepted", "Also accept"], ["difficulty", "Difficulty"], ["picture", "Picture"], ["credit", "Picture's credit"],
];

const ENCODINGS = [
  ["", "As guessed"], ["cp1252", "Western European"], ["cp1250", "Central European"], ["cp1257", "Baltic"], ["cp1254", "Turkish"],
  ["cp1251", "Cyrillic"], ["cp1253", "Greek"], ["cp1255", "Hebrew"], ["cp1256", "Arabic"], ["cp874", "Thai"], ["cp1258", "Vietnamese"],
  ["cp932", "Japanese"], ["gb18030", "Chinese, simplified"], ["cp950", "Chinese, traditional"], ["cp949", "Korean"], ["mac-roman", "An old Mac's"],
];

/** @param {number} index from 0 */
const columnLetter = (index) => (index < 26 ? "" : String.fromCharCode(64 + Math.floor(index / 26))) + String.fromCharCode(65 + (index % 26));

/** Variants and wrong answers are numbered from the left. @param {Record<string, string>} roles by column letter @param {string} header */
function writeColumns(roles, header) {
  let [variants, wrong] = [0, 0];
  /** @param {string} role */
  const name = (role) => (role === "variant" ? String.fromCharCode(97 + variants++) : role === "wrong" ? `wrong${++wrong}` : role);
  const pairs = Object.entries(roles).filter(([, role]) => role).map(([letter, role]) => `${name(role)}=${letter}`);
  return [...pairs, `header=${header}`].join(",");
}

/** @param {Wording} question */
const example = ({ text, variants, correct }) => h("li", { dir: "auto" }, h("p", null, text),
  h("p.row", null, variants.map((each, index) => index === correct ? h("span.pill.good", null, icon("check"), each) : h("span.pill", null, each))));

/** @param {Heap} heap changed in place @param {() => void} changed @param {() => void} remove */
export function showHeap(heap, changed, remove) {
  const element = h("article.panel.heap", null, h("p.quiet", null, "Reading…"));
  const shown = { element, reading: /** @type {Reading | undefined} */ (undefined) };

  /** @param {string} columns */
  function readAs(columns) {
    heap.columns = columns;
    return load();
  }

  /** @param {"sheet" | "encoding"} name @param {string} label @param {string[][]} choices */
  function option(name, label, choices) {
    const menu = select(name, choices, heap[name] ?? "");
    menu.onchange = async () => {
      heap[name] = menu.value;
      await readAs(name === "sheet" ? "" : heap.columns);
      element.querySelector(`select[name=${name}]`)?.closest("select")?.focus();
    };
    return field(label, menu);
  }

  /** @param {Reading} reading */
  function table({ rows, roles, first_row, split }) {
    const letters = rows[0].map((_, index) => columnLetter(index));
    const headings = heap.columns.match(/header=(\d+)/)?.[1] ?? String((first_row ?? 1) - 1);
    const header = select("header", [["0", "No headings"], ...rows.map((_, index) => [String(index + 1), `Headings in row ${index + 1}`])], headings);
    const menus = letters.map((letter) => {
      const menu = select(letter, ROLES, (roles[letter] ?? "").replace(/^[a-h]$/, "variant").replace(/\d+$/, ""));
      menu.ariaLabel = `Column ${letter}`;
      return menu;
    });
    header.ariaLabel = "Headings";
    /** @param {{ target: HTMLSelectElement }} event */
    async function onchange({ target }) {
      for (const menu of menus) {
        if (menu !== target && menu.value === target.value && !["variant", "wrong"].includes(menu.value)) menu.value = "";
      }
      const kept = heap.columns.split(",").filter((pair) => /^(from|mark)=/.test(pair));
      const named = writeColumns(Object.fromEntries(menus.map((menu) => [menu.name, menu.value])), header.value);
      await readAs([named, ...kept, ...split ? [`split=${split}`] : []].join(","));
      element.querySelector(`select[name=${target.name}]`)?.closest("select")?.focus();
    }
    return h("div.columns", { onchange },
      h("div.scroller", { tabindex: 0 }, h("table", null,
        h("tr", null, h("td"), menus.map((menu) => h(menu.value ? "th.used" : "th", null, h("div.quiet", null, menu.name), menu))),
        rows.map((row, index) => h(index < Number(headings) ? "tr.quiet" : "tr", null, h("th", null, index + 1), row.map((text) => h("td", { dir: "auto" }, text)))))),
      h("div.row", null, header, heap.columns && button("link", { onclick: () => readAs("") }, "Go back to the studio's own reading")));
  }

  const load = latest(() => get("heap", heap).catch((error) => ({ file: "A file", problem: error.message })), (answer) => {
    /** @type {Reading} */
    const reading = { count: 0, categories: [], examples: [], notes: [], offers: [], rows: [], sheets: [], ...answer };
    const { file, count, problem, offers, examples, notes, rows, sheets, is_encoding_unsure, can_be_marked } = (shown.reading = reading);
    const isOpen = Boolean(problem) || can_be_marked || element.querySelector("details")?.open;
    fill(element,
      h("header.row", null, icon("file-lines"), h("h3", null, file), count > 0 && h("span.pill.good", null, plural(count, "question")),
        button("tool", { "aria-label": `Remove ${file}`, onclick: remove }, icon("xmark"))),
      problem && h("p.banner.warning", { role: "alert" }, problem),
      offers.length > 0 && h("div.row", null, offers.map(({ condition, columns, answer }) =>
        button("", { onclick: () => readAs(columns) }, `Yes, ${condition}${answer && ` (here “${answer}”)`}`))),
      h("ul.examples", null, examples.map(example)),
      sheets.length > 0 && h("div.pair", null, option("sheet", "Read", [["", "Every sheet that has questions"], ...sheets.map((name) => [name, `Only the sheet ${name}`])])),
      is_encoding_unsure && h("div.pair", null, option("encoding", "Letters with accents", ENCODINGS)),
      rows[0]?.length > 0 && h("details", { open: isOpen }, h("summary", null, problem ? "Say what each column holds" : "Correct the columns"), table(reading)),
      can_be_marked && h("div.row", null,
        button("", { onclick: () => download("heap/to-mark", heap) }, icon("download"), "Download its questions as a workbook"),
        h("span.quiet", null, "Give each its right answer there, mend what is amiss, and deal it in place of this file.")),
      h("div.quiet.small", null, paragraphs(notes)));
    changed();
  });

  load();
  return shown;
}
