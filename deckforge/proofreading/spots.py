"""Where each question stands now, alike for a finished deck and for one with errors."""

from typing import NamedTuple

from deckforge.model.deck import Deck, Question
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.place import Place
from deckforge.proofreading.steps import fingerprint, fingerprint_of


class Spot(NamedTuple):
    fingerprint: str
    text: str
    variants: tuple[str, ...]
    place: Place
    card: int | None
    category: str | None  # its id


def spots_of(deck: Deck | Arrangement) -> list[Spot]:
    """A spot per question, card by card."""
    if isinstance(deck, Deck):
        return [
            _finished(question, card.number) for card in deck.cards for question in card.questions
        ]
    return [
        _drafted(question, card.number, category.id)
        for card in deck.cards
        for category, question in zip(deck.setup.categories, card.questions, strict=True)
        if question
    ] + [_drafted(stray.question, stray.card, None) for stray in deck.strays]


def _finished(question: Question, card: int) -> Spot:
    key, place = fingerprint_of(question), question.place
    return Spot(key, question.text, question.variants, place, card, question.category)


def _drafted(question: DraftQuestion, card: int | None, category: str | None) -> Spot:
    text, variants = question.text.text, tuple(variant.text for variant in question.variants)
    key = fingerprint(text, variants, question.correct)
    return Spot(key, text, variants, question.text.place, card, category)
