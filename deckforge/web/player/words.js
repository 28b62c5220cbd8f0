// Phrases in the deck's language, as catalog/words.py fills them in.

export const LETTERS = "abcd";

/** @param {Room["words"]} phrases @returns {Say} */
export function speaker(phrases) {
  return (key, blanks = {}) => {
    const [phrase, count] = [phrases[key], Number(blanks.count)];
    const form = count === 1 ? "one" : [2, 3, 4].includes(count) ? "few" : "other";
    const text = typeof phrase === "string" ? phrase : (phrase[form] ?? phrase.other);
    return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) => (name ? String(blanks[name]) : brace[0]));
  };
}
