"""Reads running text: numbered questions with their variants, under category headings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from deckforge.model.draft import Entry
from deckforge.model.place import Place
from deckforge.workbook.grid import EMPTY, Cell, Sheet, join_cells
from deckforge.workbook.headings import Role, heading_of
from deckforge.workbook.layouts.labels import label_of, variants_start
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading

_NUMBER = re.compile(r"(?:(?P<word>[^\W\d]+)\s*)?\d{1,6}(?:\t|\s*(?:[):]|\.(?!\d)|[-–]\s))\s*")
_REMARK = re.compile(r"\s*(?::|\s[-–]\s)\s*")
_LONGEST_HEADING = 40


def read_running_text(sheet: Sheet) -> SheetReading:
    reader = _Reader(sheet)
    for line, following in pairwise([*_lines(sheet), PlacedCell(EMPTY, Place())]):
        reader.read(line, following.cell.text)
    reading = SheetReading(
        sheet.name, reader.records, [], has_categories=bool(reader.category.place.row)
    )
    if reader.skipped:
        rows = ", ".join(map(str, reader.skipped[:8])) + " …" * (len(reader.skipped) > 8)
        reading.notes.append(f"Skipped text that belongs to no question, in paragraph {rows}.")
    return reading


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.records: list[QuestionCells] = []
        self.skipped: list[int | None] = []
        self.category = Entry(sheet.name or "", Place(sheet.name))
        self._open: QuestionCells | None = None
        self._levels = sheet.outline
        # Categories are the highest headings of which there are several. One alone may be a title.
        counts = Counter(level for level in sheet.outline.values() if level >= 0)
        self._category_level = min((level for level in counts if counts[level] > 1), default=None)

    def read(self, line: PlacedCell, following: str) -> None:
        text, record = line.cell.text, self._open
        number, is_asked = _number_end(text), _letter(following) == 0 or variants_start(text)
        level = None if is_asked else self._levels.get(line.place.row or 0)
        if level is not None:
            self._open = None
            if level >= 0 and self._category_level in (level, None):
                self._head(line)
        elif record and _letter(text) is not None:
            self._add_variants(record, line)
        elif record and not number and self._continues(record, line):
            pass
        elif is_asked or (number and not _is_numbered_heading(line.cell, following)):
            self._begin(PlacedCell(line.cell.part(number), line.place))
        elif self._category_level is None and _is_heading(line.cell, following):
            self._head(line)
        else:
            self.skipped.append(line.place.row)

    def _head(self, line: PlacedCell) -> None:
        text = line.cell.text[_number_end(line.cell.text) :]
        label, _, name = text.partition(":")
        name = name if name and heading_of(label).role is Role.CATEGORY else text
        self.category, self._open = Entry(name.strip(" :"), line.place), None

    def _continues(self, record: QuestionCells, line: PlacedCell) -> bool:
        """Takes a key, an explanation, or the rest of the question or of its last variant."""
        label, *rest = _REMARK.split(line.cell.text, maxsplit=1)
        role = heading_of(label).role if rest and rest[0] else None
        if role in (Role.CORRECT, Role.ANSWER):
            record.keys.append(_rest_of(line, rest[0]))
        elif role is Role.EXPLANATION:
            record.details[role.value] = _rest_of(line, rest[0])
        elif not _has_variants(record):
            record.text = record.text._replace(cell=join_cells([record.text.cell, line.cell]))
        elif line.cell.text[0].islower() and record.variants[0].place != record.text.place:
            cell, place = record.variants[0]
            record.variants = [PlacedCell(join_cells([cell, line.cell]), place)]
        else:
            return False
        return True

    def _begin(self, line: PlacedCell) -> None:
        # Until variants come on lines of their own, they are looked for in the question.
        self._open = QuestionCells(line, [line], self.category, packed=True)
        self.records.append(self._open)

    @staticmethod
    def _add_variants(record: QuestionCells, line: PlacedCell) -> None:
        cell, place = record.variants[0]
        if place == record.text.place and not variants_start(record.text.cell.text):
            record.variants = [PlacedCell(line.cell, line.place._replace(column=None))]
        elif place == record.text.place:
            record.text = PlacedCell(join_cells([record.text.cell, line.cell], "\n"), place)
            record.variants = [record.text]
        else:
            record.variants = [PlacedCell(join_cells([cell, line.cell], "\n"), place)]


def _is_heading(cell: Cell, following: str) -> bool:
    """Not an instruction, which is a sentence, and not a remark such as `Source: a book`."""
    label, _, rest = cell.text.partition(":")
    is_remark = bool(rest) and heading_of(label).role is not Role.CATEGORY and not cell.is_bold()
    is_name = len(cell.text) <= _LONGEST_HEADING and not cell.text.endswith((".", "!", "?"))
    return is_name and not is_remark and (cell.is_bold() or bool(_number_end(following)))


def _is_numbered_heading(cell: Cell, following: str) -> bool:
    return cell.is_bold() and bool(_number_end(following)) and _is_heading(cell, following)


def _has_variants(record: QuestionCells) -> bool:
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


def _lines(sheet: Sheet) -> Iterator[PlacedCell]:
    for number, row in sheet.rows.items():
        cell: Cell = join_cells(row.values(), "\t")
        breaks = [-1, *(found.start() for found in re.finditer("\n", cell.text)), len(cell.text)]
        for start, end in pairwise(breaks):
            if (line := cell.part(start + 1, end)).text:
                yield PlacedCell(line, Place(sheet.name, number, 1))


def _rest_of(line: PlacedCell, rest: str) -> Entry:
    return line._replace(cell=line.cell.part(len(line.cell.text) - len(rest))).entry()
