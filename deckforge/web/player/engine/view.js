// games/view.py: what the table may see. The key is in a view only once an answer has been given.

import { makeJudge } from "./judging.js";
import { correctIndex } from "./match.js";
import { makeNarrator } from "./narration.js";
import { RIGHT, WRONG, isSame, leftOf } from "./rules.js";

const RECENT_STEPS = 12;

/** @typedef {import("./match.js").Match} Match */

/** @param {Match} match @returns {View} */
export function buildView(match) {
  const [narrator, { state, asked, history, table, setup, finalCard }] = [makeNarrator(match), match];
  const phase = asked && asked.said !== null ? "verdict" : state.phase;
  const hasRolled = history.some((step) => step.action.kind === "roll");
  const prompt = phase === "answer" && asked?.isOpen && !match.actorIsBot ? "prompt_say" : `prompt_${phase}`;
  const answers = history.filter((step) => step.right !== null);
  const judge = makeJudge(match.edition.number_words, table.precision);
  const suggested = suggestAction(match, judge);
  return {
    step: match.step,
    phase,
    round: Math.ceil((state.turn - Number(match.timeIsCalled)) / state.pawns.length),
    seat: state.seat,
    actor: match.actor,
    bot_to_act: match.botIsToAct,
    players: table.players.map(({ name, bot }, seat) => {
      const space = state.pawns[seat] || null;
      return { name, bot, color: setup.pawn_colors[seat], space, place: space ? narrator.space(space) : "", tokens: state.tokens[seat] };
    }),
    die: hasRolled ? state.roll : null,
    die_label: hasRolled ? narrator.face(state.roll) : null,
    die_is_in_use: isDieInUse(match),
    rivals: state.turn ? state.rivals : [],
    goal: narrator.goal(),
    prompt: narrator.say(prompt, { name: narrator.name(state.seat) }),
    final_card: finalCard && finalCard.number,
    question: asked && describeQuestion(asked, leftOf(state), judge, narrator.say),
    last_answered: answers.slice(-1).map(describeAnswered)[0] ?? null,
    offers: (match.botIsToAct ? [] : match.actions).map((action) => ({
      ...action,
      label: narrator.label(action),
      detail: finalCard && finalCard.questions[action.value].text,
      suggested: Boolean(suggested && isSame(action, suggested)),
      category: action.kind === "category" ? action.value : ["start", "move"].includes(action.kind) ? setup.spaces[action.value].category : null,
    })),
    events: history.slice(-RECENT_STEPS).flatMap(narrator.events),
    news: history.slice(history[history.length - 2]?.action.kind === "time" ? -2 : -1).flatMap(narrator.events),
    can_undo: match.lastByAPerson >= 0,
    can_replace: match.canReplace,
    seconds_left: match.secondsLeft,
    winner: match.winner,
    missed: phase === "over" ? listMissed(answers.map(describeAnswered), table) : [],
  };
}

/** @param {Match} match */
function isDieInUse({ history, state }) {
  for (const step of [...history].reverse()) {
    if (step.right !== null || step.before.turn !== state.turn) return false;
    if (step.action.kind === "roll") return state.phase !== "roll";
  }
  return false;
}

/** @param {Asked} asked @returns {Shown} */
function describeCard({ card, category, question }) {
  /** @type {Span[]} */
  const emphasis = (question.emphasis ?? []).map(({ start, end, bold, italic }) => [start, end, bold, italic]);
  return { card: card.number, category, text: question.text, variants: question.variants, emphasis, picture: question.picture?.id ?? null };
}

/** @param {Asked} asked @param {number} reader @param {Judge} judge @param {Say} say @returns {QuestionView} */
export function describeQuestion(asked, reader, judge, say) {
  const { question, said } = asked;
  const suggestion = judge(asked);
  return {
    ...describeCard(asked),
    variants: asked.isOpen ? [] : question.variants,
    reader,
    answer: said === null ? null : [question.variants[correctIndex(question)], ...(question.accepted ?? [])].join(" / "),
    said,
    suggestion: suggestion && say(`suggest_${suggestion.reason}`),
  };
}

/** @param {Omit<Step, "before" | "after">} step one that settled a question @returns {Answered} */
export function describeAnswered(step) {
  const asked = /** @type {Asked} */ (step.asked);
  const { question } = asked;
  return {
    ...describeCard(asked),
    seat: step.actor,
    right: Boolean(step.right),
    correct: correctIndex(question),
    chosen: step.action.kind === "answer" ? step.action.value : null,
    explanation: question.explanation ?? null,
    credit: question.credit ?? null,
    cell: [question.source?.sheet, question.source?.cell].filter(Boolean).join("!"),
  };
}

/** Each question once. A bot's miss counts only where no person plays. @param {Answered[]} answers @param {Table} table */
function listMissed(answers, { players }) {
  const misses = answers.filter(({ right, seat }) => !right && (!players[seat].bot || players.every(({ bot }) => bot)));
  const latest = new Map(misses.map((miss) => [`${miss.card} ${miss.category}`, miss]));
  return [...latest.values()].sort((a, b) => a.card - b.card || a.category - b.category);
}

/** @param {Asked} asked @param {Judge} judge */
export function suggestVerdict(asked, judge) {
  const suggestion = judge(asked);
  return suggestion && (suggestion.right ? RIGHT : WRONG);
}

/** @param {Match} match @param {Judge} judge */
function suggestAction({ asked, state, actions, rules }, judge) {
  if (asked) return suggestVerdict(asked, judge);
  return ["roll", "final", "over"].includes(state.phase) ? actions[0] : rules.pickPreferred(state);
}
