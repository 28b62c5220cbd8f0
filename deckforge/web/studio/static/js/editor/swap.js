// Asks which question another is to change places with.

/** @import { Card, Deck, Question } from "../types" */
import { Refusal, latest, post } from "../api.js";
import { change } from "../deck.js";
import { field, fill, h, propose, select } from "../dom.js";

/** `to_edit` gives the first language, with its translations. @param {number} number @returns {Promise<Card | undefined>} */
export const fetchCard = async (number, to_edit = false) => (await post("cards/details", { numbers: [number], to_edit }))[number];

/** Resolves to whether they were swapped. @param {Deck} deck @param {number} card @param {Question} question */
export async function swapQuestion(deck, card, question) {
  const number = h("input", { type: "number", min: 0, max: deck.next_card - 1, required: true, autofocus: true });
  const category = select("category", deck.categories.map((each) => [each.id, each.name]), question.category);
  const shown = h("p.quotation", { dir: "auto", role: "status" }, "Type the other card's number.");
  /** @type {{ card: number, category: string, seen: string } | undefined} */
  let other;

  const look = latest(() => number.value && number.validity.valid && fetchCard(Number(number.value)), (/** @type {Card | undefined} */ found) => {
    const its = found ? found.questions.find((each) => each.category === category.value && each.seen) : undefined;
    other = its && { card: Number(number.value), category: its.category, seen: its.seen };
    fill(shown, its?.text ?? "There is no such question.");
  });

  async function swap() {
    await look();
    if (!other) throw new Refusal("Choose a card that has a question in that category.", 400);
    return change(deck, "edit/swap", { one: { card, category: question.category, seen: question.seen }, other }, "Swapped.");
  }

  return Boolean(await propose("Swap two questions", ["Swap"], swap,
    h("p.quotation", { dir: "auto" }, question.text),
    h("div.pair", { oninput: () => look() }, field("With the one on card", number), field("In the category", category)), shown));
}
