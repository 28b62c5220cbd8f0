"""A deck without errors: strict and frozen. It is also the JSON export's model."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from deckforge.model.base import Color, Frozen
from deckforge.model.game import CATEGORY_COUNTS, Game
from deckforge.model.place import Place, column_number
from deckforge.model.text import LETTERS, Span

Words = Annotated[str, Field(min_length=1)]


class Category(Frozen):
    id: Words
    name: Words
    color: Color
    icon: str = "circle-question"  # a Font Awesome name, or `flag-` and a country's code
    code: str = ""  # up to three letters, for the pathways die and the terminal


class Emphasis(Frozen):
    """Bold or italic on part of a question, counted in code points, `end` excluded."""

    start: Annotated[int, Field(ge=0)]
    end: Annotated[int, Field(ge=0)]
    bold: bool = False
    italic: bool = False


class Source(Frozen):
    """The question's cell in the spreadsheet."""

    sheet: str | None = None
    row: int | None = None
    cell: str | None = None

    def __str__(self) -> str:
        return "!".join(part for part in (self.sheet, self.cell) if part)


class Question(Frozen):
    category: Words
    text: Words
    variants: Annotated[tuple[Words, ...], Field(min_length=2, max_length=len(LETTERS))]
    correct: Literal["a", "b", "c", "d"]
    emphasis: tuple[Emphasis, ...] = ()
    explanation: str | None = None
    source: Source | None = None

    @property
    def correct_index(self) -> int:
        return LETTERS.index(self.correct)

    @property
    def place(self) -> Place:
        source = self.source or Source()
        letters = re.match("[A-Z]{1,3}", source.cell or "")
        return Place(source.sheet, source.row, column_number(letters[0]) if letters else None)

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(Span(**dict(emphasis)) for emphasis in self.emphasis)

    @property
    def answer(self) -> str:
        return self.variants[self.correct_index]

    @model_validator(mode="after")
    def _correct_is_a_variant(self) -> Self:
        if self.correct_index >= len(self.variants):
            raise ValueError(f"there is no variant {self.correct}")
        return self


class Card(Frozen):
    number: Annotated[int, Field(ge=0)]
    questions: tuple[Question, ...]


class Setup(Frozen):
    """Everything about a deck but its cards."""

    format: Literal["deckforge-deck"] = "deckforge-deck"
    version: Literal[1] = 1
    title: str
    language: str = "en"
    credits: str | None = None
    card_size: str | None = None
    game: Game
    categories: tuple[Category, ...]


class Deck(Setup):
    """A quiz game's cards, with one question per category on each, in the categories' order."""

    cards: Annotated[tuple[Card, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _cards_fit_the_game(self) -> Self:
        ids = [category.id for category in self.categories]
        if len(set(ids)) != len(ids) or len(ids) not in CATEGORY_COUNTS[self.game.rule_set]:
            raise ValueError(f"these categories do not fit the {self.game.rule_set} rule set")
        if len({card.number for card in self.cards}) != len(self.cards):
            raise ValueError("two cards have the same number")
        for card in self.cards:
            if [question.category for question in card.questions] != ids:
                raise ValueError(f"card {card.number} needs one question per category, in order")
        return self
