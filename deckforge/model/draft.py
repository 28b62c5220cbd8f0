"""A file as it was read. A Draft tolerates any fault and remembers each value's cell."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from deckforge.model.deck import Setup
from deckforge.model.place import NOWHERE, Place
from deckforge.model.text import Span


class Oddity(Enum):
    """Why a cell's text may not be what its author meant."""

    ERROR_VALUE = auto()
    FORMULA_WITHOUT_VALUE = auto()
    DATE = auto()
    STRUCK_OUT = auto()  # some or all of the text is struck through


class Entry(NamedTuple):
    """One value as the author sees it: NFC, trimmed, empty for an empty cell."""

    text: str
    place: Place = NOWHERE
    oddity: Oddity | None = None


class Mark(NamedTuple):
    """One way in which a question names its correct variant.

    `chosen` holds variant indexes. It is empty for a key that names no variant.
    """

    chosen: tuple[int, ...]
    key: Entry | None = None  # the answer column's cell; None for bold or asterisks


@dataclass(slots=True, eq=False)
class DraftQuestion:
    card: int | None  # None when the file does not number its cards
    category: Entry
    text: Entry
    variants: tuple[Entry, ...]
    marks: tuple[Mark, ...]  # only those that are present
    emphasis: tuple[Span, ...] = ()
    explanation: str = ""
    difficulty: str = ""
    ignored_codes: frozenset[str] = frozenset()
    hidden: bool = False

    @property
    def correct(self) -> int | None:
        """The correct variant's index, if the marks agree on exactly one."""
        choices = {mark.chosen for mark in self.marks}
        if len(choices) == 1 and len(chosen := choices.pop()) == 1:
            return chosen[0]
        return None


@dataclass(slots=True)
class Settings:
    """The Settings sheet, unchecked. Colours and icons are keyed by the category's name."""

    title: Entry | None = None
    language: Entry | None = None
    game: Entry | None = None
    credits: Entry | None = None
    card_size: Entry | None = None
    rules: dict[str, Entry] = field(default_factory=dict)
    colors: dict[str, Entry] = field(default_factory=dict)
    icons: dict[str, Entry] = field(default_factory=dict)


@dataclass(slots=True)
class Draft:
    name: str  # the file's name without its ending
    questions: list[DraftQuestion]
    settings: Settings = field(default_factory=Settings)
    setup: Setup | None = None  # a JSON export brings its own
    header_language: str | None = None
    notes: list[str] = field(default_factory=list)  # what was understood, assumed and skipped
    conditionally_formatted: frozenset[str] = frozenset()  # names of such sheets


@dataclass(slots=True)
class DraftCard:
    """`questions` follows the setup's categories, with None where the card lacks one."""

    number: int
    questions: list[DraftQuestion | None]


class Stray(NamedTuple):
    """A question that found no slot: its category is unknown, or `occupant` was there first."""

    question: DraftQuestion
    card: int | None
    occupant: DraftQuestion | None = None


@dataclass(slots=True)
class Arrangement:
    """A Draft's questions placed on cards, faults and all: what checks and card faces see."""

    draft: Draft
    setup: Setup
    cards: list[DraftCard]
    strays: list[Stray] = field(default_factory=list)
