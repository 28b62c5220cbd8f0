"""A question's cells, found but not yet understood, and the card that they are on."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from deckforge.model.draft import Entry, Mark, Oddity, Unfit
from deckforge.model.place import Place
from deckforge.model.text import Span, fold, quote
from deckforge.workbook.grid import Cell, new_tuple
from deckforge.workbook.refusal import Offer


class PlacedCell(NamedTuple):
    cell: Cell
    place: Place

    def entry(self) -> Entry:
        cell, place = self
        span = None if cell.offsets is None else cell.span
        return new_tuple(Entry, (cell.text, place, cell.oddity, span))

    def part(self, start: int, end: int | None = None) -> "PlacedCell":
        return self._replace(cell=self.cell.part(start, end))

    def remove_end(self, *ends: str) -> "PlacedCell":
        """The first of these that it ends with, unless that is all its text."""
        end = next((end for end in ends if self.cell.text[1:].endswith(end)), None)
        return self.part(0, -len(end)) if end else self


@dataclass(slots=True, eq=False)
class QuestionCells:
    text: PlacedCell
    variants: list[PlacedCell]
    category: Entry
    card: Entry | None = None
    number: Entry | None = None  # may count the cards, or only the questions
    keys: list[Entry] = field(default_factory=list)
    packed: bool = False  # the one variant cell holds them all
    correct_first: bool = False  # the variants came as a correct one and wrong ones
    letters: tuple[int, ...] = ()  # the variants' indexes by their headings, if a column is unused
    details: dict[str, Entry] = field(default_factory=dict)
    had_labels: bool = False  # which are no longer before its variants
    hidden: bool = False
    lone: bool = False
    own_columns: dict[str, Entry] = field(default_factory=dict)
    unfit: Unfit | None = None
    marks: list[Mark] = field(default_factory=list)

    @property
    def variant_texts(self) -> list[str]:
        """Of those that are filled."""
        return [placed.cell.text for placed in self.variants if placed.cell.text]

    def drop_empty_variants(self) -> None:
        """With their letters, so that a key which names one of them names nothing."""
        if kept := [index for index, placed in enumerate(self.variants) if placed.cell.text]:
            self.variants = [self.variants[index] for index in kept]
            self.letters = tuple(self.letters[i] for i in kept if i < len(self.letters))

    @property
    def is_blank(self) -> bool:
        return not self.text.cell.text and not any(
            placed.cell.text or placed.cell.oddity for placed in (self.text, *self.variants)
        )


@dataclass(slots=True)
class SheetReading:
    """What one sheet gave. `understood` and `marked_by` are for the line that tells the user."""

    name: str | None
    records: list[QuestionCells]
    understood: list[str]
    language: str | None = None
    has_categories: bool = True  # if not, the sheet's name is the category
    marked_by: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_text: bool = False  # running text, and no table
    is_stacked: bool = False  # each variant has a row of its own
    is_rearranged: bool = False  # cells of one kind stand in several of the sheet's columns
    is_run_together: bool = False  # nothing in the text shows where its questions end
    keys_from: int | None = None  # the number that names the first variant, where that is known
    has_indexes: bool = False  # a text calls its keys so, and they may count from 0
    offers: tuple[Offer, ...] = ()  # likely readings, for when no variant is marked
    first_rows: list[list[str]] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)  # of a table, by column


def has_question_mark(text: str) -> bool:
    return "?" in text or "？" in text or "؟" in text


def read_emphasis(cell: Cell) -> tuple[Span, ...]:
    """Bold or italic on the whole of a question is the cell's style, not emphasis."""
    if not cell.spans:
        return ()

    def is_on_all(style: str) -> bool:
        styled = "".join(cell.text[s.start : s.end] for s in cell.spans if getattr(s, style))
        return "".join(styled.split()) == "".join(cell.text.split())

    bold, italic = not is_on_all("bold"), not is_on_all("italic")
    spans = (Span(s.start, s.end, s.bold and bold, s.italic and italic) for s in cell.spans)
    return tuple(span for span in spans if span.bold or span.italic)


_ONE_NUMBER = re.compile(r"\D*?(\d{1,6})(?:[.,]0+)?\D*")
_LISTED = 3


def number_cards(records: list[QuestionCells], notes: list[str]) -> list[int | None]:
    """None leaves the choice to the question's turn in its category."""
    labels = [record.card for record in records]
    if not any(labels) and _counts_cards(records):
        labels = [record.number for record in records]
    written = [label.text if label else "" for label in labels]
    texts = dict.fromkeys(filter(None, written))
    numbers = {text: int(found[1]) for text in texts if (found := _ONE_NUMBER.fullmatch(text))}
    for label in labels:
        if label and label.oddity and label.oddity is Oddity.ERROR_VALUE:  # #DIV/0! is not card 0
            numbers.pop(label.text, None)
    if len(numbers) * 2 < len(texts):
        order = {key: number for number, key in enumerate(dict.fromkeys(map(fold, texts)), 1)}
        numbers = {text: order[fold(text)] for text in texts}
        notes.append("The cards are not labelled 1, 2, 3, so they are numbered in their order.")
    elif len(numbers) < len(texts):
        odd = dict.fromkeys(e for e in labels if e and e.text and e.text not in numbers)
        notes.append(_describe_unnumbered([*odd]))
    return list(map(numbers.get, written))


def _counts_cards(records: list[QuestionCells]) -> bool:
    """Under a heading such as `No.`, cards' numbers repeat, but not within a category."""
    pairs = {(r.number.text, r.category.text) for r in records if r.number and r.number.text}
    return len(pairs) > 0.9 * len(records) and len({n for n, _ in pairs}) * 2 <= len(records)


def _describe_unnumbered(labels: list[Entry]) -> str:
    listed = ", ".join(f"{quote(label.text, 20)} in {label.place}" for label in labels[:_LISTED])
    more = f" and {len(labels) - _LISTED} more" if len(labels) > _LISTED else ""
    return (
        f"No card number can be told from {listed}{more}. "
        "Such a question goes on the first card that lacks its category."
    )
