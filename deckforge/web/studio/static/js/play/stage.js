// What the table is asked to do now: choose, answer, judge, or look at the result.

import { button, h, icon } from "../dom.js";
import { emblem, explanation, questionCard, variants } from "../question.js";

export function stages(room, say, art, { act, goOn, again }) {
  const card = (asked, note, ...rest) => questionCard(room.categories[asked.category], art,
    [say("card", { number: asked.card }), note].filter(Boolean).join(" · "), asked.text, ...rest);

  function choices(offers) {
    const kind = offers.length > 2 && !offers[0].detail ? "div.offers.many" : "div.offers";
    return h(kind, null, offers.map((offer, index) =>
      button(offer.suggested ? "offer.primary" : "offer", { "data-key": index + 1, onclick: () => act(offer) },
        offers.length > 1 ? h("kbd", { "aria-hidden": "true" }, index + 1) : icon("dice"),
        offer.category !== null && emblem(room.categories[offer.category], art),
        h("span", { dir: "auto" }, offer.detail ?? offer.label))));
  }

  function openAnswer([sayIt, showVariants]) {
    const input = h("input", { type: "text", "aria-label": say("your_answer"), placeholder: say("your_answer"), autocomplete: "off", maxlength: 500 });
    const onsubmit = (event) => (event.preventDefault(), act({ kind: "say", value: input.value }));
    return h("form.open", { onsubmit }, input,
      h("div.row", null, h("button.primary", null, sayIt.label), showVariants && button("", { onclick: () => act(showVariants) }, showVariants.label)));
  }

  function question(view) {
    const { question: asked, offers } = view;
    const note = view.players.length > 1 && say("read_by", { name: view.players[asked.reader].name });
    if (view.phase === "verdict") {
      return card(asked, note,
        asked.said && h("p", { dir: "auto" }, say("answered", { name: view.players[view.actor].name, answer: asked.said })),
        h("p.verdict.right", { dir: "auto" }, say("answer_is", { answer: asked.answer })),
        asked.suggestion && h("p.quiet", null, asked.suggestion), choices(offers));
    }
    const choose = offers.length > 0 && ((index) => act(offers[index]));
    return card(asked, note, asked.variants.length ? variants(asked.variants, { choose }) : offers.length > 0 && openAnswer(offers));
  }

  function result(view) {
    const answered = view.last_answered;
    const since = view.events.findLastIndex((event) => event.kind === "right" || event.kind === "wrong");
    const news = view.events.slice(since).filter((event) => ["right", "wrong", "token_won"].includes(event.kind));
    return [
      card(answered, view.players[answered.seat].name,
        variants(answered.variants, { key: answered.correct, chosen: answered.chosen }),
        h(answered.right ? "p.verdict.right" : "p.verdict.wrong", { dir: "auto" }, news.map((event) => event.text).join(" ")),
        explanation(answered.explanation)),
      button("offer.primary", { onclick: goOn }, say("continue"), icon("arrow-right")),
    ];
  }

  function ending({ missed }) {
    return [
      button("offer.primary", { onclick: again }, say("again")),
      h("div.missed-list", null,
        h("h3", null, missed.length ? say("missed", { count: missed.length }) : say("none_missed")),
        h("ul", null, missed.map((each) => h("li", null, emblem(room.categories[each.category], art),
          h("span", { dir: "auto" }, each.text, " ", h("strong", null, each.variants[each.correct])),
          h("small", null, each.cell))))),
    ];
  }

  return (view, isResult) =>
    isResult ? result(view) : view.phase === "over" ? ending(view) : view.question ? question(view) : choices(view.offers);
}
