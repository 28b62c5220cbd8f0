// The match's phrases, in the deck's language.

export const speaker = (phrases) => (key, blanks = {}) => {
  const phrase = phrases[key];
  const form = blanks.count === 1 ? "one" : [2, 3, 4].includes(blanks.count) ? "few" : "other";
  const text = typeof phrase === "string" ? phrase : (phrase[form] ?? phrase.other);
  return text.replace(/\{(\w+)\}/g, (blank, name) => blanks[name] ?? blank);
};
