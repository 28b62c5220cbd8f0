"""The step from an Arrangement without errors to a Deck."""

from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.text import LETTERS


def finished_deck(arrangement: Arrangement) -> Deck:
    setup = arrangement.setup
    cards = [
        {
            "number": card.number,
            "questions": [
                _question(question, category.id)
                for category, question in zip(setup.categories, card.questions, strict=True)
                if question
            ],
        }
        for card in arrangement.cards
    ]
    return Deck.model_validate(dict(setup) | {"cards": cards})


def _question(question: DraftQuestion, category: str) -> dict[str, object]:
    place, correct = question.text.place, question.correct
    return {
        "category": category,
        "text": question.text.text,
        "variants": [variant.text for variant in question.variants],
        "correct": None if correct is None else LETTERS[correct],
        "emphasis": [span._asdict() for span in question.emphasis],
        "explanation": question.explanation or None,
        "source": {"sheet": place.sheet, "row": place.row, "cell": place.cell}
        if place.row
        else None,
    }
