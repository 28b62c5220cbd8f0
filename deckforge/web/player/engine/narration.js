// games/narration.py: what happened, and what each action would do, in the deck's language.

import { LETTERS, makeSay } from "../words.js";
import { correctIndex } from "./match.js";

/** @param {import("./match.js").Match} match */
export function makeNarrator(match) {
  const { setup, rules } = match;
  const say = makeSay(setup);
  const name = (/** @type {number} */ seat) => match.table.players[seat].name;
  const category = (/** @type {number} */ index) => match.deck.categories[index].name;

  /** @param {string} id */
  function space(id) {
    const { kind, number, category: index } = setup.spaces[id];
    return say(`space_${kind}`, { category: index === null ? "" : category(index), number });
  }

  /** @param {number} rolled */
  function face(rolled) {
    if (!setup.die_shows_categories) return String(rolled);
    return rolled === setup.logo_face ? say("logo") : category(rolled);
  }

  function goal() {
    const { state } = match;
    if (state.phase === "over") return "";
    return say(state.rivals.length && state.turn ? "goal_tie" : rules.nameGoal(state), { count: state.needed });
  }

  /** @param {Action} action */
  function label({ kind, value }) {
    if (kind === "start") return space(value);
    if (kind === "move") return say(rules.nameMove?.(match.state, value) ?? "move_to", { space: space(value) });
    return kind === "category" ? category(value) : labelAction({ kind, value }, match.asked, say);
  }

  /** @param {string} kind @param {number} seat @param {Blanks} [blanks] @returns {MatchEvent} */
  const event = (kind, seat, blanks) => ({ kind, seat, text: say(kind, { name: name(seat), ...blanks }) });

  /** @param {Step} step */
  function events(step) {
    if (step.action.kind === "time") return [event("time_is_up", step.actor)];
    return [...tellAction(step), ...tellGains(step), ...tellReason(step), ...tellWhatFollows(step)];
  }

  /** @param {Step} step */
  function tellAction(step) {
    const { actor, action, before, after, asked } = step;
    if (asked) return tellAnswer(step, asked.question);
    if (action.kind === "roll") return [event("rolled", actor, { face: face(after.roll) })];
    if (action.kind !== "category") return [];
    return [event(before.phase === "final" ? "final_picked" : "category_chosen", actor, { category: category(after.category) })];
  }

  /** @param {Step} step @param {Question} question */
  function tellAnswer({ actor: seat, action: { kind, value }, right }, question) {
    if (kind === "variants") return [event("variants_shown", seat)];
    if (kind === "replace") return [event("replaced", seat)];
    if (right === null) return value ? [event("answered", seat, { answer: value })] : [];
    const worded = (/** @type {number} */ index) => (kind === "answer" ? `${LETTERS[index]}) ` : "") + question.variants[index];
    return [
      ...(kind === "answer" ? [event("answered", seat, { answer: worded(value) })] : []),
      event(right ? "right" : "wrong", seat, { answer: worded(correctIndex(question)) }),
      ...(question.explanation ? [{ kind: "explanation", seat, text: question.explanation }] : []),
    ];
  }

  /** @param {Step} step */
  function tellGains({ before, after }) {
    const { seat } = before;
    const won = after.tokens[seat].filter((token) => !before.tokens[seat].includes(token));
    return [...won.map((token) => event("token_won", seat, { category: category(token) })), ...tellMove(seat, before, after)];
  }

  /** @param {number} seat @param {State} before @param {State} after */
  function tellMove(seat, before, after) {
    if (after.pawns[seat] === before.pawns[seat]) return [];
    return [event(before.pawns[seat] ? "moved" : "placed", seat, { space: space(after.pawns[seat]) })];
  }

  /** @param {Step} step */
  function tellReason({ before, after, right }) {
    if (!before.turn || before.rivals.length || after.phase === "over") return [];
    const key = rules.nameReason(before, after, right);
    return key ? [event(key, before.seat)] : [];
  }

  /** @param {Step} step */
  function tellWhatFollows({ action, before, after }) {
    const { seat } = after;
    if (after.phase === "over") {
      return [event(before.rivals.length ? "won_tie_break" : after.turn === before.turn ? "won" : "won_on_time", seat)];
    }
    if (after.rivals.length && !after.scores.length && (after.turn || before.rivals.length) && after !== before) {
      return [event(after.turn ? "tie_break" : "roll_off", seat, { names: after.rivals.map(name).join(", ") })];
    }
    if (after.turn !== before.turn) {
      const opening = before.turn ? [] : [event("starts", seat)];
      return [...opening, event("turn", seat), ...(seat === before.seat ? [] : tellMove(seat, before, after))];
    }
    return action.kind === "roll" && after.phase === "roll" && !after.pawns[before.seat] ? [event("column_taken", seat)] : [];
  }

  return { say, name, space, face, goal, label, events };
}

/** The label of an action that needs no board. @param {Action} action @param {Asked | null} asked @param {Say} say */
export function labelAction({ kind, value }, asked, say) {
  if (kind === "answer" && asked) return asked.question.variants[value];
  return say(`action_${kind === "verdict" ? (value ? "right" : "wrong") : kind}`);
}
