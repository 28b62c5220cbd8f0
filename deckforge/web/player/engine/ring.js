// games/ring/rules.py. The board comes from there too, as data.

import { range } from "./chance.js";
import { action, asking, emptyTable, heights, least, leftOf, moved, pawnOf, scored, usualReason } from "./rules.js";

const CATEGORIES = 6;
const SIDE = CATEGORIES + 1;
const CENTRE = "centre";

const isHeadingIn = (/** @type {State} */ state) => state.tokens[state.seat].length === CATEGORIES;

/** @param {Deck} deck @param {Board} board @returns {import("./rules.js").RuleSet} */
export function ringRules({ game: { options } }, board) {
  const { spaces } = board;
  const corners = board.tracks.map((track) => track[0]);
  const ring = [corners[0]];
  while (ring.length < corners.length * SIDE) ring.push(spaces[ring[ring.length - 1]].neighbours[0]);
  const depths = heights(board);
  const directions = options.direction === "either" ? [1, -1] : [1];

  /** @param {State} state */
  function choices(state) {
    if (state.phase === "start") return corners.map((corner) => action("start", corner));
    if (state.phase !== "move") return range(CATEGORIES).map((category) => action("category", category));
    const from = ring.indexOf(pawnOf(state)) + ring.length;
    return directions.flatMap((direction) => range(state.roll)
      .map((step) => ring[(from + direction * (step + 1)) % ring.length])
      .filter((space, step) => step + 1 === state.roll || (isHeadingIn(state) && corners.includes(space)))
      .map((space) => action("move", space)));
  }

  /** @param {State} state @param {Action} action */
  function apply(state, { kind, value }) {
    if (kind === "verdict") return value ? right(state) : nextTurn(state);
    if (kind === "roll") return state.turn ? rolled(state, value) : openingRoll(state, value);
    if (kind === "move") return land(state, value);
    return kind === "category" ? asking(state, value) : cornerPicked(state, value);
  }

  /** @param {State} state */
  function preferred(state) {
    const [all, held] = [choices(state), state.tokens[state.seat]];
    if (state.phase === "start") return all[state.seat % all.length];
    if (state.phase !== "move") return all.find(({ value }) => !held.includes(value)) ?? all[0];
    return least(all, ({ value }) => {
      const [past, { category }] = [ring.indexOf(value) % SIDE, spaces[value]];
      if (isHeadingIn(state)) return Math.min(past, SIDE - past);
      return category === null ? 1 : held.includes(category) ? 2 : 0;
    });
  }

  /** @param {State} state */
  function goal(state) {
    if (!state.turn) return "goal_highest_roll";
    if (!isHeadingIn(state)) return "goal_tokens";
    if (pawnOf(state) === CENTRE) return "goal_final";
    return depths.get(pawnOf(state)) ? "goal_spoke" : "goal_corner";
  }

  /** @param {State} state @param {string} space */
  function heading(state, space) {
    const ahead = (ring.indexOf(space) - ring.indexOf(pawnOf(state)) + ring.length) % ring.length;
    return ahead < SIDE ? "move_clockwise" : "move_anticlockwise";
  }

  /** @param {State} before @param {State} after @param {boolean | null} isRight */
  function reason(before, after, isRight) {
    if (!isRight) return usualReason(before, after, isRight);
    if (after.turn !== before.turn) return ring.includes(pawnOf(before)) ? "turn_ends_token" : "turn_ends_spoke";
    if (after.phase !== "roll") return "again_spoke";
    return before.tokens[before.seat].includes(before.category) ? "again_token_held" : "again_right";
  }

  /** @param {State} before @param {string} corner @returns {State} */
  function cornerPicked(before, corner) {
    const state = { ...moved(before, corner), seat: leftOf(before) };
    return state.seat ? state : { ...state, phase: "roll", rivals: range(state.pawns.length) };
  }

  /** @param {State} before @param {number} roll @returns {State} */
  function openingRoll(before, roll) {
    const state = scored({ ...before, roll }, roll);
    return state.rivals.length > 1 ? state : { ...state, turn: 1, first: state.seat, rivals: [] };
  }

  /** @param {State} before @param {number} roll @returns {State} */
  function rolled(before, roll) {
    const state = { ...before, phase: "move", roll };
    const moves = choices(state);
    return moves.length > 1 ? state : land(state, moves[0].value);
  }

  /** @param {State} before @param {string} space @returns {State} */
  function land(before, space) {
    const [{ category }, state] = [spaces[space], moved(before, space)];
    return category === null ? { ...state, phase: "category" } : asking(state, category);
  }

  /** @param {State} state @returns {State} */
  function right(state) {
    if (pawnOf(state) === CENTRE) return { ...state, phase: "over" };
    if (!ring.includes(pawnOf(state))) return nextTurn(moved(state, inward(state)));
    if (state.tokens[state.seat].includes(state.category)) return play(state);
    const tokens = state.tokens.map((held, seat) => (seat === state.seat ? [...held, state.category].sort() : held));
    return (options.extra_turn === "any" ? play : nextTurn)({ ...state, tokens });
  }

  /** @param {State} state */
  function nextTurn(state) {
    return play({ ...state, seat: leftOf(state), turn: state.turn + 1 });
  }

  /** Opens a turn, or an extra one. @param {State} state @returns {State} */
  function play(state) {
    const pawn = pawnOf(state);
    if (!depths.has(pawn) || !isHeadingIn(state)) return { ...state, phase: "roll" };
    if (pawn === CENTRE) return { ...state, phase: "final" };
    return land(state, corners.includes(pawn) ? inward(state) : pawn);
  }

  /** @param {State} state */
  function inward(state) {
    return spaces[pawnOf(state)].neighbours.slice(-1)[0];
  }

  return {
    cardsReturn: false,
    tieCategory: null,
    start: (players) => emptyTable(players, "start"),
    progress: (state, seat) => state.tokens[seat].length * SIDE + (depths.get(state.pawns[seat]) ?? 0),
    choices, apply, preferred, goal, heading, reason,
  };
}
