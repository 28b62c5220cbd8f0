"""Reads the rows under a sheet's headings: a row per question, or a row per card."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import Place, format_column
from deckforge.model.question import DETAILS
from deckforge.model.text import fold, format_ranges, quote
from deckforge.workbook.grid import EMPTY, Row, Sheet, new_tuple
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import Header, list_sections
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.layouts.question_cells import (
    PlacedCell,
    QuestionCells,
    SheetReading,
    has_question_mark,
)
from deckforge.workbook.layouts.stacked_rows import join_stacked_rows
from deckforge.workbook.layouts.tick_columns import find_ticked, read_signs
from deckforge.workbook.layouts.used_columns import adjust_to_rows
from deckforge.workbook.refusal import MAX_QUESTIONS, explain_question_limit
from deckforge.workbook.settings_sheet import LEFT_OVER

_CARRIED = _CARD, _NUMBER, _CATEGORY = (Role.CARD, Role.NUMBER, Role.CATEGORY)
_INSTRUCTION = re.compile(r"\((?:required|optional)", re.IGNORECASE)  # Quizizz's second row


def read_table(sheet: Sheet, first: Header, *, is_alone: bool) -> SheetReading:
    """Only on a sheet that `is_alone` can captions name categories: else its name does."""
    _fill_merged(sheet, first)
    parts = [
        (
            header,
            [adjust_to_rows(block, sheet, header, numbers) for block in header.blocks],
            numbers,
        )
        for header, numbers in list_sections(sheet, first)
    ]
    asked = (b.question in sheet.rows[n] for _, blocks, rows in parts for b in blocks for n in rows)
    most = sum(len(blocks) * len(rows) for _, blocks, rows in parts)
    if most > MAX_QUESTIONS and sum(asked) > MAX_QUESTIONS:
        raise explain_question_limit()
    titles = {block.title[0] for _, blocks, _ in parts for block in blocks if block.title}
    captions = Captions(sheet, first, [n for *_, numbers in parts for n in numbers], is_alone)
    walk = _RowReader(sheet, captions, titled=len(titles) > 1)
    for header, blocks, numbers in parts:
        walk.begin(header.row, blocks, numbers)
        for number in numbers:
            walk.read(number)
    for record, chosen in zip(walk.ticks, find_ticked([*walk.ticks.values()]), strict=True):
        record.marks += [Mark(chosen)] if chosen else []
    understood = _describe_columns(first, parts[0][1])
    reading = SheetReading(
        sheet.name, walk.records, understood, first.language, walk.has_categories
    )
    reading.headings = {x: cell.text for x, cell in sheet.rows.get(first.row, {}).items()}
    reading.marked_by += ["a tick beside it"] * first.blocks[0].has_ticks
    reading.notes += _list_assumptions(sheet, first, parts[0][1])
    if not sheet.origins:
        join_stacked_rows(reading, sheet, first)
        _drop_footer(reading)
    return reading


class _Columns(NamedTuple):
    """What a block takes from each row, worked out once for all the rows."""

    texts: list[int]  # the question, then the variants
    keys: list[tuple[int, bool]]  # with whether an empty one is kept, as a gap to report
    labels: list[tuple[Role, int]]
    details: list[tuple[Role, int]]
    title: Entry | None  # the category, if the block's heading names it
    is_packed: bool
    is_correct_first: bool
    letters: tuple[int, ...]
    ticks: list[int]


class _RowReader:
    """Goes down the rows, and carries cards and categories into the blank cells below them."""

    def __init__(self, sheet: Sheet, captions: "Captions", *, titled: bool) -> None:
        self.sheet, self._captions, self._titled = sheet, captions, titled
        self.records: list[QuestionCells] = []
        self.ticks: dict[QuestionCells, list[str]] = {}
        self.has_categories = False
        self._carried: dict[int, Entry] = {}  # by column
        self._header_row = 0
        self._own_headings: dict[int, str] = {}
        self._blocks: list[_Columns] = []
        self._category_column: int | None = None
        self._sheet_name = Entry(sheet.name or "", Place(sheet.name))

    def begin(self, header_row: int, blocks: list[Block], numbers: list[int]) -> None:
        """Takes a row of headings. Columns that no block uses are the author's own."""
        sheet, self._header_row = self.sheet, header_row
        used = {column for block in blocks for column in _list_columns(block)}
        used |= {1} if fold(sheet.name or "") == fold(LEFT_OVER) else set()  # our reason
        self._own_headings = {}
        for column in sorted(set().union(*[sheet.rows[n] for n in numbers]) - used):
            heading = sheet.rows.get(header_row, {}).get(column, EMPTY).text
            if not heading or heading in self._own_headings.values():
                heading = f"{heading or 'Column'} {format_column(column)}"
            self._own_headings[column] = heading
        self._blocks = list(map(self._plan, blocks))
        self._category_column = blocks[0].others.get(Role.CATEGORY)

    def _plan(self, block: Block) -> _Columns:
        correct = block.keys[:1] if block.wrong else []
        kept = correct if block.answer_columns else block.keys
        title = None
        if self._titled and block.title and Role.CATEGORY not in block.others:
            title = Entry(block.title[0], Place(self.sheet.name, self._header_row, block.title[1]))
        return _Columns(
            [block.question, *(correct + block.answer_columns or [block.question])],
            [(column, column in kept) for column in block.keys],
            [(role, column) for role, column in block.others.items() if role in _CARRIED],
            [(role, column) for role, column in block.others.items() if role in DETAILS],
            title,
            not block.variants and not block.wrong,
            bool(correct),
            tuple(block.variants),
            [block.ticks[x] for x in block.variants.values() if x in block.ticks],
        )

    def read(self, number: int) -> None:
        row = self.sheet.rows[number]
        if self._captions.take(number) or (number == self._header_row + 1 and _is_instruction(row)):
            return
        records = []
        for block in self._blocks:
            records.append(self._read_record(number, row, block))
        if self._category_column in row or not all(record.is_blank for record in records):
            self.records += records

    def _read_record(self, number: int, row: Row, block: _Columns) -> QuestionCells:
        texts, keys, carried, details, title, is_packed, is_correct_first, letters, ticks = block
        place = self.sheet.place
        labels = self._captions.current.copy()
        for role, column in carried:
            cell = row.get(column, EMPTY)
            if cell is not EMPTY or column not in self._carried:
                entry = cell.text, place(number, column), cell.oddity, None
                self._carried[column] = new_tuple(Entry, entry)
            labels[role] = self._carried[column]
        if title:
            labels[_CATEGORY] = title
        if category := labels.get(_CATEGORY):
            self.has_categories = True
        variants = []
        for column in texts:
            variants.append(new_tuple(PlacedCell, (row.get(column, EMPTY), place(number, column))))
        record = QuestionCells(
            variants.pop(0),
            variants,
            category or self._sheet_name,
            labels.get(_CARD),
            labels.get(_NUMBER),
            [],
            is_packed,
            is_correct_first,
            letters,
        )
        record.hidden = number in self.sheet.hidden_rows
        if keys or details or ticks or self._own_headings:
            self._read_other_columns(record, number, row, block)
        return record

    def _read_other_columns(
        self, record: QuestionCells, number: int, row: Row, block: _Columns
    ) -> None:
        for column, is_kept in block.keys:
            if is_kept or column in row:
                record.keys.append(self._read_entry(number, column))
        for role, column in block.details:
            cell = row.get(column, EMPTY)
            if cell.text or (role is Role.PICTURE and cell.oddity):  # as =IMAGE(…) is
                record.details[role.value] = self._read_entry(number, column)
        for column, heading in self._own_headings.items():
            if column in row:
                record.own_columns[heading] = self._read_entry(number, column)
        if block.ticks:
            self.ticks[record] = read_signs([row.get(x, EMPTY) for x in block.ticks])

    def _read_entry(self, number: int, column: int) -> Entry:
        cell = self.sheet.rows[number].get(column, EMPTY)
        return PlacedCell(cell, self.sheet.place(number, column)).entry()


def _list_columns(block: Block) -> list[int]:
    """A column of numbers or ids is left to the author, even where it counts the cards."""
    named = [x for role, x in block.others.items() if role not in (Role.NUMBER, Role.QUESTION)]
    ticks = [block.ticks[x] for x in block.variants.values() if x in block.ticks]
    return [block.question, *block.answer_columns, *block.keys, *named, *ticks]


def _drop_footer(reading: SheetReading) -> None:
    """Rows below the last question that ask nothing and offer nothing, such as a total."""

    def is_footer(record: QuestionCells) -> bool:
        text, place = record.text.cell.text, record.text.place
        has_variants = any(v.cell.text for v in record.variants if v.place != place)
        is_open = record.variants[0].place == place or len(text) > _LONGEST / 2
        has_variants |= is_open and any(key.text for key in record.keys)
        is_filed = record.category.place.row == place.row and not text.isdecimal()
        return bool(text) and not (
            has_variants or is_filed or has_question_mark(text) or find_variants_start(text)
        )

    while len(reading.records) > 1 and is_footer(reading.records[-1]):
        cell, place = reading.records.pop().text
        reading.notes.append(f"Skipped {quote(cell.text)} in {place}: it looks like a footer.")


def _is_instruction(row: Row) -> bool:
    return sum(bool(_INSTRUCTION.search(cell.text)) for cell in row.values()) > 1


def _fill_merged(sheet: Sheet, header: Header) -> None:
    """A cell merged downwards shows in each of its rows. Only rows that exist are visited."""
    columns = {x for b in header.blocks for x in (*b.answer_columns, *b.keys)}
    columns |= {x for b in header.blocks for role, x in b.others.items() if role in DETAILS}
    tall = {
        (area.top, area.left): area.bottom
        for area in sheet.merged
        if area.bottom > area.top
        and area.left in columns
        and (area.top > header.row or area.top in header.above)
    }
    for column in {left for _top, left in tall}:
        cell, bottom = EMPTY, 0
        for number, row in sheet.rows.items():
            if (number, column) in tall and column in row:
                cell, bottom = row[column], tall[number, column]
            elif number <= bottom:
                row.setdefault(column, cell)


def _describe_columns(header: Header, blocks: list[Block]) -> list[str]:
    block = blocks[0]
    roles = block.others | {Role.QUESTION: block.question}
    parts = [f"headings in row {header.row}" if header.row else "no headings"]
    if len(blocks) > 1:
        questions = ", ".join(format_column(each.question) for each in blocks)
        is_row_a_card = block.others.get(Role.CARD) == blocks[1].others.get(Role.CARD)
        shape = "a row per card" if is_row_a_card else "tables side by side"
        return [*parts, f"{shape}, questions in {questions}"]
    named = [(column, f"{role.value} {format_column(column)}") for role, column in roles.items()]
    named += [(column, f"correct {format_column(column)}") for column in block.keys]
    if columns := block.answer_columns:
        kind = "wrong" if block.wrong else "variants"
        named.append((columns[0], f"{kind} {' '.join(map(format_column, columns))}"))
    return [*parts, ", ".join(text for _column, text in sorted(named))]


def _list_assumptions(sheet: Sheet, header: Header, blocks: list[Block]) -> Iterator[str]:
    where = f" of the sheet {quote(sheet.name)}" if sheet.name else ""
    if above := header.above:
        rows = f"row{'s' * (len(above) > 1)} {format_ranges(above)}"
        yield f"Also read {rows}{where}: questions stand above the headings, as after sorting."
    read = {x for block in blocks for x in (block.question, *block.answer_columns)}
    used = {x for block in blocks for x in _list_columns(block)}
    for column in sorted(filter(sheet.hides, read | sheet.rows.get(header.row, {}).keys())):
        if column in read or column not in used:
            verb = "Read" if column in read else "Skipped"
            yield f"{verb} the hidden column {format_column(column)}{where}."


_LONGEST = 40


class Captions:
    """A short text alone in its row, such as `Card 3` or `Art`, heads the rows below it."""

    def __init__(self, sheet: Sheet, first: Header, numbers: list[int], is_alone: bool) -> None:
        """A caption only says what no column does."""
        roles = {Role.CARD, Role.CATEGORY} if is_alone else {Role.CARD}
        roles -= first.blocks[0].others.keys()
        block = first.blocks[0]
        # Where one column holds the answers, a text alone in it is a variant below its question.
        answers = set() if block.variants or block.wrong else {block.packed, *block.keys}
        alone = (n for n in numbers if len(sheet.rows[n]) == 1 and not answers & {*sheet.rows[n]})
        found = {n: _find_caption(sheet, n) for n in alone}
        self._by_row = {n: each for n, each in found.items() if each and each[0] in roles}
        self.current: dict[Role, Entry] = {}
        # Above the first headings stands either the first caption or the sheet's title.
        opening = _find_caption(sheet, max((n for n in sheet.rows if n < first.row), default=0))
        if opening and opening[0] in [role for role, _entry in self._by_row.values()]:
            self.current[opening[0]] = opening[1]

    def take(self, number: int) -> bool:
        if caption := self._by_row.get(number):
            self.current[caption[0]] = caption[1]
        return bool(caption)


def _find_caption(sheet: Sheet, number: int) -> tuple[Role, Entry] | None:
    row = sheet.rows.get(number, {})
    if len(row) != 1 or not any(len(sheet.rows.get(number + step, ())) > 1 for step in (1, 2)):
        return None
    ((column, cell),) = row.items()
    text = cell.text
    if (
        len(text) > _LONGEST
        or has_question_mark(text)
        or text[:1] == "("
        or not any(map(str.isalpha, text))
    ):
        return None
    is_card = read_heading(re.sub(r"\d+", "", text)).role is Role.CARD
    entry = Entry(text.rstrip(":"), Place(sheet.name, number, column))
    return Role.CARD if is_card else Role.CATEGORY, entry
