"""A heap as a table of lettered parts, and trial readings of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deckforge.dealing.heap import collect_questions
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import DeckforgeError, UnreadableFileError
from deckforge.model.place import Place, format_column
from deckforge.workbook.drafting import make_draft
from deckforge.workbook.grid import Book, Row, Sheet
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.heaps import is_headings
from deckforge.workbook.layouts.header import find_header
from deckforge.workbook.layouts.heaps.guessed_columns import guess_columns, is_table
from deckforge.workbook.layouts.heaps.key_spellings import spells_letters
from deckforge.workbook.layouts.heaps.table_sample import TableSample, list_texts
from deckforge.workbook.layouts.named_columns import REARRANGED
from deckforge.workbook.layouts.shapes.rearranging import Rearrangement
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.parts import choose_split, measure_fit, split_sheet
from deckforge.workbook.reading import read_cells, read_lines, take_option, take_split
from deckforge.workbook.refusal import Offer

_TRIED_ROWS = 1500  # of a text; a table's rows are whole questions, so a fifth will do
_SAMPLED_ROWS = 200


class ReadingOptions(NamedTuple):
    columns: str | None = None
    sheet: str | None = None
    encoding: str | None = None


class Parts:
    """A row for each question. `top` is the row of headings, or 0; `split` made it of lines."""

    def __init__(self, sheet: Sheet, split: str | None, top: int | None = None) -> None:
        self.sheet, self.split = sheet, split
        self.is_rearranged = False  # it is the table that was made of a sheet in another shape
        header = None if split else find_header(sheet)
        is_above = header and sum(n < header.row for n in sheet.rows) * 2 < len(sheet.rows)
        header = header if header and is_above and is_headings(sheet, header) else None
        if top is None:
            guessed = take_option(guess_columns(sheet, None).columns, "header")[0]
            top = header.row if header else 0 if split else int(guessed or 0)
        self.top = top
        below = (n for n in sheet.rows if n > top and n not in sheet.shifted_rows)
        self.rows = {n: sheet.rows[n] for n in islice(below, _SAMPLED_ROWS)}
        wide = [row for row in self.rows.values() if len(row) > 1]
        self._sample = TableSample(sheet, top, wide, header and header.blocks[0]) if wide else None

    @property
    def is_table(self) -> bool:
        return self._sample is not None

    @property
    def split_option(self) -> str | None:
        return REARRANGED if self.is_rearranged else self.split

    @property
    def has_questions(self) -> bool:
        return bool(self._sample and self._sample.question)

    @cached_property
    def example(self) -> int:
        """The first row that has all the usual parts, and that asks if most do."""
        widths = Counter(len(row) for row in self.rows.values() if len(row) > 1)
        usual = max(width for width, count in widths.items() if count * 3 >= max(widths.values()))
        whole = [number for number, row in self.rows.items() if len(row) == usual]
        asking = [n for n in whole if any(asks(cell.text) for cell in self.rows[n].values())]
        return (asking if len(asking) > 0.8 * len(whole) else whole)[0]

    def place(self, number: int) -> Place:
        return self.sheet.place(number, 1)._replace(column=None)

    def guess_roles(self) -> tuple[int, list[int]]:
        """The columns that most likely hold the question and its variants."""
        row, sample = self.rows[self.example], self._sample
        assert sample
        question = sample.question or max(row, key=lambda column: len(row[column].text))
        headed = sample.block.variants.values() if sample.block else ()
        if len(variants := [x for x in headed if x in sample.texts and x != question]) > 1:
            return question, variants
        after = [x for x in sample.others if x > question]
        worded = [x for x in after if _is_worded(sample.texts[x])]
        free = [x for x in sample.find_free() if x in (worded if worded[1:] else after)]
        echo = sample.find_echo(free)
        if len(variants := sample.find_run([x for x in free if x != echo])) < 2:
            variants = [x for x in worded if x != echo][: len(MARKERS)]
        return question, variants or after[:1]

    def write_option(self, question: int, named: dict[str, int | str]) -> str:
        """The value of --columns. A number is a column."""
        values = {"question": question} | named | {"header": str(self.top)}
        values |= {"split": split} if (split := self.split_option) else {}
        return ",".join(
            f"{name}={format_column(value) if isinstance(value, int) else value}"
            for name, value in values.items()
        )

    def name_variants(self, question: int, variants: Sequence[int]) -> str:
        return self.write_option(question, dict(zip(MARKERS, variants, strict=False)))

    def list_texts(self, columns: Sequence[int]) -> list[list[str]]:
        return [[row[x].text for x in columns if x in row] for row in self.rows.values()]

    def offer_keys(
        self, question: int, variants: Sequence[int], *, all_parts: bool
    ) -> Iterator[Offer]:
        """Each way in which another part may name a variant. None of them is tried yet."""
        assert self._sample
        sample, named = self._sample, dict[str, int | str](zip(MARKERS, variants, strict=False))
        for column in sample.texts if all_parts else sample.others:
            texts = sample.texts[column]
            if column == question or column in variants or len(set(texts)) < min(2, len(texts)):
                continue
            where = f"{format_column(column)} ({', '.join(text[:20] for text in texts[:3])}…)"
            keyed = named | {"correct": column}
            is_counter = len(set(texts)) == len(texts) > 4
            has_numbers = not is_counter and sum(map(str.isdecimal, texts)) * 2 > len(texts)
            repeats = sum(_repeats_variant(row, column, variants) for row in sample.rows)
            if repeats * 2 > len(texts) or sum(map(spells_letters, texts)) * 2 > len(texts):
                yield Offer(f"{where} names the right answer", self.write_option(question, keyed))
            for first in ("1", "0") if has_numbers else ():
                condition = f"{where} is the right answer's number, counted from {first}"
                yield Offer(condition, self.write_option(question, keyed | {"from": first}))

    def offer_always_right(self, question: int, right: int, variants: Sequence[int]) -> Offer:
        wrong = {f"wrong{n}": x for n, x in enumerate((x for x in variants if x != right), 1)}
        condition = f"{format_column(right)} is always right, and the other variants are wrong"
        return Offer(condition, self.write_option(question, {"correct": right, **wrong}))


def _is_worded(texts: list[str]) -> bool:
    """Not of keys, points or ids, though some questions have numbers for variants."""
    return sum(len(text) > 1 and not text.isdecimal() for text in texts) * 4 > len(texts)


def _repeats_variant(row: Row, column: int, variants: Sequence[int]) -> bool:
    return column in row and row[column].text.casefold() in map(
        str.casefold, list_texts(row, variants)
    )


class Heap:
    """A file that is read once, to be tried in many ways."""

    def __init__(self, path: Path, options: ReadingOptions) -> None:
        self._name, self._options = path.stem, options
        self._book, self.lines = Book([]), None
        with suppress(UnreadableFileError):
            self.lines = self._choose_sheet(read_lines(path, options.encoding))
            found = read_cells(path, options.encoding)
            if isinstance(found, Book):
                self._book = found
            else:
                self.lines = None  # a quiz program's format, which says what each part is
        parts = self._find_parts() if self.lines else None
        self.parts = parts if parts and parts.is_table else None

    def _choose_sheet(self, book: Book) -> Sheet | None:
        named = [sheet for sheet in book.sheets if sheet.name == self._options.sheet]
        shown = (
            sheet for sheet in named or book.sheets if sheet.rows and (named or not sheet.hidden)
        )
        return max(shown, key=lambda sheet: len(sheet.rows), default=None)

    def _find_parts(self) -> Parts | None:
        assert self.lines
        columns = self._options.columns
        header = take_option(columns, "header")[0] or ""
        top = int(header) if header.isdecimal() else None
        if split := take_split(columns)[0]:
            return Parts(split_sheet(self.lines, split), split, top)
        own = self._choose_sheet(self._book)
        is_as_it_stands = take_option(columns, "question")[0] and f"={REARRANGED}" not in str(
            columns
        )
        if own and not is_as_it_stands and (table := Rearrangement([own]).sheets[0]) is not own:
            rearranged = Parts(table, None, top)
            rearranged.is_rearranged = True
            return rearranged
        parts = Parts(own, None, top) if own and is_table(own) else None
        if parts and parts.is_table and (parts.top or parts.sheet.name or parts.sheet.origins):
            return parts
        split, fit = choose_split(self.lines) or (None, 0)
        if not split:
            return parts
        finer = Parts(split_sheet(self.lines, split), split)
        if parts and parts.is_table and finer.is_table:
            is_finer = len(finer.rows[finer.example]) > len(parts.rows[parts.example])
            if measure_fit(parts.sheet) >= fit * (1.2 if is_finer and "+" in split else 0.7):
                return parts
        return finer

    def try_reading(self, columns: str | None, *, is_only: bool = True) -> list[DraftQuestion]:
        """The first questions, as a deal would get them. Raises its refusal."""
        book, most = self._book, _TRIED_ROWS
        split, columns = take_split(columns)
        if self.parts and split:
            book = Book([self.parts.sheet])
        if self.parts and book.sheets and any(s is self.parts.sheet for s in book.sheets):
            most //= 5
        start = Book([replace(s, rows=dict(islice(s.rows.items(), most))) for s in book.sheets])
        bank = make_draft(
            start.copy(), self._name, columns, self._options.sheet, is_bank=True, is_only=is_only
        )
        return collect_questions(bank, "")

    def read_leniently(self, columns: str | None) -> list[DraftQuestion]:
        """Also questions without keys; none if it is refused even so."""
        try:
            return self.try_reading(columns, is_only=False)
        except DeckforgeError:
            return []
