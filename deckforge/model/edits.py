"""What can be changed in a deck's own file. One writer, in workbook/editing, applies them all.

An edit names its question by the place of the question's text, as the file was read. Variants
count from 0, in the order that earlier edits have left them in.
"""

import re
from dataclasses import dataclass, fields

from deckforge.model.draft import DraftQuestion
from deckforge.model.place import Place
from deckforge.model.text import Span


@dataclass(frozen=True, slots=True)
class SetText:
    """Without `emphasis`, the words that remain keep their bold and italic."""

    question: Place
    text: str
    emphasis: tuple[Span, ...] | None = None


@dataclass(frozen=True, slots=True)
class SetVariant:
    """An index just past the last variant adds one, and an empty text takes the last away."""

    question: Place
    index: int
    text: str


@dataclass(frozen=True, slots=True)
class SetDetail:
    """`name` is one of DETAILS. A sheet that lacks its column gains it."""

    question: Place
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class SetPicture:
    """The file is kept beside the deck, and named in the picture column. None takes it away."""

    question: Place
    content: bytes | None


@dataclass(frozen=True, slots=True)
class SetCategory:
    """A merged cell or a heading names the category of every question under it."""

    question: Place
    text: str


@dataclass(frozen=True, slots=True)
class SetKey:
    question: Place
    index: int


@dataclass(frozen=True, slots=True)
class ReorderVariants:
    """`order` lists the present indexes in their new order. The answer stays the same."""

    question: Place
    order: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SwapQuestions:
    """Each takes the other's card and category, and brings the author's own columns along."""

    question: Place
    other: Place


@dataclass(frozen=True, slots=True)
class AddQuestion:
    """Fills a gap in a card, or begins a new one. `new.category` says which gap."""

    card: int
    new: DraftQuestion


@dataclass(frozen=True, slots=True)
class RemoveQuestion:
    """Empties its cells in every language. The row stays, with its card and its category."""

    question: Place


@dataclass(frozen=True, slots=True)
class SetSetting:
    """A row of the Settings sheet, such as `Title` or `Colour: Film`. Empty means the default."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class AddColumns:
    """Empty columns after the last one, on one sheet of questions or on all."""

    headings: tuple[str, ...]
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class SetCell:
    """For a cell that is none of a question's values, such as one in the author's own columns."""

    place: Place
    text: str


@dataclass(frozen=True, slots=True)
class RenameChoice:
    """In the drop-downs of those sheets of questions whose cells change too."""

    old: str
    new: str


QuestionEdit = SetText | SetVariant | SetDetail | SetCategory | SetKey | ReorderVariants
SheetEdit = SetSetting | AddColumns | SetCell | RenameChoice
Edit = QuestionEdit | SwapQuestions | AddQuestion | RemoveQuestion | SetPicture | SheetEdit


@dataclass(frozen=True, slots=True)
class Fix:
    """The one right mend for a finding. It never changes which answer is correct."""

    description: str
    edits: tuple[QuestionEdit | SwapQuestions, ...]

    def as_json(self) -> dict[str, object]:
        return {"description": self.description, "edits": list(map(_dump_edit, self.edits))}


def _dump_edit(edit: QuestionEdit | SwapQuestions) -> dict[str, object]:
    values: dict[str, object] = {"action": re.sub(r"\B(?=[A-Z])", "-", type(edit).__name__).lower()}
    for field in fields(edit):
        if isinstance(value := getattr(edit, field.name), Place):
            values[field.name] = value.as_json()
        elif value is not None:
            values[field.name] = list(value) if isinstance(value, tuple) else value
    return values
