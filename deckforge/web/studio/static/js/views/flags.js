// An open flag, as Cards and Proofread show it.

/** @import { Flag } from "../types" */
import { post } from "../api.js";
import { openDeck } from "../deck.js";
import { button, h, icon, toast } from "../dom.js";
import { editCard } from "../editor/editor.js";
import { link } from "../place.js";

/** @param {Flag} flag @param {boolean} [isFolded] a note can give the answer away */
export function showFlag({ id, note, state, place, card, category, was, now }, isFolded = false) {
  async function close() {
    await post("proofread/close", { id });
    toast("The flag is closed.", "plain", () => post("proofread/reopen", { id }));
  }
  /** @param {string[]} wording */
  const quote = ([text, ...variants]) => (state === "unchanged" ? text : `${text} (${variants.join(" / ")})`);
  const words = [
    h("p.note", { dir: "auto" }, note),
    state !== "unchanged" && h("p.quiet", { dir: "auto" }, "When it was flagged: ", quote(was)),
    state === "edited" && h("p.quiet", { dir: "auto" }, "Now: ", quote(now)),
  ];
  const unfold = button("link", { onclick: () => unfold.replaceWith(h("div", null, words)) }, "Show the note, which may tell the answer");
  return h("li.finding.flag", null,
    h("div.row", null, icon("flag"),
      card === null ? h("strong", null, "No longer in the deck") : h("a.kind", { href: link("cards", { card, category_at: category }) }, `Card ${card}`),
      state === "edited" && h("em", null, "edited since"), h("span.place", null, place)),
    (isFolded || state === "unchanged") && h("p.quiet", { dir: "auto" }, now[0]),
    isFolded ? unfold : words,
    h("div.row.actions", null,
      card !== null && button("small", { onclick: () => editCard(openDeck, card, category) }, "Edit"),
      button("small", { onclick: close, "aria-label": `Close the flag on ${place}` }, "Close")));
}
