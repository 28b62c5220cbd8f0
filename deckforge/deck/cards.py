"""Places a Draft's questions on cards, and makes a Deck of cards that have no errors."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from deckforge.deck.categories import find_right_spelling
from deckforge.deck.setup import NO_RULES, Slots, resolve_setup
from deckforge.model.deck import Deck, Setup, choose_version
from deckforge.model.draft import Arrangement, Draft, DraftCard, DraftQuestion, Stray
from deckforge.model.text import name_key

Numbered = list[tuple[DraftQuestion, int | None]]


def arrange_cards(
    draft: Draft,
    *,
    game: str | None = None,
    language: str | None = None,
    rules: Mapping[str, str] = NO_RULES,
    folder: Path = Path(),
) -> Arrangement:
    """The options win over the Settings sheet. A template that the sheet names is in `folder`."""
    numbered = _number_as_written(draft)
    rows = [(question.category.text, number) for question, number in numbered]
    setup, slots = resolve_setup(
        draft, rows, game=game, language=language, rules=rules, folder=folder
    )
    cards: dict[int, DraftCard] = {}
    strays = []
    for question, number in _number_the_rest(numbered, setup, slots):
        slot = slots.get(name_key(question.category.text))
        if number is not None and number not in cards:
            cards[number] = DraftCard(number, [None] * len(setup.categories))
        if number is None or slot is None:
            strays.append(Stray(question, number))
        elif occupant := cards[number].questions[slot]:
            strays.append(Stray(question, number, occupant))
        else:
            cards[number].questions[slot] = question
    return Arrangement(draft, setup, [cards[number] for number in sorted(cards)], strays)


def _number_as_written(draft: Draft) -> Numbered:
    """A column in which no number repeats counts the questions, not the cards."""
    numbers = [question.card for question in draft.questions]
    if len(set(numbers)) == len(numbers) > 1:
        note = "No two questions share a number, so they fill the cards in order."
        draft.notes += [note] * (note not in draft.notes)  # a Draft may be arranged again
        return [(question, None) for question in draft.questions]
    return list(zip(draft.questions, numbers, strict=True))


def _number_the_rest(numbered: Numbered, setup: Setup, slots: Slots) -> Numbered:
    """A question without a card goes on the first card that lacks its category.

    One with a misspelt category keeps its turn, so that those after it do not shift.
    """
    if all(number is not None for _question, number in numbered):
        return numbered
    names = [category.name for category in setup.categories]

    @cache
    def meant_slot(name: str) -> int | None:
        if name_key(name) in slots:
            return slots[name_key(name)]
        meant = find_right_spelling(name, names)
        return names.index(meant) if meant else None

    taken = {(meant_slot(q.category.text), number) for q, number in numbered if number is not None}
    given = sorted({number for _slot, number in taken})
    turns: Counter[int] = Counter()

    def next_card(slot: int) -> int:
        while True:
            turn, turns[slot] = turns[slot], turns[slot] + 1
            beyond = turn - len(given) + 1
            number = given[turn] if beyond <= 0 else beyond + (given[-1] if given else 0)
            if (slot, number) not in taken:
                return number

    placed: Numbered = []
    for question, number in numbered:
        slot = meant_slot(question.category.text)
        placed.append(
            (question, next_card(slot) if number is None and slot is not None else number)
        )
    return placed


def finish_deck(arrangement: Arrangement) -> Deck:
    """For an arrangement without errors. Every question is checked against the strict model."""
    setup = arrangement.setup
    by_number = {
        card.number: [
            question.to_question(category.id)
            for category, question in zip(setup.categories, card.questions, strict=True)
            if question
        ]
        for card in arrangement.cards
    }
    cards = [{"number": n, "questions": list(map(vars, each))} for n, each in by_number.items()]
    version = choose_version(question for each in by_number.values() for question in each)
    return Deck.model_validate(dict(setup) | {"version": version, "cards": cards})
