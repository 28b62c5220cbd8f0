// Runs a match in the page's own engine, and keeps it stored. Its windows follow each other.

import { Match } from "../engine/match.js";
import { PREFIX, recall, store } from "../storage.js";
import { findEdition, viewForTeams } from "./languages.js";

const VERSION = 1;

/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {Table} table
 * @property {string} seed
 * @property {number} seconds
 * @property {Action[]} log
 * @property {number} [step]
 * @property {string} address the part after # that began it
 * @property {boolean} isLeft by its button, so that a reload does not go back into it
 */

/** @param {Table} table @param {bigint} seed @param {string} address @returns {Saved} */
export const makeSaved = (table, seed, address) => ({ version: VERSION, table, seed: String(seed), seconds: 0, log: [], address, isLeft: false });

/** @param {Edition} edition @param {Saved} saved */
function replay(edition, saved) {
  const zero = performance.now() / 1000 - saved.seconds;
  const match = new Match(edition, saved.table, BigInt(saved.seed), () => performance.now() / 1000 - zero, saved.log);
  match.step = saved.step ?? match.step;
  return match;
}

/** The stored match, if there is one that can be replayed. @param {Edition} edition @param {string} key */
export function findSaved(edition, key) {
  /** @type {Saved | null} */
  const saved = recall(key);
  try {
    return saved?.version === VERSION ? { ...saved, isOver: replay(edition, saved).winner !== null } : null;
  } catch {
    return null;
  }
}

/**
 * @param {Edition} edition @param {string} key @param {Saved} saved
 * @param {{ pause?: number, finished: () => void, editions: Edition[] }} how `finished` is called when people have played to the end.
 */
export function makeLocalHost(edition, key, saved, { pause, finished, editions }) {
  let match = replay(edition, saved);
  // A demonstration must not replace a match that people will finish, nor one that has not begun.
  const hasPeople = saved.table.players.some((player) => !player.bot);
  const isOurs = (/** @type {Saved | null} */ other) => other?.seed === saved.seed && JSON.stringify(other.table) === JSON.stringify(saved.table);
  let hasWarned = false;

  /** Editions agree card for card, so the same log plays out alike in each. @param {string | undefined} language */
  function replayIn(language) {
    const other = findEdition(editions, language) ?? edition;
    return other === edition ? match : replay(other, { ...saved, log: match.log, step: match.step, seconds: match.elapsed() });
  }

  const show = () => viewForTeams(match, replayIn);

  function save(isLeft = false) {
    const { log, step } = match;
    return !hasPeople || store(key, { version: VERSION, table: saved.table, seed: saved.seed, address: saved.address, seconds: match.elapsed(), log, step, isLeft });
  }

  /** Only the clock and whether it was left, and never over another window's moves. */
  function saveAgain(isLeft = false) {
    const stored = recall(key);
    if (isOurs(stored) && stored.step === match.step) save(isLeft);
  }

  /** @param {number} step @param {() => void} change @returns {Promise<View>} */
  async function applyChange(step, change) {
    if (step !== match.step) return show();
    change();
    if (hasPeople && match.winner !== null) finished();
    const mustWarn = !save() && !hasWarned;
    hasWarned ||= mustWarn;
    return { ...show(), notices: mustWarn ? [String(edition.setup.words.not_stored)] : [] };
  }

  /** @type {Host} */
  const host = {
    pause,
    act: (action, step) => applyChange(step, () => match.act(action)),
    letBotAct: (step) => applyChange(step, () => match.act(match.chooseBotAction())),
    undo: (step) => applyChange(step, () => match.undo()),
    leave: async () => saveAgain(true),
    watch(tell) {
      const stop = new AbortController();
      const follow = (/** @type {StorageEvent} */ event) => {
        const other = hasPeople && event.key === PREFIX + key && findSaved(edition, key);
        if (!other || (isOurs(other) && other.step === match.step)) return;
        if (isOurs(other)) match = replay(edition, other);
        tell(isOurs(other) ? show() : null);
      };
      addEventListener("storage", follow, stop);
      addEventListener("pagehide", () => saveAgain(), stop);
      document.addEventListener("visibilitychange", () => saveAgain(), stop);
      return () => stop.abort();
    },
  };
  if (saved.isLeft) saveAgain();
  return { host, view: show() };
}
