"""A file as it was read. A Draft tolerates any fault and remembers each value's cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Self

from deckforge.model.deck import Setup
from deckforge.model.picture import PictureFault, PictureFile, QuestionPicture
from deckforge.model.place import NOWHERE, Place, format_column
from deckforge.model.question import (
    DETAILS,
    Emphasis,
    Question,
    Source,
    format_detail,
    parse_detail,
)
from deckforge.model.text import Span, fold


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
    span: tuple[int, int] | None = None  # its start and end in the cell's text, if it is a part


_NO_ENTRY = Entry("")


class Mark(NamedTuple):
    """One way in which a question names its correct variant.

    `chosen` holds variant indexes. It is empty for a key that names no variant.
    """

    chosen: tuple[int, ...]
    key: Entry | None = None  # the answer column's cell; None for bold or asterisks


class Unfit(NamedTuple):
    """Why a question of a heap can go on no card, as its reader found."""

    reason: Literal[
        "other_kind", "needs_picture", "unclear", "several_answers", "few_variants", "struck_out"
    ]
    detail: str = ""  # in the file's own words


@dataclass(slots=True, eq=False)
class DraftQuestion:
    """Where a Question's values stand in a file, and how its key is marked there."""

    card: int | None  # None when the file does not number its cards
    category: Entry
    text: Entry
    variants: tuple[Entry, ...] = ()
    marks: tuple[Mark, ...] = ()  # only those that are present
    emphasis: tuple[Span, ...] = ()
    details: dict[str, Entry] = field(default_factory=dict)  # by their names in DETAILS
    hidden: bool = False
    lone: bool = False  # open, where its variants may as well have been forgotten
    own_columns: dict[str, Entry] = field(default_factory=dict)  # the author's, by heading
    unfit: Unfit | None = None
    picture: QuestionPicture | None = None
    picture_file: PictureFile | None = None  # also if it cannot be read
    picture_fault: PictureFault | None = None
    # By language, as written: with their own marks, and their variants in this one's order.
    translations: "dict[str, DraftQuestion]" = field(default_factory=dict)
    original: "DraftQuestion | None" = None  # in an edition, the first language's question

    @classmethod
    def from_question(cls, question: Question, card: int | None, category_name: str) -> Self:
        """A finished question knows only its text's cell, so the other values get that row."""
        place = question.place
        row = Place(place.sheet, place.row)
        details = ((name, getattr(question, name)) for name in DETAILS if name != "picture")
        return cls(
            card,
            Entry(category_name, row),
            Entry(question.text, place),
            tuple(Entry(variant, row) for variant in question.variants),
            (Mark((question.correct_index,)),),
            question.spans,
            {name: Entry(format_detail(value), row) for name, value in details if value},
            picture=question.picture,
        )

    def to_question(self, category_id: str) -> Question:
        """The content as it stands, unchecked: `correct` is None while the key is in doubt."""
        place, correct = self.text.place, self.correct
        values: dict[str, Any] = {
            "category": category_id,
            "text": self.text.text,
            "variants": tuple([variant.text for variant in self.variants]),
            "correct": None if correct is None else format_column(correct + 1).lower(),
            "emphasis": tuple([Emphasis(**span._asdict()) for span in self.emphasis]),
            "source": Source.model_validate(place.as_json()) if place.row else None,
            **{name: parse_detail(name, e.text) for name, e in self.details.items() if e.text},
            "picture": self.picture,
        }
        return Question.model_construct(**values)

    @property
    def correct(self) -> int | None:
        """The correct variant's index, if the marks agree on exactly one."""
        marks = self.marks
        if not marks or (len(marks) > 1 and len({mark.chosen for mark in marks}) > 1):
            return None
        chosen = marks[0].chosen
        return chosen[0] if len(chosen) == 1 else None

    @property
    def is_open(self) -> bool:
        """Its one variant is its answer."""
        return len(self.variants) == 1 and self.correct == 0

    @property
    def is_translated(self) -> bool:
        """False for a question of an edition that lacks a text which its original has."""
        if not self.original:
            return True
        theirs = (self.original.text, *self.original.variants)
        pairs = zip((self.text, *self.variants), theirs, strict=True)
        return all(own.text or own.oddity or not other.text for own, other in pairs)

    def with_variants(self, order: Sequence[int]) -> Self:
        """With the variants that have these indexes, in this order, in every language."""

        def reorder(question: Self) -> Self:
            known = (*question.variants, *[_NO_ENTRY] * len(self.variants))
            # A mark on a variant that is cut must go on disagreeing with the key.
            wrong = tuple(new for new, old in enumerate(order) if old != self.correct)
            marks = []
            for mark in question.marks:
                chosen = tuple(order.index(index) for index in mark.chosen if index in order)
                is_lost = question is not self and mark.chosen and not chosen
                marks.append(mark._replace(chosen=wrong if is_lost else chosen))
            extra = question.variants[len(self.variants) :]
            variants = (*(known[index] for index in order), *extra)
            return replace(question, variants=variants, marks=tuple(marks))

        translations = {code: reorder(own) for code, own in self.translations.items()}
        return replace(reorder(self), translations={**translations})

    def detail(self, name: str) -> Entry:
        """An empty entry for a detail that the question lacks."""
        return self.details.get(name, _NO_ENTRY)

    def ignores(self, code: str) -> bool:
        """Whether its `ignore` cell silences this warning or hint."""
        codes = parse_detail("ignore", self.detail("ignore").text)
        return any(fold(ignored) in (fold(code), "all") for ignored in codes)


LOOK_SETTINGS = ("theme", "color", "accent", "logo", "cover", "font", "edition", "barcode")


@dataclass(slots=True)
class Settings:
    """The Settings sheet, unchecked. Colours and icons are keyed by the category's name."""

    title: Entry | None = None
    language: Entry | None = None
    game: Entry | None = None
    credits: Entry | None = None
    card_size: Entry | None = None
    format: Entry | None = None  # only in a workbook that deckforge wrote
    look: dict[str, Entry] = field(default_factory=dict)  # by their names in LOOK_SETTINGS
    spelling: Entry | None = None  # yes, no, or a dictionary's file
    accepted_words: list[Entry] = field(default_factory=list)
    rules: dict[str, Entry] = field(default_factory=dict)
    colors: dict[str, Entry] = field(default_factory=dict)
    icons: dict[str, Entry] = field(default_factory=dict)
    translations: "dict[str, Settings]" = field(default_factory=dict)  # by language
    names: dict[str, Entry] = field(default_factory=dict)  # a translation's, for the categories


@dataclass(slots=True)
class Draft:
    name: str  # the file's name without its ending
    questions: list[DraftQuestion]
    settings: Settings = field(default_factory=Settings)
    setup: Setup | None = None  # a JSON export brings its own
    header_language: str | None = None
    notes: list[str] = field(default_factory=list)  # what was understood, assumed and skipped
    conditionally_formatted: frozenset[str] = frozenset()  # names of such sheets
    hidden_columns: dict[str | None, list[range]] = field(default_factory=dict)  # by sheet
    language: str | None = None  # the first, where its headings or its sheet's name say it
    translated_into: tuple[str, ...] = ()
    # Pictures that will not be shown, with the question if it has another already.
    stray_pictures: list[tuple[Place, DraftQuestion | None]] = field(default_factory=list)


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
    first: "Arrangement | None" = None  # in an edition, the deck in its first language

    @property
    def edition(self) -> str | None:
        """The language of a translation, by which its notes and its match are kept apart."""
        return self.setup.language if self.first else None

    @property
    def languages(self) -> tuple[str, ...]:
        """Those of all its editions, the first one first."""
        first = (self.first or self).setup.language
        return first, *(each for each in self.draft.translated_into if each != first)
