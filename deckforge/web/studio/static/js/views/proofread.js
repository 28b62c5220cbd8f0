// Proofread: answer first and see the key after, which is how a wrong key gets noticed.

import { get, latest, post } from "../api.js";
import { ask, button, field, fill, h, icon, notice, plural, select, toast } from "../dom.js";
import { explanation, pressKey, questionCard, variants } from "../question.js";

export function proofread(deck) {
  const [stage, meter, flags] = [h("div.stage", { tabindex: -1 }), h("div.meter"), h("div.flags")];
  const scope = select("category", [["", "All categories"], ...deck.categories.map((each) => [each.id, each.name])]);
  scope.onchange = () => ((spot = null), go("next"));
  let spot = null;

  const showProgress = latest(() => get("proofread/progress", { category: scope.value }), (progress) => {
    fill(meter,
      h("strong", null, `${progress.read.toLocaleString("en")} of ${plural(progress.total, "question")} read`),
      h("progress", { value: progress.read, max: progress.total, "aria-label": "Proofread so far" }));
    fill(flags, h("h3", null, plural(progress.flags.length, "open flag")), h("ul", null, progress.flags.map(flag)));
  });

  function flag({ id, place, note, question, state }) {
    const close = () => post("proofread/close", { id }).then(showProgress);
    return h("li.finding.warning", null,
      h("div.row", null, icon("flag"), h("strong", null, place), state !== "unchanged" && h("em", null, state),
        button("link", { onclick: close, "aria-label": `Close the flag on ${place}` }, "Close")),
      h("p", { dir: "auto" }, note), h("p.quiet", { dir: "auto" }, question));
  }

  async function addFlag() {
    const { fingerprint, text } = spot;
    const save = (note) => post("proofread/flag", { fingerprint, note });
    if (!(await ask("What is wrong with this question?", text, "Flag", "Cancel", save))) return;
    toast("Flagged. Your note stays with the question.");
    await showProgress();
  }

  async function reveal(chosen) {
    const asked = spot;
    const key = await post("proofread/reveal", { fingerprint: asked.fingerprint });
    if (asked === spot) draw(key, chosen);
    await showProgress();
  }

  function draw(key, chosen) {
    const category = deck.categories.find((each) => each.id === spot.category);
    const control = (kind, shortcut, label, onclick) =>
      button(kind, { "data-key": shortcut.toLowerCase(), onclick }, label,
        h("kbd", { "aria-hidden": "true" }, { ArrowLeft: "←", ArrowRight: "→" }[shortcut] ?? shortcut));
    const disagrees = key && chosen !== undefined && chosen !== key.correct;
    fill(stage,
      questionCard(category, { version: deck.look }, `Card ${spot.card} · ${spot.place}`, spot.text,
        variants(key && !spot.variants.length ? [key.answer] : spot.variants, { choose: !key && reveal, key: key?.correct, chosen }),
        disagrees && h("p.verdict.wrong", { role: "status" }, "The card disagrees with you. If the card is wrong, flag it."),
        explanation(key?.explanation)),
      h("div.row", null,
        control("", "ArrowLeft", "Back", () => go("previous")),
        control("", "f", "Flag", addFlag),
        !key && control("", "s", "Show the key", () => reveal()),
        control(key ? "primary" : "", "ArrowRight", key ? "Next" : "Skip", () => go("next"))));
    if (document.activeElement !== scope) (stage.querySelector(".primary") ?? stage).focus({ preventScroll: true });
  }

  function finished() {
    const again = () => post("proofread/restart", { category: scope.value }).then(() => go("next"));
    fill(stage, notice("circle-check", "Every question has been read",
      h("p", null, "A question that you edit will come up again."), button("", { onclick: again }, "Start over")));
  }

  const go = latest(
    async (to) => [to, deck.content_errors ? null : await get("proofread/question", { to, index: spot?.index, category: scope.value })],
    ([to, next]) => {
      const isUnchanged = to === "same" && next && JSON.stringify(next) === JSON.stringify(spot);
      spot = next;
      if (deck.content_errors) fill(stage, mendFirst(deck));
      else if (!spot) finished();
      else if (!isUnchanged) draw();
      return showProgress();
    });

  go("next");
  return {
    element: h("section.proofread", null, stage, h("aside.panel", null, field("Read", scope), meter, flags)),
    update: (changed) => ((deck = changed), go(spot ? "same" : "next")),
    key: (key) => pressKey(stage, key),
  };
}

export const mendFirst = (deck) => notice("circle-exclamation", `First mend ${plural(deck.content_errors, "error")}`,
  h("p", null, h("a", { href: "#cards" }, "Cards"), " shows each one with its cell."));
