"""A deck without errors: strict and frozen. It is also the JSON export's model."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from deckforge.model.base import Color, Frozen
from deckforge.model.game import Game
from deckforge.model.picture import QuestionPicture
from deckforge.model.question import NotEmpty, Question

if TYPE_CHECKING:
    from deckforge.model.draft import DraftQuestion


class Category(Frozen):
    id: NotEmpty
    name: NotEmpty
    color: Color
    icon: str = "circle-question"  # a Font Awesome name, or `flag-` and a country's code
    code: str = ""  # up to three letters, for the pathways die and the terminal


class Card(Frozen):
    number: Annotated[int, Field(ge=0)]
    questions: tuple[Question, ...]


class Setup(Frozen):
    """Everything about a deck but its cards."""

    format: Literal["deckforge-deck"] = "deckforge-deck"
    version: Literal[1, 2] = 1  # 2 only for a deck that has open questions
    title: str
    language: str = "en"
    credits: str | None = None
    card_size: str | None = None
    game: Game
    categories: tuple[Category, ...]


class Deck(Setup):
    """A quiz game's cards, with one question per category on each, in the categories' order."""

    cards: Annotated[tuple[Card, ...], Field(min_length=1)]
    # In a JSON export alone: each picture once, by its id, as a `data:` address.
    pictures: dict[str, str] | None = None

    @model_validator(mode="after")
    def _cards_fit_the_game(self) -> Self:
        ids = [category.id for category in self.categories]
        if len(set(ids)) != len(ids) or len(ids) not in self.game.category_counts:
            raise ValueError(f"these categories do not fit the {self.game.rule_set} rule set")
        if len({card.number for card in self.cards}) != len(self.cards):
            raise ValueError("two cards have the same number")
        if self.version < choose_version(q for card in self.cards for q in card.questions):
            raise ValueError("a question with one variant needs format version 2")
        for card in self.cards:
            if [question.category for question in card.questions] != ids:
                raise ValueError(f"card {card.number} needs one question per category, in order")
        return self


def choose_version(questions: "Iterable[Question | DraftQuestion]") -> int:
    """The earliest format version that can hold them."""
    return 2 if any(question.is_open for question in questions) else 1


def list_pictures(deck: Deck) -> dict[str, QuestionPicture]:
    """Each picture once, by its id, in the cards' order."""
    return {q.picture.id: q.picture for card in deck.cards for q in card.questions if q.picture}
