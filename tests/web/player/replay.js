// Plays matches that Python has recorded, and prints where the page's engine first differs.
// Each line of stdin is an edition, a match in the last edition, or an answer to judge.

import { createInterface } from "node:readline";
import { deepStrictEqual } from "node:assert";
import { isDeepStrictEqual } from "node:util";

import { makeJudge } from "../../../deckforge/web/player/engine/judging.js";
import { Match } from "../../../deckforge/web/player/engine/match.js";
import { buildView } from "../../../deckforge/web/player/engine/view.js";

function replay(edition, { table, seed, steps }) {
  let now = 0;
  const match = new Match(edition, table, BigInt(seed), () => now);
  for (const [index, { seconds, by, action, state, actions, view }] of steps.entries()) {
    now = seconds;
    if (by === "bot") deepStrictEqual(match.chooseBotAction(), action);
    if (by === "undo") match.undo();
    else if (action) match.act(action);
    const [ours, theirs] = [{ state: match.state, actions: match.actions, ...buildView(match) }, { state, actions, ...view }];
    for (const key of Object.keys({ ...ours, ...theirs })) {
      if (isDeepStrictEqual(ours[key], theirs[key])) continue;
      throw new Error(`Seed ${seed}, step ${index}: ${key} is ${JSON.stringify(ours[key])}, not ${JSON.stringify(theirs[key])}`);
    }
  }
}

let [edition, compared] = [null, 0];
for await (const line of createInterface({ input: process.stdin })) {
  const given = JSON.parse(line);
  if (given.deck) {
    edition = given;
    continue;
  }
  if (given.steps) replay(edition, given);
  else deepStrictEqual(makeJudge(edition.number_words, given.precision)(given), given.suggestion, line);
  compared += 1;
}
console.log(compared);
