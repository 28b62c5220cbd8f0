// Proofread: answer first and see the key after, which is how a wrong key gets noticed.

/** @import { Deck, Flag, View } from "../types" */
import { download, get, latest, post, upload } from "../api.js";
import { ask, button, field, fileButton, fill, h, icon, notice, offer, paragraphs, plural, refill, select, tell, toast } from "../dom.js";
import { editCard } from "../editor/editor.js";
import { link, readAddress, writeAddress } from "../place.js";
import { explanation, pressKey, questionCard, variants } from "../question.js";
import { showFlag } from "./flags.js";

/**
 * @typedef {{ index: number, fingerprint: string, text: string, variants: string[], place: string, card: number, category: string, picture: string | null }} Asked
 * @typedef {{ correct: number, answer: string, explanation: string | null }} Key
 */

/** @param {Deck} deck */
export const mendFirst = (deck) => notice("circle-exclamation", `First mend ${plural(deck.content_errors, "error")}`,
  h("p", null, h("a", { href: link("cards", { finding: "error" }) }, "Cards"), " shows each one with its cell."));

/** @param {() => Deck} deck */
function reviewPanel(deck) {
  /** @param {File} file */
  async function takeBack(file) {
    const { summary, notes } = await post("review", { deck: deck().id, upload: (await upload(file)).id });
    tell("The review is merged", paragraphs([summary, ...notes]));
  }
  return h("details.panel", null, h("summary", null, "Have someone else check it"),
    h("p.quiet.small", null, "Send the workbook to a fact-checker. Her remarks come back as flags, and so do those saved from the exported page."),
    button("", { onclick: () => download("review") }, icon("download"), "Download the review workbook"),
    button("", { onclick: () => download("review", { kind: "proof" }) }, icon("download"), "Download a proof to print"),
    fileButton("", takeBack, icon("upload"), "Bring a review back"));
}

/** @param {Deck} deck @returns {View} */
export function proofread(deck) {
  const [stage, meter, flags] = [h("div.stage", { tabindex: -1 }), h("div.meter"), h("div.flags")];
  const scope = select("category", []);
  let category = readAddress().values.category ?? "";
  /** @type {Asked | null} */
  let asked = null;
  let isRevealed = false;
  /** @type {Set<string>} notes that were typed here, and so tell this reader nothing */
  const ownNotes = new Set();

  /** A category that was renamed is known by its place. @param {Deck} earlier */
  function offerCategories(earlier) {
    const index = earlier.categories.findIndex((each) => each.id === category);
    if (!deck.categories.some((each) => each.id === category)) category = deck.categories[index]?.id ?? "";
    offer(scope, [["", "All categories"], ...deck.categories.map((each) => [each.id, each.name])], category);
    writeAddress("proofread", { category });
  }

  scope.addEventListener("change", () => {
    [category, asked] = [scope.value, null];
    offerCategories(deck);
    stage.focus({ preventScroll: true }); // else the next key would choose another category
    go("next");
  });

  /** @param {Flag} flag */
  function mayTell(flag) {
    const isAsked = flag.card === asked?.card && flag.category === asked.category;
    return flag.state !== "gone" && !ownNotes.has(flag.note) && (isAsked ? !isRevealed : !flag.read);
  }

  const showProgress = latest(() => get("proofread/progress", { category }), (/** @type {{ read: number, total: number, flags: Flag[] }} */ progress) => {
    fill(meter,
      h("strong", null, `${progress.read.toLocaleString("en")} of ${plural(progress.total, "question")} read`),
      h("progress", { value: progress.read, max: progress.total, "aria-label": "Proofread so far" }));
    refill(flags, [progress.flags, progress.flags.map(mayTell)], () =>
      [h("h3", null, plural(progress.flags.length, "open flag")), h("ul.findings", null, progress.flags.map((each) => showFlag(each, mayTell(each))))]);
  });

  /** @param {Asked} question */
  async function addFlag({ fingerprint, text }) {
    /** @param {string} note */
    const save = (note) => (ownNotes.add(note.trim().split(/\s+/).join(" ")), post("proofread/flag", { fingerprint, note }));
    if (!(await ask("What is wrong with this question?", text, "Flag", "Cancel", save))) return;
    toast("Flagged. Your note stays with the question.");
    await showProgress();
  }

  /** @param {Asked} question @param {number} [chosen] */
  async function reveal(question, chosen) {
    const key = await post("proofread/reveal", { fingerprint: question.fingerprint });
    if (asked?.fingerprint === question.fingerprint) draw(asked, key, chosen);
    await showProgress();
  }

  /** @type {[Key?, number?]} */
  let answered = [];

  /** @param {Asked} question @param {Key} [key] @param {number} [chosen] */
  function draw(question, key, chosen) {
    const own = deck.categories.find((each) => each.id === question.category) ?? deck.categories[0];
    /** @type {(kind: string, shortcut: string, sign: string, label: string, act: () => unknown) => HTMLElement} */
    const control = (kind, shortcut, sign, label, act) =>
      button(kind, { "data-key": shortcut, onclick: () => void act() }, label, h("kbd", { "aria-hidden": "true" }, sign));
    const disagrees = key && chosen !== undefined && chosen !== key.correct;
    const hadFocus = stage.contains(document.activeElement) || document.activeElement === document.body;
    [answered, isRevealed] = [[key, chosen], Boolean(key)];
    fill(stage,
      questionCard(own, { version: deck.look }, `Card ${question.card} · ${question.place}`, question.text,
        question.picture && h("img.illustration", { src: `/api/pictures/${question.picture}`, alt: "The question's picture" }),
        variants(key && !question.variants.length ? [key.answer] : question.variants,
          { choose: key ? undefined : (index) => void reveal(question, index), key: key?.correct, chosen }),
        disagrees && h("p.verdict.wrong", { role: "status" }, "The card disagrees with you. If the card is wrong, edit or flag it."),
        explanation(key?.explanation)),
      h("div.row", null,
        control("", "arrowleft", "←", "Back", () => go("previous")),
        control("", "f", "f", "Flag", () => addFlag(question)),
        key ? control("", "e", "e", "Edit", () => editCard(deck, question.card, question.category)) : control("", "s", "s", "Show the key", () => reveal(question)),
        control(key ? "primary" : "", "arrowright", "→", key ? "Next" : "Skip", () => go("next"))));
    if (hadFocus) (stage.querySelector(".primary")?.closest("button") ?? stage).focus({ preventScroll: true });
  }

  async function startOver() {
    await post("proofread/restart", { category });
    toast("Every question is unread again.", "plain", () => post("proofread/undo-restart").then(() => ((asked = null), go("next"))));
    await go("next");
  }

  async function setNotesAside() {
    toast((await post("proofread/set-aside", { deck: deck.id })).notes.join(" "));
    await go("next");
  }

  const go = latest(
    async (/** @type {"next" | "same" | "previous"} */ to) =>
      [to, deck.content_errors ? null : await get("proofread/question", { to, category, index: asked?.index, shown: asked?.fingerprint }).catch((error) => error)],
    (/** @type {[string, Asked | Error | null]} */ [to, next]) => {
      if (next instanceof Error) {
        if ("status" in next && !next.status) return undefined; // the banner says that the studio has stopped
        asked = null;
        return fill(stage, notice("circle-exclamation", "The notes cannot be read", h("p", null, next.message),
          button("", { onclick: setNotesAside }, "Set the damaged notes aside")));
      }
      const isSame = to === "same" && next?.fingerprint === asked?.fingerprint;
      const isUnmoved = isSame && JSON.stringify(next) === JSON.stringify(asked);
      asked = next;
      if (deck.content_errors) fill(stage, mendFirst(deck));
      else if (!next) {
        fill(stage, notice("circle-check", "Every question has been read",
          h("p", null, "A question that you edit will come up again."), button("", { onclick: startOver }, "Start over")));
      } else if (!isUnmoved) draw(next, isSame ? answered[0] : undefined, isSame ? answered[1] : undefined);
      return showProgress();
    });

  offerCategories(deck);
  go("next");
  return {
    element: h("section.proofread", null, stage,
      h("aside.stack", null, h("div.panel", null, field("Read", scope), meter, flags), reviewPanel(() => deck))),
    update(changed) {
      const earlier = deck;
      deck = changed;
      offerCategories(earlier);
      // Each answer is saved to the notes, which is no reason to ask for the question again.
      if (asked && deck.version === earlier.version && deck.look === earlier.look) return showProgress().catch(() => go("same"));
      return go(asked ? "same" : "next");
    },
    key: (key) => pressKey(stage, key),
  };
}
