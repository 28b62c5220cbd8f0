"""What every format is read into: sparse sheets of cells, with their bold and italic."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple, TypeVar
from unicodedata import combining, normalize

from deckforge.model.draft import Oddity
from deckforge.model.picture import PictureFile
from deckforge.model.place import Place
from deckforge.model.raised_text import Script, shift_text
from deckforge.model.text import Span

_PADDING = re.compile(r"[\s\u200b\u2060\ufeff]*")
_INVISIBLE = "\u200b\u2060\ufeff"
OBJECT = "\ufffc"  # stands for what a document embeds, such as an old kind of equation
_LONGEST_ITEM = 8  # characters of a line that may be one of a list
_UNSPACED = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff5e]{2}")
_MOST_MERGED_ROWS = 500_000
_STOPS = " \n\xa0.,;|/"
# The Symbol font draws these in the places of those.
_SYMBOLS = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    "\"$'*-@\\^~¡¢£¤¥§¨©ª«¬\xad®¯²³´µ¶·¸¹º»¼¾ÀÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàâãäåò",
    "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ"
    "∀∃∋*−≅∴⊥~ϒ′≤⁄∞♣♦♥♠↔←↑→↓″≥×∝∂•÷≠≡≈…—ℵ⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊®©™∑∫",
)
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}  # how Word stores a symbol

# For the NamedTuples made of every cell: it takes half the time of their own constructors.
new_tuple = tuple.__new__


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    script: Script | None = None
    struck: bool = False
    symbol: bool = False  # the font of that name, in which a p is a π
    tints: tuple[str, ...] = ()


PLAIN = Font()
SCRIPTS: dict[str, Script] = {"superscript": "super", "subscript": "sub"}  # in Excel and Word
Run = tuple[str, Font]


class Number(NamedTuple):
    """A stored value and its number format. A date counts days, as in Excel."""

    value: float
    pattern: str
    from_1904: bool = False


class Tint(NamedTuple):
    """Colour, highlighting or underlining on `text[start:end]`. It may mark, but never prints."""

    start: int
    end: int
    name: str  # its kind, and any shade: `colour FF0000`


class Cell(NamedTuple):
    """The text is NFC and trimmed. Spans are in order, and neither overlap nor are blank."""

    text: str
    spans: tuple[Span, ...] = ()
    oddity: Oddity | None = None
    number: Number | None = None  # only where the look depends on the author's region
    # For a part of a cell: where each character, and then its end, stands in the whole.
    offsets: Sequence[int] | None = None
    tints: tuple[Tint, ...] = ()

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
        offsets = (self.offsets or range(len(self.text) + 1))[start : start + len(text) + 1]
        spans = _share_of(self.spans, start, text) if self.spans else ()
        tints = _share_of(self.tints, start, text) if self.tints else ()
        return Cell(text, spans, self.oddity, None, offsets, tints)

    def is_bold(self) -> bool:
        """Whether any of it is. A comma that was selected with its neighbour does not count."""
        if not self.spans:
            return False
        first = self.spans[0]
        if first.bold and first.end - first.start == len(self.text):
            return True
        bold = "".join([self.text[span.start : span.end] for span in self.spans if span.bold])
        return bold == self.text or bool(bold.strip(_STOPS))


_Stretch = TypeVar("_Stretch", Span, Tint)


def _share_of(stretches: tuple[_Stretch, ...], start: int, text: str) -> tuple[_Stretch, ...]:
    """Those on `text`, which begins at `start`, counted from there."""
    moved = (
        each._replace(start=max(each.start - start, 0), end=min(each.end - start, len(text)))
        for each in stretches
        if each.end > start
    )
    return tuple(each for each in moved if text[each.start : each.end].strip())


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
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    conditionally_formatted: bool = False
    outline: dict[int, int] = field(default_factory=dict)  # a document's heading levels, by row
    indented_rows: set[int] = field(default_factory=set)  # of plain text
    shifted_rows: set[int] = field(default_factory=set)  # with more values than there are columns
    is_document: bool = False  # Word's, whose rows are paragraphs
    # Where a table was made of lines or items: their places, by cell, or by row under column 0.
    origins: dict[tuple[int, int], Place] = field(default_factory=dict)
    pictures: list[PictureFile] = field(default_factory=list)

    def place(self, row: int, column: int) -> Place:
        if not self.origins:
            return new_tuple(Place, (self.name, row, column, ""))
        whole = self.origins.get((row, 0), Place(self.name, row))
        return self.origins.get((row, column)) or whole._replace(column=column)

    def hides(self, column: int) -> bool:
        return any(column in columns for columns in self.hidden_columns)

    def drop_covered_cells(self) -> None:
        """Merging can leave values behind the first cell, where their author cannot see them."""
        numbers = list(self.rows) if self.merged else []
        covered = (
            (number, area)
            for area in self.merged
            for number in numbers[
                bisect_left(numbers, area.top) : bisect_right(numbers, area.bottom)
            ]
        )
        # The limit is met only by areas that overlap, which no spreadsheet writes.
        for number, (top, left, _bottom, right) in islice(covered, _MOST_MERGED_ROWS):
            row = self.rows[number]
            for column in range(left, right + 1) if right - left < len(row) else list(row):
                if left <= column <= right and (number, column) != (top, left):
                    row.pop(column, None)
        if numbers:
            self.rows = {number: row for number, row in self.rows.items() if row}


@dataclass(slots=True)
class Book:
    sheets: list[Sheet]
    notes: list[str] = field(default_factory=list)

    def copy(self) -> "Book":
        """One whose rows may be changed, as making a Draft of them does."""
        sheets = [
            replace(sheet, rows={number: row.copy() for number, row in sheet.rows.items()})
            for sheet in self.sheets
        ]
        return Book(sheets, self.notes.copy())


def trim(text: str) -> str:
    text = text.strip()
    if text and (text[0] in _INVISIBLE or text[-1] in _INVISIBLE):
        start, end = (_PADDING.match(side) for side in (text, text[::-1]))
        assert start and end
        return text[start.end() : len(text) - end.end()]
    return text


def make_plain_cell(text: str, font: Font = PLAIN) -> Cell:
    text = text.strip() if text.isascii() and "\r" not in text else trim(_normalize(text))
    if font == PLAIN or not text:
        return new_tuple(Cell, (text, (), None, None, None, ()))
    if font.script or font.symbol or font.tints:
        return make_rich_cell([(text, font)])
    spans = _span_all(len(text), font.bold, font.italic)
    return new_tuple(
        Cell, (text, spans, Oddity.STRUCK_OUT if font.struck else None, None, None, ())
    )


@lru_cache(maxsize=1024)
def _span_all(length: int, bold: bool, italic: bool) -> tuple[Span, ...]:
    return (Span(0, length, bold, italic),) if bold or italic else ()


def make_rich_cell(runs: Iterable[Run]) -> Cell:
    pieces: list[str] = []
    spans: list[Span] = []
    tints: list[Tint] = []
    end = 0
    oddity = None
    for piece, font in _apply_fonts(runs):
        # An accent that begins a run belongs to the letter before it.
        joined = _normalize(pieces[-1][-1] + piece) if pieces else ""
        if joined and joined[1:] != piece:
            pieces[-1], piece = pieces[-1][:-1] + joined[0], joined[1:]
        if not piece:
            continue
        pieces.append(piece)
        if font.struck and piece.strip():
            oddity = Oddity.STRUCK_OUT
        start, end = end, end + len(piece)
        tints += [Tint(start, end, name) for name in font.tints]
        if spans and spans[-1][1:] == (start, font.bold, font.italic):
            spans[-1] = spans[-1]._replace(end=end)
        elif font.bold or font.italic:
            spans.append(Span(start, end, font.bold, font.italic))
    cell = Cell("".join(pieces), tuple(spans), oddity, tints=tuple(tints))
    return cell.part(0)._replace(offsets=None)


def join_cells(cells: Iterable[Cell], between: str = " ") -> Cell:
    text = ""
    spans: list[Span] = []
    tints: list[Tint] = []
    oddity, is_wrapped = None, False
    for cell in cells:
        # Chinese and Japanese break their lines anywhere, and have no spaces.
        is_unspaced = (
            is_wrapped and between == " " and _UNSPACED.fullmatch(text[-1:] + cell.text[:1])
        )
        text += between if text and not is_unspaced else ""
        is_wrapped = len(cell.text) > _LONGEST_ITEM
        spans += (s._replace(start=s.start + len(text), end=s.end + len(text)) for s in cell.spans)
        tints += (t._replace(start=t.start + len(text), end=t.end + len(text)) for t in cell.tints)
        text += cell.text
        oddity = oddity or cell.oddity
    return Cell(text, tuple(spans), oddity, tints=tuple(tints))


def cut_out(cell: Cell, cuts: Sequence[tuple[int, int]]) -> Cell:
    """The cell without these stretches of its text, which are in order."""

    def move(index: int) -> int:
        return index - sum(min(end, index) - start for start, end in cuts if start < index)

    edges = [0, *(edge for cut in cuts for edge in cut), len(cell.text)]
    text = "".join(cell.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    spans = tuple(s._replace(start=move(s.start), end=move(s.end)) for s in cell.spans)
    tints = tuple(t._replace(start=move(t.start), end=move(t.end)) for t in cell.tints)
    return Cell(text, spans, cell.oddity, tints=tints).part(0)._replace(offsets=None)


def _normalize(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalize("NFC", text)


def is_symbol_font(name: str) -> bool:
    return name.strip("'\" ").lower() in ("symbol", "symbol mt", "symbolmt")


def _apply_fonts(runs: Iterable[Run]) -> list[Run]:
    """The runs with what their fonts mean put into their text: 10³ must not become 103."""
    shown = [
        (_normalize(text.translate(_PRIVATE).translate(_SYMBOLS) if font.symbol else text), font)
        for text, font in runs
        if text
    ]
    if not any(font.script for _text, font in shown):
        return shown
    joined: list[Run] = []
    for script, same in groupby(shown, lambda run: run[1].script):
        stretch = list(same)  # a program may save one exponent as several runs
        joined += [("".join(text for text, _ in stretch), stretch[0][1])] if script else stretch
    for index, (text, font) in enumerate(joined):
        if font.script and not all(map(combining, text)):  # a stray accent
            before = joined[index - 1][0] if index else ""
            after = "".join(text for text, _ in joined[index + 1 : index + 3])
            joined[index] = shift_text(text, font.script, before, after), font
    return joined
