"""What every format is read into: sparse sheets of cells, with their bold and italic."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from deckforge.model.draft import Oddity
from deckforge.model.text import Span

_PADDING = re.compile(r"[\s\u200b\u2060\ufeff]*")
_INVISIBLE = "\u200b\u2060\ufeff"
_STOPS = " \n\xa0.,;|/"
_LEVEL = "0123456789+-−=()"
_SHIFTED = {"super": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "sub": "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"}


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    script: str = ""  # "super" or "sub"
    struck: bool = False


PLAIN = Font()
SCRIPTS = {"superscript": "super", "subscript": "sub"}  # as Excel and Word name them
Run = tuple[str, Font]


class Number(NamedTuple):
    """A stored value and its number format. A date counts days, as in Excel."""

    value: float
    pattern: str
    from_1904: bool = False


class Cell(NamedTuple):
    """The text is NFC and trimmed. Spans are in order, and neither overlap nor are blank."""

    text: str
    spans: tuple[Span, ...] = ()
    oddity: Oddity | None = None
    number: Number | None = None  # only where the look depends on the author's region
    # For a part of a cell: where each character, and then its end, stands in the whole.
    offsets: Sequence[int] | None = None

    @property
    def span(self) -> tuple[int, int] | None:
        """The start and end of a part in its cell's text."""
        if self.offsets is None:
            return None
        return self.offsets[0], self.offsets[-2] + 1 if self.text else self.offsets[0]

    def part(self, start: int, end: int | None = None) -> "Cell":
        """A trimmed piece of the text, with its share of the spans."""
        piece = self.text[start:end]
        text = trim(piece)
        start += piece.find(text)
        moved = (
            span._replace(start=max(span.start - start, 0), end=min(span.end - start, len(text)))
            for span in self.spans
            if span.end > start
        )
        spans = tuple(s for s in moved if text[s.start : s.end].strip())
        offsets = (self.offsets or range(len(self.text) + 1))[start : start + len(text) + 1]
        return Cell(text, spans, self.oddity, offsets=offsets)

    def is_bold(self) -> bool:
        """Whether any of it is. A comma that was selected with its neighbour does not count."""
        if not self.spans:
            return False
        bold = "".join([self.text[span.start : span.end] for span in self.spans if span.bold])
        return bold == self.text or bool(bold.strip(_STOPS))


EMPTY = Cell("")
Row = dict[int, Cell]


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass(slots=True)
class Sheet:
    """Rows and columns count from 1, in order. Only cells that show something are kept."""

    name: str | None
    rows: dict[int, Row] = field(default_factory=dict)
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    merged: list[Area] = field(default_factory=list)
    conditionally_formatted: bool = False
    outline: dict[int, int] = field(default_factory=dict)  # a document's heading levels, by row


@dataclass(slots=True)
class Book:
    sheets: list[Sheet]
    notes: list[str] = field(default_factory=list)


def trim(text: str) -> str:
    text = text.strip()
    if text and (text[0] in _INVISIBLE or text[-1] in _INVISIBLE):
        start, end = (_PADDING.match(side) for side in (text, text[::-1]))
        assert start and end
        return text[start.end() : len(text) - end.end()]
    return text


def plain_cell(text: str, font: Font = PLAIN) -> Cell:
    text = text.strip() if text.isascii() and "\r" not in text else trim(_normal(text))
    if font == PLAIN or not text:
        return Cell(text)
    spans = (Span(0, len(text), font.bold, font.italic),) if font.bold or font.italic else ()
    return Cell(text, spans, Oddity.STRUCK_OUT if font.struck else None)


def rich_cell(runs: Iterable[Run]) -> Cell:
    pieces: list[str] = []
    spans: list[Span] = []
    end = 0
    oddity = None
    for raw, font in runs:
        piece = _shifted(_normal(raw), font.script)
        # An accent that begins a run belongs to the letter before it.
        join_cells = _normal(pieces[-1][-1] + piece) if pieces else ""
        if join_cells and join_cells[1:] != piece:
            pieces[-1], piece = pieces[-1][:-1] + join_cells[0], join_cells[1:]
        if not piece:
            continue
        pieces.append(piece)
        if font.struck and piece.strip():
            oddity = Oddity.STRUCK_OUT
        start, end = end, end + len(piece)
        if spans and spans[-1][1:] == (start, font.bold, font.italic):
            spans[-1] = spans[-1]._replace(end=end)
        elif font.bold or font.italic:
            spans.append(Span(start, end, font.bold, font.italic))
    return Cell("".join(pieces), tuple(spans), oddity).part(0)._replace(offsets=None)


def join_cells(cells: Iterable[Cell], between: str = " ") -> Cell:
    text = ""
    spans: list[Span] = []
    oddity = None
    for cell in cells:
        text += between if text else ""
        spans += (s._replace(start=s.start + len(text), end=s.end + len(text)) for s in cell.spans)
        text += cell.text
        oddity = oddity or cell.oddity
    return Cell(text, tuple(spans), oddity)


def _normal(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalize("NFC", text)


def _shifted(text: str, script: str) -> str:
    """Raised and lowered digits keep their meaning: 10³ must not become 103."""
    if script in _SHIFTED and not text.strip(_LEVEL + " "):
        return text.translate(str.maketrans(_LEVEL, _SHIFTED[script]))
    return text
