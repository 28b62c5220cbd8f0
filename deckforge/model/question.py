"""A question's content. A field added here is read, kept, compared and exported everywhere."""

import re
from typing import Annotated, Literal, Self, get_origin

from pydantic import Field, model_validator

from deckforge.model.base import Frozen
from deckforge.model.picture import QuestionPicture
from deckforge.model.place import Place, parse_column
from deckforge.model.text import LETTERS, Span

NotEmpty = Annotated[str, Field(min_length=1)]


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
    """An open question has one variant, its answer."""

    category: NotEmpty
    text: NotEmpty
    variants: Annotated[tuple[NotEmpty, ...], Field(min_length=1, max_length=len(LETTERS))]
    correct: Literal["a", "b", "c", "d"]
    emphasis: tuple[Emphasis, ...] = ()
    accepted: tuple[str, ...] = ()  # other answers that count as right when it is said outright
    explanation: str | None = None
    difficulty: str | None = None
    picture: QuestionPicture | None = None
    credit: str | None = None  # for the picture
    ignore: tuple[str, ...] = ()  # codes of the warnings and hints that its author has silenced
    source: Source | None = None

    @property
    def is_open(self) -> bool:
        return len(self.variants) == 1

    @property
    def correct_index(self) -> int:
        return LETTERS.index(self.correct)

    @property
    def place(self) -> Place:
        source = self.source or Source()
        letters = re.match("[A-Z]{1,3}", source.cell or "")
        return Place(source.sheet, source.row, parse_column(letters[0]) if letters else None)

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(Span(**dict(emphasis)) for emphasis in self.emphasis)

    @property
    def answer(self) -> str:
        return self.variants[self.correct_index]

    @property
    def all_answers(self) -> str:
        """The answer and the other accepted ones, as a judge sees them."""
        return " / ".join((self.answer, *self.accepted))

    @model_validator(mode="after")
    def _correct_is_a_variant(self) -> Self:
        if self.correct_index >= len(self.variants):
            raise ValueError(f"there is no variant {self.correct}")
        return self


_CORE = ("category", "text", "variants", "correct", "emphasis", "source")
# The optional fields that a file holds in one cell each, under a heading of the same name.
# A picture's cell names its file.
DETAILS = tuple(name for name in Question.model_fields if name not in _CORE)
WORDED = ("accepted", "explanation")  # the details that each language has for itself


def parse_detail(name: str, text: str) -> str | tuple[str, ...]:
    """A detail's value, from the text of its cell."""
    if get_origin(Question.model_fields[name].annotation) is not tuple:
        return text
    # A code has no comma or space in it, but an answer may have.
    parts = re.split(r"[,;\s]" if name == "ignore" else r"[;|\n]", text)
    return tuple(filter(None, map(str.strip, parts)))


def format_detail(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else "; ".join(value)
