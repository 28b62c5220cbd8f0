"""Reads running text: numbered questions with their variants, under category headings."""

import re
from collections.abc import Iterator
from itertools import pairwise

from deckforge.model.draft import Entry
from deckforge.model.place import Place
from deckforge.reading.grid import EMPTY, Cell, Sheet, joined
from deckforge.reading.headings import Role, heading_of
from deckforge.reading.layouts.labels import label_of, variants_start
from deckforge.reading.layouts.records import Page, Record, Spot

_NUMBER = re.compile(r"(?:(?P<word>[^\W\d]+)\s*)?\d{1,6}\s*(?:[):]|\.(?!\d))\s*")
_LONGEST_HEADING = 40


def worksheet_page(sheet: Sheet) -> Page:
    reader = _Reader(sheet)
    for line, following in pairwise([*_lines(sheet), Spot(EMPTY, Place())]):
        reader.read(line, following.cell.text)
    page = Page(sheet.name, reader.records, [], has_categories=bool(reader.category.place.row))
    if reader.skipped:
        rows = ", ".join(map(str, reader.skipped[:8])) + " …" * (len(reader.skipped) > 8)
        page.notes.append(f"Skipped text that belongs to no question, in paragraph {rows}.")
    return page


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.outline = sheet.outline
        self.records: list[Record] = []
        self.skipped: list[int | None] = []
        self.category = Entry(sheet.name or "", Place(sheet.name))
        self._open: Record | None = None

    def read(self, line: Spot, following: str) -> None:
        text, record = line.cell.text, self._open
        number = _number_end(text)
        level = None if number or _letter(following) == 0 else self.outline.get(line.place.row or 0)
        if level is not None:
            self._head(line, is_title=level < 0)
        elif record and _letter(text) is not None:
            self._add_variants(record, line)
        elif record and not number and self._add_remark(record, line):
            pass
        elif record and not number and not _has_variants(record):
            record.text = record.text._replace(cell=joined([record.text.cell, line.cell]))
        elif number or _letter(following) == 0 or variants_start(text):
            self._begin(Spot(line.cell.part(number), line.place))
        elif len(text) <= _LONGEST_HEADING and _number_end(following) and not self._is_styled():
            self._head(line, is_title=False)
        else:
            self.skipped.append(line.place.row)

    def _is_styled(self) -> bool:
        return any(level >= 0 for level in self.outline.values())

    def _head(self, line: Spot, *, is_title: bool) -> None:
        self._open = None
        if not is_title:
            label, _, name = line.cell.text.partition(":")
            name = name if name and heading_of(label).role is Role.CATEGORY else line.cell.text
            self.category = Entry(name.strip(" :"), line.place)

    def _begin(self, line: Spot) -> None:
        # Until variants come on lines of their own, they are looked for in the question.
        self._open = Record(line, [line], self.category, packed=True)
        self.records.append(self._open)

    @staticmethod
    def _add_variants(record: Record, line: Spot) -> None:
        cell, place = record.variants[0]
        if place == record.text.place and not variants_start(record.text.cell.text):
            record.variants = [Spot(line.cell, line.place._replace(column=None))]
        elif place == record.text.place:
            record.text = Spot(joined([record.text.cell, line.cell], "\n"), place)
            record.variants = [record.text]
        else:
            record.variants = [Spot(joined([cell, line.cell], "\n"), place)]

    @staticmethod
    def _add_remark(record: Record, line: Spot) -> bool:
        """`Answer: b`, or `Explanation: …`."""
        label, colon, text = line.cell.text.partition(":")
        role = heading_of(label).role if colon and text.strip() else None
        if role in (Role.CORRECT, Role.ANSWER):
            record.key = Entry(text.strip(), line.place)
        elif role is Role.EXPLANATION:
            record.remarks[role] = text.strip()
        return role in (Role.CORRECT, Role.ANSWER, Role.EXPLANATION)


def _has_variants(record: Record) -> bool:
    return record.variants[0].place != record.text.place or bool(
        variants_start(record.text.cell.text)
    )


def _letter(text: str) -> int | None:
    text = text.removeprefix("**")
    label = label_of(text)
    return label.letter if label and not text.lstrip("([")[0].isdigit() else None


def _number_end(text: str) -> int:
    """The length of `12. ` or `Question 12: ` at the start."""
    found = _NUMBER.match(text)
    if not found or (found["word"] and heading_of(found["word"]).role is not Role.QUESTION):
        return 0
    return found.end()


def _lines(sheet: Sheet) -> Iterator[Spot]:
    for number, row in sheet.rows.items():
        cell: Cell = joined(row.values(), "\t")
        breaks = [-1, *(found.start() for found in re.finditer("\n", cell.text)), len(cell.text)]
        for start, end in pairwise(breaks):
            if (line := cell.part(start + 1, end)).text:
                yield Spot(line, Place(sheet.name, number, 1))
