// games/pathways/rules.py. The board comes from there too, as data.

import { range } from "./chance.js";
import { action, askCategory, leftOf, makeEmptyState, mapTrackPositions, movePawn, nameUsualReason, pawnOf, pickLeast } from "./rules.js";

const COUNTRIES = 5;
const LOGO = COUNTRIES;
/** @type {Record<string, number>} */
const STREAKS = { double: 2, triple: 3 };

/** @param {Deck} deck @param {Board} board @returns {import("./rules.js").RuleSet} */
export function pathwaysRules({ game: { options }, categories }, board) {
  const { spaces, tracks } = board;
  const climbed = mapTrackPositions(board);
  const isLogoSlot = (/** @type {string} */ space) => spaces[space].kind === "logo";

  /** @param {State} state */
  function listChoices(state) {
    if (state.phase === "category") return range(COUNTRIES).map((country) => action("category", country));
    return tracks.filter(([foot]) => !state.pawns.includes(foot)).map(([foot]) => action("start", foot));
  }

  /** @param {State} state @param {Action} action */
  function apply(state, { kind, value }) {
    if (kind === "verdict") return value ? applyRight(state) : applyWrong(state);
    if (kind === "roll") return (state.turn ? applyRoll : applyOpeningRoll)({ ...state, roll: value, origin: pawnOf(state) });
    return kind === "category" ? askCategory(state, value) : takeColumn(state, value);
  }

  /** @param {State} state */
  function pickPreferred(state) {
    const all = listChoices(state);
    return all[Math.floor(state.turn / state.pawns.length) % all.length];
  }

  /** @param {State} state */
  function nameGoal(state) {
    if (!state.turn) return "goal_column";
    if (!STREAKS[pawnOf(state)]) return "goal_climb";
    return state.phase === "roll" ? `goal_${pawnOf(state)}` : "goal_streak";
  }

  /** @param {State} before @param {State} after @param {boolean | null} isRight */
  function nameReason(before, after, isRight) {
    if (isRight !== false && after.turn !== before.turn) return isRight ? "turn_ends_double" : "turn_ends_level";
    return nameUsualReason(before, after, isRight);
  }

  /** @param {State} state @returns {State} */
  function applyOpeningRoll(state) {
    if (state.roll === LOGO) return { ...state, phase: "start", first: state.first ?? state.seat };
    const [foot] = tracks[state.roll];
    return state.pawns.includes(foot) ? state : takeColumn(state, foot);
  }

  /** @param {State} before @param {string} foot @returns {State} */
  function takeColumn(before, foot) {
    const state = { ...movePawn(before, foot), phase: "roll", seat: leftOf(before) };
    if (state.seat) return state;
    const first = state.first ?? state.pawns.indexOf(pickLeast(state.pawns, (pawn) => spaces[pawn].x));
    return { ...state, turn: 1, first, seat: first };
  }

  /** @param {State} before @returns {State} */
  function applyRoll(before) {
    const [needed, { roll }] = [STREAKS[pawnOf(before)], before];
    if (needed) return roll === LOGO ? { ...before, phase: "category", needed: needed - 1 } : askCategory({ ...before, needed }, roll);
    const space = findDestination(pawnOf(before), roll);
    const state = movePawn(before, space);
    if (["flag", "double"].includes(spaces[space].kind)) return passTurn(state);
    return isLogoSlot(space) ? askOnLogo(state) : askCategory(state, roll);
  }

  /** @param {string} pawn @param {number} roll */
  function findDestination(pawn, roll) {
    if (isLogoSlot(pawn)) return roll === LOGO ? pawn : spaces[pawn].neighbours[0];
    let [space, steps] = [pawn, roll === LOGO ? Number(options.slots) : roll === spaces[pawn].category ? 2 : 1];
    for (; steps && !isLogoSlot(space); steps--) [space] = spaces[space].neighbours;
    return space;
  }

  /** @param {State} state */
  function askOnLogo(state) {
    return askCategory(state, options.logo_asks === "sixth" ? LOGO : Number(spaces[pawnOf(state)].category));
  }

  /** @param {State} before @returns {State} */
  function applyRight(before) {
    if (!STREAKS[pawnOf(before)]) return { ...before, phase: "roll" };
    const state = { ...before, needed: before.needed - 1 };
    if (state.needed) return state;
    return pawnOf(state) === "triple" ? { ...state, phase: "over" } : passTurn(movePawn(state, "triple"));
  }

  /** @param {State} state */
  function applyWrong(state) {
    return passTurn(options.wrong_answer === "retreat" ? movePawn(state, state.origin) : state);
  }

  /** @param {State} before @returns {State} */
  function passTurn(before) {
    const state = { ...before, phase: "roll", seat: leftOf(before), turn: before.turn + 1, needed: 0 };
    return options.wrong_answer === "gate" && isLogoSlot(pawnOf(state)) ? askOnLogo(state) : state;
  }

  return {
    cardsReturn: true,
    tieCategory: categories.length > COUNTRIES ? LOGO : null,
    start: (players) => makeEmptyState(players, "roll"),
    measureProgress: (state, seat) => climbed.get(state.pawns[seat]) ?? 0,
    listChoices, apply, pickPreferred, nameGoal, nameReason,
  };
}
