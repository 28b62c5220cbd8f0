// One person goes through the cards. A missed question comes back until it is answered rightly.

import { Chance } from "../engine/chance.js";
import { makeJudge } from "../engine/judging.js";
import { correctIndex, isRightAnswer, listActions } from "../engine/match.js";
import { labelAction } from "../engine/narration.js";
import { isSame } from "../engine/rules.js";
import { describeAnswered, describeQuestion, suggestVerdict } from "../engine/view.js";
import { recall, store } from "../storage.js";
import { answeredCard, askedCard, missedList } from "../views/cards.js";
import { button, field, fill, h, select } from "../views/elements.js";
import { besideBoard, usualMatch } from "../views/lobby.js";
import { confetti } from "../views/scores.js";

const VERSION = 1;
const RETURNS_AFTER = 4; // other questions
const LENGTHS = [10, 20, 50];

/**
 * A question's id is its place in the deck, counted card by card.
 * @typedef {{ queue: number[], missed: number[], total: number, isOpen: boolean }} Round
 * @typedef {{ version: number, known: number[], round: Round | null, isLeft: boolean }} Progress
 * @typedef {{ home: () => unknown, finished: (score: number) => void, flag: (shown: Shown, note: string) => Promise<unknown> }} Callbacks
 */

/** @param {import("../views/frame.js").Frame} frame @param {Edition} edition @param {string} key @param {Callbacks} callbacks */
export function makePractice(frame, { deck, number_words }, key, { home, finished, flag }) {
  const { setup, say, icon, tool } = frame;
  const perCard = deck.categories.length;
  const every = Array.from({ length: deck.cards.length * perCard }, (_, id) => id);
  const judge = makeJudge(number_words, usualMatch().precision);
  /** @type {Progress} */
  const progress = recall(key)?.version === VERSION ? recall(key) : { version: VERSION, known: [], round: null, isLeft: false };
  const save = (/** @type {Partial<Progress>} */ changes) => store(key, Object.assign(progress, changes));

  /** @param {number} id @returns {Asked} */
  function ask(id, isOpen = false) {
    const [card, category] = [deck.cards[Math.floor(id / perCard)], id % perCard];
    const question = card.questions[category];
    return { card, category, question, luck: 0, isOpen: isOpen || question.variants.length === 1, said: null };
  }

  /** It takes what is not yet known. Once all of it is, that starts afresh. @param {number[]} wanted @param {number} length @param {boolean} isOpen */
  function begin(wanted, length, isOpen) {
    const known = new Set(progress.known);
    if (wanted.every((id) => known.has(id))) wanted.forEach((id) => known.delete(id));
    const queue = new Chance(BigInt(Date.now())).shuffle(wanted.filter((id) => !known.has(id))).slice(0, length);
    save({ known: [...known] });
    play({ queue, missed: [], total: queue.length, isOpen });
  }

  function choose() {
    const { round, known } = progress;
    /** @type {(pairs: [number, string][]) => [number, string][]} */
    const withAll = (pairs) => [[-1, say("practice_all")], ...pairs];
    const category = select("category", withAll(setup.categories.map(({ name }, index) => [index, name])));
    const length = select("length", withAll(LENGTHS.filter((count) => count < every.length).map((count) => [count, String(count)])), every.length > 50 ? 20 : -1);
    const answers = select("answers", [["variants", say("answers_variants")], ["open", say("answers_open")]]);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const wanted = every.filter((id) => [-1, id % perCard].includes(Number(category.value)));
      begin(wanted, length.value === "-1" ? wanted.length : Number(length.value), answers.value === "open");
    };
    frame.show(besideBoard(frame, h("form.sheet", { onsubmit },
      h("header", null, button("plain", { "aria-label": say("back"), onclick: home }, icon("arrow-left")), h("h2", { tabindex: -1, "data-focus": true }, say("practice"))),
      h("div.content", null, h("p", null, say("practice_about")), field(say("practice_category"), category),
        h("div.pair", null, field(say("practice_length"), length), !setup.is_all_open && field(say("answers"), answers)),
        known.length > 0 && h("p.quiet", null, say("practice_known", { done: known.length, total: every.length }))),
      h("footer", null, h("button.primary", null, icon("play"), say("practice_start")),
        round && button("", { onclick: () => play(round) }, icon("clock-rotate-left"), say("practice_resume"))))));
  }

  /** @param {Round} round */
  function play(round) {
    const [stage, call, count, meter] = [h("div.stage"), h("div.call"), h("span"), h("span")];
    let asked = ask(round.queue[0], round.isOpen);
    save({ round, isLeft: false });

    /** @param {Child} content @param {(string | null)[]} spoken @param {Child} [heading] */
    function draw(content, spoken, heading) {
      const done = round.total - round.queue.length;
      fill(count, say("practice_progress", { done, total: round.total }));
      meter.style.width = `${(100 * done) / round.total}%`;
      fill(call, heading);
      fill(stage, content);
      frame.fit();
      frame.settle(stage);
      frame.focus();
      frame.announce(spoken);
    }

    /** @param {Asked} next */
    function offer(next) {
      asked = next;
      const [shown, suggested] = [describeQuestion(asked, 0, judge, say), suggestVerdict(asked, judge)];
      const offers = listActions(asked, false).map((action) =>
        ({ ...action, label: labelAction(action, asked, say), detail: null, category: null, suggested: Boolean(suggested && isSame(action, suggested)) }));
      draw(askedCard(frame, shown, offers, act, { said: asked.said ?? "" }), [shown.text, ...shown.variants, shown.answer],
        asked.said !== null && h("h2", null, say("practice_verdict")));
    }

    /** @param {Action} action */
    function act(action) {
      if (action.kind === "say") return offer({ ...asked, said: action.value });
      if (action.kind === "variants") return offer({ ...asked, isOpen: false });
      const [right, [id]] = [isRightAnswer(action, asked.question), round.queue.splice(0, 1)];
      if (!right) round.queue.splice(RETURNS_AFTER, 0, id);
      if (!right && !round.missed.includes(id)) round.missed.push(id);
      save({ known: right ? [...progress.known, id] : progress.known, round: round.queue.length ? round : null });
      if (!round.queue.length) finished(Math.round(100 * (1 - round.missed.length / round.total)));
      const goOn = () => (round.queue.length ? offer(ask(round.queue[0], round.isOpen)) : end());
      const answered = describeAnswered({ actor: 0, action, asked, right });
      return draw(answeredCard(frame, answered, { news: !right && say("practice_returns"), goOn }),
        [say(right ? "right" : "wrong", { answer: asked.question.variants[correctIndex(asked.question)] }), answered.explanation]);
    }

    function end() {
      const score = say("practice_score", { done: round.total - round.missed.length, total: round.total });
      const missed = round.missed.map((id) => describeAnswered({ actor: 0, action: { kind: "verdict", value: false }, asked: ask(id), right: false }));
      call.classList.add("winner");
      draw([missedList(frame, missed), h("div.row", null, button("primary", { onclick: choose }, icon("graduation-cap"), say("practice_again"))), confetti(setup)],
        [score], [icon("trophy"), h("div", null, h("h2", { tabindex: -1, "data-focus": true }, say("practice_done")), h("p", null, score))]);
    }

    const bar = h("div.bar", null, h("p.status", null, count), h("span.meter", null, meter),
      tool("flag", say("flag"), "f", () => frame.askForNote(describeQuestion(asked, 0, judge, say), flag)),
      tool("door-open", say("back"), null, () => (save({ isLeft: true }), home())));
    frame.show({ element: h("div.practice", null, bar, h("div.side", null, call, stage)), open: () => offer(asked) });
  }

  /** Goes on with a round that a reload interrupted. Returns whether there was one. */
  function resume() {
    const round = !progress.isLeft && progress.round;
    if (round) play(round);
    return Boolean(round);
  }

  return { choose, resume, leave: () => progress.round && save({ isLeft: true }) };
}
