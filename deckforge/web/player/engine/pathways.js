// games/pathways/rules.py. The board comes from there too, as data.

import { range } from "./chance.js";
import { action, asking, emptyTable, heights, least, leftOf, moved, pawnOf, usualReason } from "./rules.js";

const COUNTRIES = 5;
const LOGO = COUNTRIES;
/** @type {Record<string, number>} */
const STREAKS = { double: 2, triple: 3 };

/** @param {Deck} deck @param {Board} board @returns {import("./rules.js").RuleSet} */
export function pathwaysRules({ game: { options }, categories }, board) {
  const { spaces, tracks } = board;
  const climbed = heights(board);
  const isLogoSlot = (/** @type {string} */ space) => spaces[space].kind === "logo";

  /** @param {State} state */
  function choices(state) {
    if (state.phase === "category") return range(COUNTRIES).map((country) => action("category", country));
    return tracks.filter(([foot]) => !state.pawns.includes(foot)).map(([foot]) => action("start", foot));
  }

  /** @param {State} state @param {Action} action */
  function apply(state, { kind, value }) {
    if (kind === "verdict") return value ? right(state) : wrong(state);
    if (kind === "roll") return (state.turn ? rolled : openingRoll)({ ...state, roll: value, origin: pawnOf(state) });
    return kind === "category" ? asking(state, value) : columnTaken(state, value);
  }

  /** @param {State} state */
  function preferred(state) {
    const all = choices(state);
    return all[Math.floor(state.turn / state.pawns.length) % all.length];
  }

  /** @param {State} state */
  function goal(state) {
    if (!state.turn) return "goal_column";
    if (!STREAKS[pawnOf(state)]) return "goal_climb";
    return state.phase === "roll" ? `goal_${pawnOf(state)}` : "goal_streak";
  }

  /** @param {State} before @param {State} after @param {boolean | null} isRight */
  function reason(before, after, isRight) {
    if (isRight !== false && after.turn !== before.turn) return isRight ? "turn_ends_double" : "turn_ends_level";
    return usualReason(before, after, isRight);
  }

  /** @param {State} state @returns {State} */
  function openingRoll(state) {
    if (state.roll === LOGO) return { ...state, phase: "start", first: state.first ?? state.seat };
    const [foot] = tracks[state.roll];
    return state.pawns.includes(foot) ? state : columnTaken(state, foot);
  }

  /** @param {State} before @param {string} foot @returns {State} */
  function columnTaken(before, foot) {
    const state = { ...moved(before, foot), phase: "roll", seat: leftOf(before) };
    if (state.seat) return state;
    const first = state.first ?? state.pawns.indexOf(least(state.pawns, (pawn) => spaces[pawn].x));
    return { ...state, turn: 1, first, seat: first };
  }

  /** @param {State} before @returns {State} */
  function rolled(before) {
    const [needed, { roll }] = [STREAKS[pawnOf(before)], before];
    if (needed) return roll === LOGO ? { ...before, phase: "category", needed: needed - 1 } : asking({ ...before, needed }, roll);
    const space = destination(pawnOf(before), roll);
    const state = moved(before, space);
    if (["flag", "double"].includes(spaces[space].kind)) return nextTurn(state);
    return isLogoSlot(space) ? askOnLogo(state) : asking(state, roll);
  }

  /** @param {string} pawn @param {number} roll */
  function destination(pawn, roll) {
    if (isLogoSlot(pawn)) return roll === LOGO ? pawn : spaces[pawn].neighbours[0];
    let [space, steps] = [pawn, roll === LOGO ? Number(options.slots) : roll === spaces[pawn].category ? 2 : 1];
    for (; steps && !isLogoSlot(space); steps--) [space] = spaces[space].neighbours;
    return space;
  }

  /** @param {State} state */
  function askOnLogo(state) {
    return asking(state, options.logo_asks === "sixth" ? LOGO : Number(spaces[pawnOf(state)].category));
  }

  /** @param {State} before @returns {State} */
  function right(before) {
    if (!STREAKS[pawnOf(before)]) return { ...before, phase: "roll" };
    const state = { ...before, needed: before.needed - 1 };
    if (state.needed) return state;
    return pawnOf(state) === "triple" ? { ...state, phase: "over" } : nextTurn(moved(state, "triple"));
  }

  /** @param {State} state */
  function wrong(state) {
    return nextTurn(options.wrong_answer === "retreat" ? moved(state, state.origin) : state);
  }

  /** @param {State} before @returns {State} */
  function nextTurn(before) {
    const state = { ...before, phase: "roll", seat: leftOf(before), turn: before.turn + 1, needed: 0 };
    return options.wrong_answer === "gate" && isLogoSlot(pawnOf(state)) ? askOnLogo(state) : state;
  }

  return {
    cardsReturn: true,
    tieCategory: categories.length > COUNTRIES ? LOGO : null,
    start: (players) => emptyTable(players, "roll"),
    progress: (state, seat) => climbed.get(state.pawns[seat]) ?? 0,
    choices, apply, preferred, goal, reason,
  };
}
