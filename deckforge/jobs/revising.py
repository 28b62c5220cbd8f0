"""Reviews a deck again after an edit, fitting only the cards that changed."""

from collections.abc import Hashable
from dataclasses import replace

from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.jobs.design import card_design
from deckforge.jobs.review import ERRORS_ONLY, Review, arranged
from deckforge.layout.cards.fitting import fit_cards
from deckforge.model.draft import DraftCard, DraftQuestion


def revised(earlier: Review) -> Review:
    """What `review_deck` would give now, with errors only."""
    request, arrangement = earlier.request, arranged(earlier.request)
    if arrangement.setup == earlier.arrangement.setup:
        design, known = earlier.design, {card_content(each.card): each for each in earlier.fitted}
    else:
        design, known = card_design(request, arrangement.setup), {}
    contents = [(card_content(card), card) for card in arrangement.cards]
    changed = {content: card for content, card in contents if content not in known}
    refitted = fit_cards(replace(arrangement, cards=list(changed.values())), design)
    known.update(zip(changed, refitted, strict=True))
    fitted = [known[content]._replace(card=card) for content, card in contents]
    errors = run_checks(Subject(arrangement, fitted), severities=ERRORS_ONLY)
    return Review(request, arrangement, design, fitted, errors)


def card_content(card: DraftCard) -> Hashable:
    """What a card's faces show of it, wherever its rows stand."""
    return card.number, tuple(map(question_content, card.questions))


def question_content(question: DraftQuestion | None) -> Hashable:
    return question and (
        question.text.text,
        question.emphasis,
        tuple(variant.text for variant in question.variants),
        tuple(mark.chosen for mark in question.marks),
    )
