// Play: the board, and beside it the lobby or the match.

import { get, latest, post } from "../api.js";
import { fill, h, notice } from "../dom.js";
import { mendFirst } from "../views/proofread.js";
import { board } from "./board.js";
import { lobby } from "./lobby.js";
import { match } from "./match.js";
import { speaker } from "./words.js";

export function play(deck) {
  const element = h("section.play");
  let [running, isClosed] = [null, false];

  const load = latest(() => (deck.has_board ? get("match") : null), (room) => {
    running?.close();
    running = null;
    if (isClosed) return;
    if (!room) return fill(element, notice("dice", "This deck has no board", h("p", null, "A game needs five or six categories.")));
    if (!room.view && deck.content_errors) return fill(element, mendFirst(deck));
    const [say, art] = [speaker(room.words), { version: deck.look, match: Boolean(room.view) }];
    const field = board(room, say, art);
    const start = (table) => post("match/start", table).then(load);
    running = room.view && match(room, say, art, field, load);
    element.lang = room.language;
    fill(element, field.element, running?.element ?? lobby(room, say, { start, resume: () => post("match/resume").then(load) }));
    running?.draw();
  });

  load();
  return {
    element,
    update(changed) {
      const matters = changed.look !== deck.look || changed.content_errors !== deck.content_errors;
      deck = changed;
      if (matters && !running) load();
    },
    key: (key) => running?.key(key),
    close: () => ((isClosed = true), running?.close()),
  };
}
