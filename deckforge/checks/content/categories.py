"""Which categories a card has."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from deckforge.checks.content.cells import is_broken
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import MANY, group_by, name_question, name_rows
from deckforge.deck.categories import find_right_spelling
from deckforge.model.draft import Arrangement, DraftQuestion, Stray
from deckforge.model.findings import Severity
from deckforge.model.place import Place
from deckforge.model.text import find_nearest, format_ranges, join_words, name_key, quote

if TYPE_CHECKING:
    from deckforge.model.edits import Fix


class Gap(NamedTuple):
    card: int
    category: str  # its name


class Gaps(NamedTuple):
    meant: dict[DraftQuestion, Gap]  # where each stray question seems to belong
    unexplained: list[Gap]


def _find_gaps(arrangement: Arrangement) -> Gaps:
    names = [category.name for category in arrangement.setup.categories]
    lacking = {
        card.number: [name for name, q in zip(names, card.questions, strict=True) if q is None]
        for card in arrangement.cards
    }
    questions = arrangement.draft.questions
    neighbours = {
        question: [other.card for other in questions[max(index - 1, 0) : index + 2]]
        for index, question in enumerate(questions if arrangement.strays else ())
    }
    meant = {}
    for stray in arrangement.strays:
        if gap := _find_gap(stray, lacking, neighbours[stray.question]):
            lacking[gap.card].remove(gap.category)
            meant[stray.question] = gap
    return Gaps(meant, [Gap(card, name) for card, gaps in lacking.items() for name in gaps])


def _find_gap(
    stray: Stray, lacking: dict[int, list[str]], neighbours: list[int | None]
) -> Gap | None:
    typed = stray.question.category.text
    if stray.card is not None and (names := lacking[stray.card]):
        return Gap(stray.card, (len(names) > 1 and find_nearest(typed, names)) or names[0])
    if stray.occupant:  # its card's number may be the slip: the row above or below tells
        for card in neighbours:
            if card in lacking and (name := find_nearest(typed, lacking[card], likeness=1)):
                return Gap(card, name)
    return None


@check("unknown-category", Severity.ERROR, has_fixes=True)
def unknown_category(subject: Subject) -> Iterator[Fault]:
    """A question's category is none of the deck's.

    The question has no place on a card. Capitals, accents, spaces and punctuation do not matter.
    In a deck with categories of its own, a name is unknown when it is a slip for a commoner one,
    or when hardly any question has it.

    Example: one row says “Telvize”, and the others say “Televize”.

    Correct the name: `deckforge fix` does, if it is plainly misspelt. If it is a new category, give
    every card a question in it.
    """
    names = [category.name for category in subject.arrangement.setup.categories]
    meant = _find_gaps(subject.arrangement).meant
    strays = [
        stray
        for stray in subject.arrangement.strays
        if not stray.occupant and not is_broken(stray.question.category)
    ]
    for alike in group_by(strays, lambda stray: name_key(stray.question.category.text)):
        questions = [stray.question for stray in alike]
        also = f", here and in {len(alike) - 1} more questions{name_rows(questions)}"
        # A merged cell, or a sheet's name, is one slip however many questions it covers.
        cells = [same[0] for same in group_by(questions, lambda question: question.category.place)]
        for question in cells[:1] if len(cells) > MANY else cells:
            typed = question.category.text
            problem = (
                f"There is no category {quote(typed)}"
                if typed
                else f"The category of {name_question(question)} is empty"
            )
            advice = _suggest_category(typed, names, meant.get(question))
            place = question.category.place
            yield Fault(
                f"{problem}{also if len(cells) > MANY else ''}. {advice}",
                place if any(place) else question.text.place,
                question,
                fix=_respell(cells if len(cells) > MANY else [question], subject, meant),
            )


def _respell(
    questions: list[DraftQuestion], subject: Subject, gaps: dict[DraftQuestion, Gap]
) -> "Fix | None":
    """Only a slip for a name that the question's card lacks. The author's own spelling is used."""
    from deckforge.model.edits import Fix, SetCategory

    cards, names = subject.arrangement.cards, [c.name for c in subject.arrangement.setup.categories]
    if not (meant := find_right_spelling(questions[0].category.text, names)):
        return None
    fellows = filter(None, (card.questions[names.index(meant)] for card in cards))
    name = next((fellow.category.text for fellow in fellows), meant)
    edits = tuple(
        SetCategory(question.text.place, name)
        for question in questions
        if question.category.place.cell and question in gaps and gaps[question].category == meant
    )
    return Fix(f"Change the category to {quote(name)}.", edits) if edits else None


@check("repeated-category", Severity.ERROR)
def repeated_category(subject: Subject) -> Iterator[Fault]:
    """A card has two questions in one category.

    A card has room for one question per category, so the second would be lost. Usually the
    category or the card's number was copied from the row above.

    Example: card 2 has two Film questions, and none for Creators.

    Correct the category or the card's number, or move the question to a new card.
    """
    meant = _find_gaps(subject.arrangement).meant
    repeats = [stray for stray in subject.arrangement.strays if stray.occupant]
    for strays in group_by(repeats, lambda stray: stray.card):
        categories = {name_key(stray.question.category.text) for stray in strays}
        if len(categories) == len(subject.arrangement.setup.categories):
            yield Fault(
                f"The number {strays[0].card} is used for more than one card. Give these "
                f"{len(strays)} questions{name_rows(s.question for s in strays)} a number "
                "that no other card has.",
                _locate_category(strays[0]),
                strays[0].question,
            )
        else:
            yield from (_report_repeat(stray, meant.get(stray.question)) for stray in strays)


@check("missing-category", Severity.ERROR)
def missing_category(subject: Subject) -> Iterator[Fault]:
    """A card has no question in one of the categories.

    A player who needs that category would draw a blank. Without a card column, the first question
    of each category makes card 1, and so on, so every category needs as many questions.

    Example: card 12 has five rows, and none of them is History.

    Add the question, or delete the card. `deckforge deal` makes as many whole cards as the
    questions allow, and keeps the rest on a sheet of their own.
    """
    arrangement = subject.arrangement
    scattered = []
    by_category = group_by(_find_gaps(arrangement).unexplained, lambda gap: gap.category)
    for gaps in by_category:
        if len(gaps) <= MANY:
            scattered += gaps
            continue
        yield Fault(
            f"{len(gaps)} cards have no question in {quote(gaps[0].category)}: "
            f"{format_ranges(gap.card for gap in gaps)}. Add them, or let `deckforge deal` make "
            "as many whole cards as the questions allow."
        )
    cards = {card.number: card for card in arrangement.cards}
    for gaps in group_by(scattered, lambda gap: gap.card):
        present = [question for question in cards[gaps[0].card].questions if question]
        sheets = {question.text.place.sheet for question in present}
        yield Fault(
            f"Card {gaps[0].card}{name_rows(present)} has no question in "
            f"{join_words([quote(gap.category) for gap in gaps], 'or')}. "
            f"Add {'one' if len(gaps) == 1 else 'them'}, or delete the card.",
            Place(sheets.pop() if len(sheets) == 1 else None),
            card=gaps[0].card,
        )


def _suggest_category(typed: str, names: list[str], gap: Gap | None) -> str:
    if meant := find_right_spelling(typed, names):
        return f"Did you mean {quote(meant)}?"
    if gap:
        return f"Did you mean {quote(gap.category)}, which card {gap.card} lacks?"
    if meant := find_nearest(typed, names):
        return f"Did you mean {quote(meant)}?"
    new = ", or give every card a question in it" if typed else ""
    return f"Choose from {', '.join(names)}{new}."


def _report_repeat(stray: Stray, gap: Gap | None) -> Fault:
    question, first = stray.question, stray.occupant or stray.question
    advice = "Change its category, or move it to another card."
    if gap and gap.card == stray.card:
        advice = f"The card lacks {quote(gap.category)}: is that its category?"
    elif gap:
        advice = f"Card {gap.card} lacks one: is that its card?"
    return Fault(
        f"Card {stray.card} already has a question in {quote(question.category.text)}"
        f"{name_rows([first])}, so there is no room for {name_question(question)}. {advice}",
        _locate_category(stray),
        question,
    )


def _locate_category(stray: Stray) -> Place:
    """The question's own cell stands in for a category that is a heading, or carried down."""
    category, text = stray.question.category.place, stray.question.text.place
    return category if category.cell and category.row == text.row else text
