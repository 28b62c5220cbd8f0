"""The cards of a starter workbook: one written as an example, and empty ones to fill in."""

from deckforge.catalog.words import words_for
from deckforge.exports.workbook.rows import CardRows, Row
from deckforge.model.deck import Setup


def starter_cards(setup: Setup, count: int) -> CardRows:
    words = words_for(setup, "workbook")
    names = [category.name for category in setup.categories]
    example = []
    for index, name in enumerate(names):
        text, correct, *variants = words.phrases["examples"][index]
        variants.insert(index % 3, correct)
        example.append(Row(name, text, tuple(variants), bold=(index % 3,)))
    return {1: example} | {number: list(map(Row, names)) for number in range(2, count + 1)}
