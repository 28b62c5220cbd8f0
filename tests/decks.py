"""Small decks for tests, as models and as workbooks."""

from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from deckforge.model.deck import Card, Category, Deck
from deckforge.model.game import CardsOnly, PathwaysGame, RingGame
from deckforge.model.question import Question

ROOT = Path(__file__).parent.parent
FORMATS = ROOT / "tests" / "formats"
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside test data is absent")

CATEGORIES = ("History", "Science", "Music", "Sport", "World", "Books", "Food", "Art")
COLORS = ("#d7263d", "#1b6fc2", "#f2a007", "#2e9e4f", "#8146b5", "#ef6c1a", "#0e9aa7", "#7a5230")
_GAMES = {5: PathwaysGame, 6: RingGame}
HEADER = ("card", "category", "question", "a", "b", "c")


def make_deck(cards=4, categories=6, game=None, **fields):
    """Every text is unique, and the correct letter goes round a, b, c."""
    names = CATEGORIES[:categories]
    return Deck(
        **{"title": "Test deck", "game": game or _GAMES.get(categories, CardsOnly)()} | fields,
        categories=[
            Category(id=name.lower(), name=name, color=color, code=name[:2].upper())
            for name, color in zip(names, COLORS, strict=False)
        ],
        cards=[
            Card(
                number=number,
                questions=[
                    Question(
                        category=name.lower(),
                        text=f"What is {name} riddle {number}?",
                        variants=[f"{word}{number}x{index}" for word in ("Ash", "Elm", "Oak")],
                        correct="abc"[(number + index) % 3],
                    )
                    for index, name in enumerate(names)
                ],
            )
            for number in range(1, cards + 1)
        ],
    )


def write_workbook(path="deck.xlsx", deck=None, edit=None):
    """A row per question, the correct variant bold. `edit(sheet)` may then break one thing."""
    deck = deck or make_deck()
    book = Workbook()
    sheet = book.active
    sheet.title = "Questions"
    sheet.append(HEADER)
    row = 1
    for card in deck.cards:
        for category, question in zip(deck.categories, card.questions, strict=True):
            row += 1
            sheet.append([card.number, category.name, question.text, *question.variants])
            sheet.cell(row, 4 + question.correct_index).font = Font(bold=True)
    if edit:
        edit(sheet)
    book.save(path)
    return Path(path)


def typing(**cells):
    """An `edit` that types values: `typing(C2="Who?")`."""

    def edit(sheet):
        for cell, value in cells.items():
            sheet[cell] = value

    return edit
