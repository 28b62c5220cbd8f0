// games/judging.py and catalog/numbers.py: suggests a verdict on a typed answer.
// No pattern looks behind, since that stops the whole script in Safari before 16.4.

import { correctIndex } from "./match.js";

const ARTICLES = /^(the|an|a) /;
const NUMBERS = /[-−–]?\p{Nd}+(?:[.,]\p{Nd}+)*/gu;
const THOUSANDS = /(\p{Nd})[ ,\u00a0\u202f](?=\p{Nd}{3}(?![\p{L}\p{N}_]))/gu;
const RAISED = /[¹²³⁰-ⁿʰ-ʸˡ-ˣᵃ-ᵛᶜᶠᶻ]+/gu;
const FRACTION = /[¼-¾⅐-⅞]/gu;
const SIGNS = /\p{Nd}\^|\p{L}[+#♭]+(?![\p{L}\p{N}_])|[\u0900-\u0963\u0971-\u0eff\u3041-\u30fa]/gu;
// These four read folded text, in which only a space parts words.
const ASKS_FOR_A_YEAR = /(^| )(year|when|rok|roce|roku|kdy)( |$)/;
const ASKS_FOR_AN_AMOUNT = /(^| )(how|kolik\S*|jak)( |$)/;
const BEFORE_OUR_ERA = /(^| )(bce?|pr n l|pr kr)( |$)/;
const ASKS_FOR_A_THING = new RegExp(
  "^(where|kde)( |$)|^(\\S+ )?(which|what|kter\\S+|jak\\S+) (film|movie|book|novel|song|album|band" +
  "|city|country|state|island|river|ocean|sea|building|knih.|mest.|zem.|rek.) (?!\\S+(or|er|ist)( |$)|s )");
const REGNAL_NUMBER = /^[IVX]+\.?$/;
const PARTICLES = "da das de del della den der di do dos du la le van von ten ter zu al el bin ben ibn y e".split(" ");
const LONGEST_NAME = 4;
const MOST_BESIDE_A_YEAR = 2;

const casefold = (/** @type {string} */ text) => text.toLowerCase().replace(/ß/g, "ss").replace(/ς/g, "σ");

/** Without case, accents or punctuation. @param {string} text */
function fold(text) {
  const letters = casefold(text).replace(/[ıłđø]/g, (letter) => "ildo"["ıłđø".indexOf(letter)]).normalize("NFKD");
  return (letters.replace(/\p{Mn}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

/** @param {NumberWords[]} languages @param {Precision} precision @returns {Judge} */
export function makeJudge(languages, precision) {
  /** @param {string} text */
  function reduceToDigits(text) {
    const words = fold(text.toLowerCase().replace(ARTICLES, "")).split(" ");
    const [number, used] = languages.map((each) => parseNumber(words, each)).reduce((best, each) => (each[1] > best[1] ? each : best));
    return reduceText(used ? `${number} ${words.slice(used).join(" ")}` : text);
  }

  /** @param {string} said @param {string} key @param {Question} question */
  function compare(said, key, question) {
    const others = question.variants.filter((variant) => variant !== key && variant !== question.variants[correctIndex(question)]);
    const fitsOnly = [reduceText, reduceToDigits].some((reduce) => {
      const reduced = reduce(said);
      return reduced && reduced === reduce(key) && !others.map(reduce).includes(reduced);
    });
    if (casefold(said) === casefold(key) || fitsOnly) return "same";
    const mayBePerson = precision.surname_alone && !ASKS_FOR_A_THING.test(fold(question.text));
    if (mayBePerson && listSurnames(key).includes(fold(said)) && ![...others.flatMap(listSurnames), ...others.map(fold)].includes(fold(said))) return "surname";
    return isNearYear(said, question, others, precision.year_tolerance) ? "year" : null;
  }

  return ({ said, question }) => {
    const typed = said?.trim();
    if (!typed) return null;
    const keys = [question.variants[correctIndex(question)], ...(question.accepted ?? [])];
    const reason = keys.map((key) => compare(typed, key, question)).find(Boolean);
    return { right: Boolean(reason), reason: reason ?? "different" };
  };
}

/** A dash after a letter or a digit is no sign. @param {string} text */
function listNumbers(text) {
  return [...text.matchAll(NUMBERS)].map(({ 0: number, index }) =>
    (/[\p{L}\p{N}_]$/u.test(text.slice(0, index)) ? number.replace(/^[-−–]/, "") : number));
}

/** The bare letters and the numbers as one text, which is empty if there are no letters. @param {string} whole */
function reduceText(whole) {
  const text = whole.replace(THOUSANDS, "$1").replace(RAISED, "^$&").replace(FRACTION, " $&").normalize("NFKC");
  const letters = fold(text).replace(ARTICLES, "").replace(/ /g, "");
  const signs = text.toLowerCase().replace(/♯/g, "#").match(SIGNS) ?? [];
  return letters && [letters, ...listNumbers(text), ...signs].join(" ").replace(/,/g, ".").replace(/[−–]/g, "-");
}

/** The number that the words open with, and how many it takes. @param {string[]} words @param {NumberWords} language */
function parseNumber(words, [values, joining]) {
  let [thousands, rest, used, limit] = [0, 0, 0, 1000];
  for (const [index, word] of words.entries()) {
    if (word === joining && used) continue;
    const value = Object.hasOwn(values, word) ? values[word] : -1;
    if (value === 1000 && !thousands) [thousands, rest, limit] = [(rest || 1) * 1000, 0, 1000];
    else if (value === 100 && rest > 0 && rest < 20) [rest, limit] = [rest * 100, 100];
    else if (value >= 0 && value < limit) [rest, limit] = [rest + value, value % 10 || !value ? 0 : value < 100 ? 10 : 100];
    else break;
    used = index + 1;
  }
  return [thousands + rest, used];
}

/** @param {string} name */
function listSurnames(name) {
  const words = name.trim().split(/\s+/);
  const last = words[words.length - 1];
  if (words.length < 2 || words.length > LONGEST_NAME || REGNAL_NUMBER.test(last)) return [];
  if (![words[0], last].every((word) => /^\p{Lu}/u.test(word)) || ARTICLES.test(fold(name))) return [];
  if (words.some((word) => /^\p{Ll}+$/u.test(word) && !PARTICLES.includes(word))) return [];
  return words.slice(1).map((_, start) => fold(words.slice(start + 1).join(" ")));
}

/** @param {string} said @param {Question} question @param {string[]} others @param {number} tolerance */
function isNearYear(said, question, others, tolerance) {
  const answer = question.variants[correctIndex(question)];
  const [year, guess, wording] = [parseYear(answer), parseYear(said), fold(question.text)];
  if (year === null || guess === null || others.map(parseYear).includes(year)) return false;
  const [own, added] = [answer, said].map(listWordsBesideYear);
  const differ = own.some((word) => !added.includes(word)) && added.some((word) => !own.includes(word));
  if (own.length > MOST_BESIDE_A_YEAR || differ) return false;
  const isYear = (year >= 1000 && year <= 2100 && !ASKS_FOR_AN_AMOUNT.test(wording)) || ASKS_FOR_A_YEAR.test(wording);
  return isYear && Math.abs(year - guess) <= tolerance;
}

/** @param {string} text */
function listWordsBesideYear(text) {
  return [...new Set(fold(text.replace(NUMBERS, " ")).replace(BEFORE_OUR_ERA, " ").split(" ").filter(Boolean))];
}

/** @param {string} text */
function parseYear(text) {
  const numbers = listNumbers(text);
  if (numbers.length !== 1 || !/^\p{Nd}{3,4}$/u.test(numbers[0])) return null;
  return (BEFORE_OUR_ERA.test(fold(text)) ? -1 : 1) * Number([...numbers[0]].map(parseDigit).join(""));
}

/** Of any script: each has its ten digits in a row. @param {string} digit */
function parseDigit(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - before - 1))) before++;
  return before % 10;
}
