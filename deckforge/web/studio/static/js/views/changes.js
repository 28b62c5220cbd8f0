// What changed since the deck was printed, and reprinting just that.

import { get, latest } from "../api.js";
import { button, capital, field, fill, h, icon, paragraphs, refill, select, tell } from "../dom.js";

/**
 * @typedef {{ place: string, kinds: string[], lines: [string, ["same" | "removed" | "added", string][]][] }} Change
 * @typedef {{ date: string, summary: string, verdict: string, reprint: number[], removed: number[], notes: string[], count: number, changes: Change[] }} Comparison
 */

const TAGS = { same: "span", removed: "del", added: "ins" };

/** @param {Change} change */
const showChange = ({ place, kinds, lines }) => h("li", null,
  h("p.row", null, h("strong", null, capital(place)), kinds.map((kind) => h("span.pill.hint", null, kind))),
  lines.map(([label, pieces]) => h("p", { dir: "auto" }, label && h("span.quiet", null, `${capital(label)}: `),
    pieces.map(([state, text]) => [h(TAGS[state], null, text), " "]))));

/** @param {string} record such as printed-2026-03-01-2.json */
const nameRecord = (record) => record.replace(/^printed-(.{10})(?:-(\d+))?\.json$/, (_, day, number) => (number ? `${day} (${number})` : day));

/** @param {(record: string) => Promise<unknown>} reprint */
export function printChanges(reprint) {
  const element = h("div.changes");

  /** @param {Comparison} comparison @param {string} record */
  const reprintButton = ({ reprint: cards, removed }, record) => cards.length + removed.length > 0 &&
    button("", { onclick: () => reprint(record) }, icon("download"), "Download only what changed");

  /** @param {string[]} records */
  function list(records) {
    const record = select("record", records.map((name) => [name, nameRecord(name)]).reverse());
    const details = h("div.stack");
    const load = latest(() => get("print/changes", { record: record.value }).catch((error) => error), (/** @type {Comparison | Error} */ found) =>
      fill(details, found instanceof Error ? h("p.banner.error", null, found.message) : [
        h("p", null, `${found.summary} ${found.verdict}`), paragraphs(found.notes),
        h("ul.differences", null, found.changes.map(showChange)),
        found.count > found.changes.length && h("p", null, `… and ${found.count - found.changes.length} more.`),
        h("div", null, reprintButton(found, record.value)),
      ]));
    record.addEventListener("change", () => load());
    tell("What changed", field("Since the download of", record), details);
    return load();
  }

  const show = latest(
    async (/** @type {string[]} */ records) => [records, records.length && await get("print/changes").catch((error) => error)],
    (/** @type {[string[], Comparison | Error | 0]} */ [records, last]) => refill(element, [records, last], () => {
      if (!last) return null;
      if (last instanceof Error) return h("p.banner.warning", null, last.message);
      return h("div.banner.hint", null, h("p", null, h("strong", null, `Since you downloaded the cards on ${last.date}: `), last.verdict),
        (last.count > 0 || last.reprint.length > 0 || records.length > 1) && button("link", { onclick: () => list(records) }, "See what changed"), reprintButton(last, ""));
    }));
  return { element, show };
}
