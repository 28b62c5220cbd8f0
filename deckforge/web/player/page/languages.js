// A page with several editions: the language of its menus, and each team's own.

import { buildView } from "../engine/view.js";
import { recall, store } from "../storage.js";
import { button, h, nameOfLanguage } from "../views/elements.js";

/** @param {Edition[]} editions @param {string | null | undefined} language */
export const findEdition = (editions, language) => editions.find(({ setup }) => setup.language === language);

/** The one that the address names, or else the one chosen last, or else the first. @param {PageData} data */
export function chooseEdition({ id, editions }) {
  const named = new URLSearchParams(location.hash.slice(1)).get("language");
  return findEdition(editions, named) ?? findEdition(editions, recall(`${id}:language`)) ?? editions[0];
}

/** Every scene is built in one language, so another loads the page again. @param {PageData} data @param {Edition} current */
export function languageButtons({ id, editions }, current) {
  const choose = (/** @type {string} */ language) => {
    store(`${id}:language`, language);
    location.hash = `language=${language}`;
  };
  return editions.length > 1 && h("div.languages", null, editions.map(({ setup: { language } }) =>
    button("", { lang: language, "aria-pressed": String(language === current.setup.language), onclick: () => choose(language) }, nameOfLanguage(language))));
}

/**
 * The view in the language of whoever is to act. A verdict stays in that of whoever answered.
 * @param {import("../engine/match.js").Match} match
 * @param {(language: string | undefined) => import("../engine/match.js").Match} replayIn the same match in another edition
 * @returns {View}
 */
export function viewForTeams(match, replayIn) {
  const [{ players: seats }, isOver] = [match.table, match.winner !== null];
  const views = new Map([...new Set([undefined, ...seats.map(({ language }) => language)])].map((wanted) => {
    const own = replayIn(wanted);
    const [view, { language }] = [buildView(own), own.setup];
    return [wanted, { ...view, language, question: view.question && { ...view.question, language }, last_answered: view.last_answered && { ...view.last_answered, language } }];
  }));
  const viewFor = (/** @type {number} */ seat) => /** @type {View} */ (views.get(seats[seat]?.language));
  const view = viewFor(isOver ? -1 : match.actor);
  const players = seats.map((_, seat) => ({ ...viewFor(seat).players[seat], language: viewFor(seat).language }));
  const last = match.history[match.history.length - 1];
  const { last_answered, news } = last && last.right !== null ? viewFor(last.actor) : view;
  return { ...view, players, last_answered, news: isOver ? view.news : news };
}
