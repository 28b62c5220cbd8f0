// Phrases in the deck's language, as catalog/words.py fills them in.

export const LETTERS = "abcd";

/** @param {Setup} setup @returns {Say} */
export function makeSay({ words: phrases, words_locale: locale }) {
  const plurals = new Intl.PluralRules(locale);
  return (key, blanks = {}) => {
    const [phrase, count] = [phrases[key], Number(blanks.count)];
    const text = typeof phrase === "string" ? phrase : (phrase[plurals.select(count)] ?? phrase.other);
    return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) => (name ? String(blanks[name]) : brace[0]));
  };
}
