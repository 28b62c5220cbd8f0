// Play: the shared player, with the engine in the studio's server.

import { h, makeLook } from "../../../../player/views/elements.js";
import { makeFrame } from "../../../../player/views/frame.js";
import { lobby } from "../../../../player/views/lobby.js";
import { table } from "../../../../player/views/table.js";
import { get, latest, post } from "../api.js";

const STALE = 409;
const POLL_MILLISECONDS = 700;

/** @typedef {View & { seed: string }} StudioView The seed tells one match from the next. */
/** @typedef {{ has_board: boolean, look: string, content_errors: number }} Outline */

/**
 * Asks again and again, and returns what stops it. A stopped studio is the frame's to report.
 * @template T @param {() => Promise<T>} ask @param {(answer: T) => unknown} use not called with an answer that comes after the stop
 */
function poll(ask, use) {
  let timer = 0;
  const once = () => ask().then((answer) => timer && use(answer)).catch(() => {}).then(() => timer && again());
  const again = () => void (timer = setTimeout(once, POLL_MILLISECONDS));
  again();
  return () => (clearTimeout(timer), (timer = 0));
}

/** @param {string} seed @param {() => unknown} reload @returns {Host} */
function studioHost(seed, reload) {
  let calls = 0; // odd while one is under way
  const current = () => get("match/view", { playing: true });

  /** @param {string} path @param {object} values @returns {Promise<View | null>} */
  async function send(path, values) {
    calls += 1;
    try {
      const view = await post(`match/${path}`, values).catch((error) => (error.status === STALE ? current() : Promise.reject(error)));
      return view?.seed === seed ? view : null;
    } finally {
      calls += 1;
    }
  }

  return {
    showsCells: true,
    act: (action, step) => send("act", { action, step }),
    letBotAct: (step) => send("bot", { step }),
    undo: (step) => send("undo", { step }),
    leave: () => post("match/leave"),
    watch: (changed, notify) => poll(async () => ({ before: calls, view: /** @type {StudioView | null} */ (await current()) }), ({ before, view }) => {
      view?.notices?.splice(0).forEach(notify);
      if (calls !== before || calls % 2) return; // this page's own move has overtaken the answer
      if (view && view.seed !== seed) reload();
      else changed(view);
    }),
  };
}

/** @param {Outline} deck */
export function play(deck) {
  const element = h("section.play");
  /** @type {import("../../../../player/views/frame.js").Frame | null} */
  let frame = null;
  let [isPlaying, isClosed] = [false, false];

  /** @param {Setup & { view: StudioView | null, can_resume: boolean } | null} setup */
  function show(setup) {
    if (isClosed) return;
    frame?.close();
    isPlaying = Boolean(setup?.view);
    if (!setup) return element.replaceChildren(h("div.notice", null, h("h2", null, "This deck has no board"), h("p", null, "A game needs five or six categories.")));
    const shown = (frame = makeFrame(makeLook(setup, (id) => `/api/pictures/${id}`)));
    element.replaceChildren(shown.element);
    if (setup.view) {
      const flag = (/** @type {Shown} */ { card, category }, /** @type {string} */ note) =>
        post("match/flag", { card, category, note }).then(() => shown.notify(shown.say("flag_saved"), { seconds: 5 }));
      return shown.show(table(shown, studioHost(setup.view.seed, load), setup.view, { left: load, again: load, flag }));
    }
    // A second load would draw the table anew, or use up the notices of the first.
    let isBeginning = false;
    /** @param {string} path @param {object} [values] */
    function begin(path, values) {
      isBeginning = true;
      return post(path, values).then(load).finally(() => (isBeginning = false));
    }
    const resume = () => begin("match/resume").catch((error) => shown.notify(error.message));
    const scene = lobby(shown, {
      start: (wanted) => begin("match/start", wanted),
      resume: setup.can_resume ? resume : undefined,
      obstacle: deck.content_errors ? shown.say("deck_has_errors") : undefined,
    });
    return shown.show({ ...scene, close: poll(() => get("match/view"), (view) => view && !isBeginning && load()) });
  }

  const load = latest(() => (deck.has_board ? get("match") : null), show);
  load();
  return {
    element,
    /** @param {Outline} changed */
    update(changed) {
      const matters = changed.look !== deck.look || changed.content_errors !== deck.content_errors;
      deck = changed;
      if (matters && !isPlaying) load();
    },
    close() {
      isClosed = true;
      frame?.close();
    },
  };
}
