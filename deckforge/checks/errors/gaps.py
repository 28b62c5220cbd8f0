"""Pairs each stray question with the gap that it left, so that one slip is one finding."""

from typing import NamedTuple

from deckforge.catalog.suggesting import nearest
from deckforge.model.draft import Arrangement, DraftQuestion, Stray


class Gap(NamedTuple):
    card: int
    category: str  # its name


class Gaps(NamedTuple):
    meant: dict[DraftQuestion, Gap]  # where each stray question seems to belong
    unexplained: list[Gap]


def gaps_in(arrangement: Arrangement) -> Gaps:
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
        if gap := _gap_of(stray, lacking, neighbours[stray.question]):
            lacking[gap.card].remove(gap.category)
            meant[stray.question] = gap
    return Gaps(meant, [Gap(card, name) for card, gaps in lacking.items() for name in gaps])


def _gap_of(
    stray: Stray, lacking: dict[int, list[str]], neighbours: list[int | None]
) -> Gap | None:
    typed = stray.question.category.text
    if stray.card is not None and (names := lacking[stray.card]):
        return Gap(stray.card, (len(names) > 1 and nearest(typed, names)) or names[0])
    if stray.occupant:  # its card's number may be the slip: the row above or below tells
        for card in neighbours:
            if card in lacking and (name := nearest(typed, lacking[card], likeness=1)):
                return Gap(card, name)
    return None
