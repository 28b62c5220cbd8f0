// games/rules.py: positions, actions and the tie-break. No function changes a position.

/** @param {string} kind @param {unknown} [value] @returns {Action} */
export const action = (kind, value = null) => ({ kind, value });
export const isSame = (/** @type {Action} */ a, /** @type {Action} */ b) => a.kind === b.kind && a.value === b.value;

export const ROLL = action("roll");
export const RIGHT = action("verdict", true);
export const WRONG = action("verdict", false);

export const pawnOf = (/** @type {State} */ state) => state.pawns[state.seat];
export const leftOf = (/** @type {State} */ state) => (state.seat + 1) % state.pawns.length;

/** @param {State} state @param {string} space @returns {State} */
export const movePawn = (state, space) => ({ ...state, pawns: state.pawns.map((pawn, seat) => (seat === state.seat ? space : pawn)) });

/** @param {State} state @param {number} category @returns {State} */
export const askCategory = (state, category) => ({ ...state, phase: "answer", category });

/** The next rival's go. After the last one's, only the best stay. @param {State} state @param {number} score @returns {State} */
export function addScore(state, score) {
  const scores = [...state.scores, score];
  if (scores.length < state.rivals.length) return { ...state, scores, seat: state.rivals[scores.length] };
  const rivals = state.rivals.filter((_, place) => scores[place] === Math.max(...scores));
  return { ...state, rivals, scores: [], seat: rivals[0] };
}

/** @param {number} players @param {string} phase @returns {State} */
export function makeEmptyState(players, phase) {
  const [pawns, tokens] = [Array(players).fill(""), Array(players).fill([])];
  return { phase, seat: 0, pawns, tokens, turn: 0, first: null, roll: 0, category: 0, needed: 0, origin: "", rivals: [], scores: [] };
}

/** The first of those that cost least. @template T @param {T[]} things @param {(thing: T) => number} cost */
export const pickLeast = (things, cost) => things.reduce((best, thing) => (cost(thing) < cost(best) ? thing : best));

/** Each space's place along its track. @param {Board} board */
export const mapTrackPositions = (board) => new Map(board.tracks.flatMap((track) => track.map((space, height) => [space, height])));

/**
 * One game's rules. `measureProgress` is one number, in the order of Python's tuple.
 * @typedef {object} RuleSet
 * @property {boolean} cardsReturn
 * @property {number | null} tieCategory
 * @property {(players: number) => State} start
 * @property {(state: State) => Action[]} listChoices
 * @property {(state: State, action: Action) => State} apply
 * @property {(state: State) => Action} pickPreferred
 * @property {(state: State, seat: number) => number} measureProgress
 * @property {(state: State) => string} nameGoal
 * @property {(state: State, space: string) => string} [nameMove]
 * @property {(before: State, after: State, right: boolean | null) => string | null} nameReason
 */

/** @type {RuleSet["nameReason"]} */
export function nameUsualReason(before, after, right) {
  if (right === false && after.turn !== before.turn) return "turn_ends_wrong";
  return right && after.turn === before.turn && after.phase === "roll" ? "again_right" : null;
}

/** @param {State} before @param {State} after */
export const endsRound = (before, after) => before.turn > 0 && before.turn < after.turn && after.seat === after.first;

/** @param {RuleSet} rules @param {State} before @param {State} after @param {number} categories */
export function callTime(rules, before, after, categories) {
  const first = after.seat;
  const last = first === before.seat ? after : movePawn(after, before.pawns[first]);
  const seats = last.pawns.map((_, place) => (first + place) % last.pawns.length);
  const furthest = Math.max(...seats.map((seat) => rules.measureProgress(last, seat)));
  const rivals = seats.filter((seat) => rules.measureProgress(last, seat) === furthest);
  return askRivals(rules, { ...last, rivals, seat: rivals[0] }, categories);
}

/** @param {RuleSet} rules @param {State} before @param {boolean} right @param {number} categories */
export function breakTie(rules, before, right, categories) {
  const state = addScore(before, Number(right));
  return state.scores.length ? state : askRivals(rules, state, categories);
}

/** @param {RuleSet} rules @param {State} state @param {number} categories @returns {State} */
function askRivals(rules, state, categories) {
  if (state.rivals.length === 1) return { ...state, phase: "over", rivals: [] };
  return askCategory(state, rules.tieCategory ?? (state.category + 1) % categories);
}
