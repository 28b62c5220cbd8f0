// games/ring/rules.py. The board comes from there too, as data.

import { range } from "./chance.js";
import { action, addScore, askCategory, leftOf, makeEmptyState, mapTrackPositions, movePawn, nameUsualReason, pawnOf, pickLeast } from "./rules.js";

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
  const depths = mapTrackPositions(board);
  const directions = options.direction === "either" ? [1, -1] : [1];

  /** @param {State} state */
  function listChoices(state) {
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
    if (kind === "verdict") return value ? applyRight(state) : passTurn(state);
    if (kind === "roll") return state.turn ? applyRoll(state, value) : applyOpeningRoll(state, value);
    if (kind === "move") return land(state, value);
    return kind === "category" ? askCategory(state, value) : pickCorner(state, value);
  }

  /** @param {State} state */
  function pickPreferred(state) {
    const [all, held] = [listChoices(state), state.tokens[state.seat]];
    if (state.phase === "start") return all[state.seat % all.length];
    if (state.phase !== "move") return all.find(({ value }) => !held.includes(value)) ?? all[0];
    return pickLeast(all, ({ value }) => {
      const [past, { category }] = [ring.indexOf(value) % SIDE, spaces[value]];
      if (isHeadingIn(state)) return Math.min(past, SIDE - past);
      return category === null ? 1 : held.includes(category) ? 2 : 0;
    });
  }

  /** @param {State} state */
  function nameGoal(state) {
    if (!state.turn) return "goal_highest_roll";
    if (!isHeadingIn(state)) return "goal_tokens";
    if (pawnOf(state) === CENTRE) return "goal_final";
    return depths.get(pawnOf(state)) ? "goal_spoke" : "goal_corner";
  }

  /** @param {State} state @param {string} space */
  function nameMove(state, space) {
    const ahead = (ring.indexOf(space) - ring.indexOf(pawnOf(state)) + ring.length) % ring.length;
    return ahead < SIDE ? "move_clockwise" : "move_anticlockwise";
  }

  /** @param {State} before @param {State} after @param {boolean | null} isRight */
  function nameReason(before, after, isRight) {
    if (!isRight) return nameUsualReason(before, after, isRight);
    if (after.turn !== before.turn) return ring.includes(pawnOf(before)) ? "turn_ends_token" : "turn_ends_spoke";
    if (after.phase !== "roll") return "again_spoke";
    return before.tokens[before.seat].includes(before.category) ? "again_token_held" : "again_right";
  }

  /** @param {State} before @param {string} corner @returns {State} */
  function pickCorner(before, corner) {
    const state = { ...movePawn(before, corner), seat: leftOf(before) };
    return state.seat ? state : { ...state, phase: "roll", rivals: range(state.pawns.length) };
  }

  /** @param {State} before @param {number} roll @returns {State} */
  function applyOpeningRoll(before, roll) {
    const state = addScore({ ...before, roll }, roll);
    return state.rivals.length > 1 ? state : { ...state, turn: 1, first: state.seat, rivals: [] };
  }

  /** @param {State} before @param {number} roll @returns {State} */
  function applyRoll(before, roll) {
    const state = { ...before, phase: "move", roll };
    const moves = listChoices(state);
    return moves.length > 1 ? state : land(state, moves[0].value);
  }

  /** @param {State} before @param {string} space @returns {State} */
  function land(before, space) {
    const [{ category }, state] = [spaces[space], movePawn(before, space)];
    return category === null ? { ...state, phase: "category" } : askCategory(state, category);
  }

  /** @param {State} state @returns {State} */
  function applyRight(state) {
    if (pawnOf(state) === CENTRE) return { ...state, phase: "over" };
    if (!ring.includes(pawnOf(state))) return passTurn(movePawn(state, findNextInward(state)));
    if (state.tokens[state.seat].includes(state.category)) return openTurn(state);
    const tokens = state.tokens.map((held, seat) => (seat === state.seat ? [...held, state.category].sort() : held));
    return (options.extra_turn === "any" ? openTurn : passTurn)({ ...state, tokens });
  }

  /** @param {State} state */
  function passTurn(state) {
    return openTurn({ ...state, seat: leftOf(state), turn: state.turn + 1 });
  }

  /** Opens a turn, or an extra one. @param {State} state @returns {State} */
  function openTurn(state) {
    const pawn = pawnOf(state);
    if (!depths.has(pawn) || !isHeadingIn(state)) return { ...state, phase: "roll" };
    if (pawn === CENTRE) return { ...state, phase: "final" };
    return land(state, corners.includes(pawn) ? findNextInward(state) : pawn);
  }

  /** @param {State} state */
  function findNextInward(state) {
    return spaces[pawnOf(state)].neighbours.slice(-1)[0];
  }

  return {
    cardsReturn: false,
    tieCategory: null,
    start: (players) => makeEmptyState(players, "start"),
    measureProgress: (state, seat) => state.tokens[seat].length * SIDE + (depths.get(state.pawns[seat]) ?? 0),
    listChoices, apply, pickPreferred, nameGoal, nameMove, nameReason,
  };
}
