// The open deck: following it, and changing it.

/** @import { Deck } from "./types" */
import { get, post } from "./api.js";
import { h, propose, toast } from "./dom.js";

/** @type {Deck} */
export let openDeck;
/** @type {(deck: Deck, earlier?: Deck) => void} */
let onChange;
/** @type {Map<string, Deck>} the copy in the folder that stands for each deck that cannot be changed */
const copies = new Map();

/** An answer that a later one has overtaken is dropped. @param {Deck} deck */
export function adopt(deck) {
  const earlier = openDeck;
  if (earlier && deck.revision <= earlier.revision) return;
  openDeck = deck;
  onChange(deck, earlier);
}

/**
 * Each request waits on the server until the deck changes.
 * @param {typeof onChange} changed @param {(problem: string | null) => void} connected
 */
export async function follow(changed, connected) {
  onChange = changed;
  for (let wasCutOff = false; ; ) {
    let deck;
    try {
      deck = await get("deck", { seen: openDeck?.revision });
    } catch (error) {
      wasCutOff = true;
      connected(/** @type {Error} */ (error).message);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      continue;
    }
    // A studio that was started again without a deck's name goes on with this page's.
    if (wasCutOff && openDeck?.chosen && !deck.named && deck.id !== openDeck.id) {
      deck = (await post("open", { shelf: "recent", name: openDeck.id, heaps: true }).catch(() => null))?.deck ?? deck;
    }
    wasCutOff = false;
    adopt(deck);
    connected(null);
  }
}

/** @param {Deck} deck @returns {Promise<Deck>} */
export async function keepCopy(deck) {
  const answer = await post("keep", { deck: deck.id });
  copies.set(deck.id, answer.deck);
  adopt(answer.deck);
  toast([`Saved as ${answer.deck.path}.`, ...answer.notes].join(" "));
  return answer.deck;
}

/** The deck, or a copy of it that the user has agreed to. @param {Deck} deck */
export async function makeEditable(deck) {
  if (deck.editable) return deck;
  if (copies.get(deck.id)?.id === openDeck.id) return openDeck;
  const why = {
    sample: "A sample stays as it is.",
    copy: "A browser does not tell the studio where a dropped file is, so that file cannot be changed.",
    file: "This kind of file cannot be changed in place.",
  }[deck.origin];
  return propose("Work on a copy?", ["Save a copy"], () => keepCopy(deck),
    h("p", null, `${why} Save a copy in the studio's folder, and your changes go into that.`));
}

/**
 * Writes to the deck's workbook. Resolves to the answer, or to nothing if the user backed out.
 * @param {Deck} seen @param {string} path @param {object} values @param {string} [done] said afterwards, with Undo
 */
export async function change(seen, path, values, done) {
  const deck = await makeEditable(seen);
  if (!deck) return undefined;
  const answer = await post(path, { deck: deck.id, ...values });
  adopt(answer.deck);
  if (done) toast([done, ...answer.notes].join(" "), "plain", () => undo(answer.deck));
  return answer;
}

/** @param {Deck} deck */
export async function undo(deck) {
  adopt((await post("edit/undo", { deck: deck.id, version: deck.version })).deck);
  toast("Undone.");
}
