"""Reads the rows under a sheet's headings: a row per question, or a row per card."""

import re
from collections.abc import Iterator

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import Place, column_letters
from deckforge.model.question import DETAILS
from deckforge.model.text import fold, format_ranges, quoted
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import Role, heading_of
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import Header, sections
from deckforge.workbook.layouts.labels import variants_start
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.stacked_rows import join_stacked_rows
from deckforge.workbook.layouts.tick_columns import find_ticked, signs_of
from deckforge.workbook.layouts.used_columns import adjust_to_rows
from deckforge.workbook.refusal import MAX_QUESTIONS, too_many_questions
from deckforge.workbook.settings_sheet import LEFT_OVER

_CARRIED = (Role.CARD, Role.NUMBER, Role.CATEGORY)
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
        for header, numbers in sections(sheet, first)
    ]
    asked = (b.question in sheet.rows[n] for _, blocks, rows in parts for b in blocks for n in rows)
    if sum(asked) > MAX_QUESTIONS:
        raise too_many_questions()
    titles = {block.title[0] for _, blocks, _ in parts for block in blocks if block.title}
    captions = Captions(sheet, first, [n for *_, numbers in parts for n in numbers], is_alone)
    walk = _RowReader(sheet, captions, titled=len(titles) > 1)
    for header, blocks, numbers in parts:
        walk.begin(header.row, blocks, numbers)
        for number in numbers:
            walk.read(number, blocks)
    for record, chosen in zip(walk.ticks, find_ticked([*walk.ticks.values()]), strict=True):
        record.marks += [Mark(chosen)] if chosen else []
    understood = _understood(first, parts[0][1])
    reading = SheetReading(
        sheet.name, walk.records, understood, first.language, walk.has_categories
    )
    reading.marked_by += ["a tick beside it"] * first.blocks[0].has_ticks
    reading.notes += _assumptions(sheet, first, parts[0][1])
    if not sheet.origins:
        join_stacked_rows(reading, sheet, first)
        _drop_footer(reading)
    return reading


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

    def begin(self, header_row: int, blocks: list[Block], numbers: list[int]) -> None:
        """Takes a row of headings. Columns that no block uses are the author's own."""
        sheet, self._header_row = self.sheet, header_row
        used = {column for block in blocks for column in _columns_of(block)}
        used |= {1} if fold(sheet.name or "") == fold(LEFT_OVER) else set()  # our reason
        self._own_headings = {}
        for column in sorted({column for n in numbers for column in sheet.rows[n]} - used):
            heading = sheet.rows.get(header_row, {}).get(column, EMPTY).text
            if not heading or heading in self._own_headings.values():
                heading = f"{heading or 'Column'} {column_letters(column)}"
            self._own_headings[column] = heading

    def read(self, number: int, blocks: list[Block]) -> None:
        row, header_row = self.sheet.rows[number], self._header_row
        if self._captions.take(number) or (number == header_row + 1 and _is_instruction(row)):
            return
        records = [self._record(number, row, block) for block in blocks]
        named = blocks[0].others.get(Role.CATEGORY) in row
        if named or not all(record.is_blank for record in records):
            self.records += records

    def _record(self, number: int, row: Row, block: Block) -> QuestionCells:
        name, others = self.sheet.name, block.others

        def placed(column: int) -> PlacedCell:
            return PlacedCell(row.get(column, EMPTY), self.sheet.place(number, column))

        labels = self._captions.current.copy()
        details: dict[str, Entry] = {}
        for role, column in others.items():
            cell = row.get(column, EMPTY)
            if role in DETAILS:
                is_filled = cell.text or (role is Role.PICTURE and cell.oddity)  # as =IMAGE(…) is
                details |= {role.value: placed(column).entry()} if is_filled else {}
            elif role in _CARRIED:
                if cell is not EMPTY or column not in self._carried:
                    self._carried[column] = Entry(
                        cell.text, self.sheet.place(number, column), cell.oddity
                    )
                labels[role] = self._carried[column]
        if self._titled and block.title and Role.CATEGORY not in others:
            labels[Role.CATEGORY] = Entry(
                block.title[0], Place(name, self._header_row, block.title[1])
            )
        self.has_categories |= Role.CATEGORY in labels

        correct = block.keys[:1] if block.wrong else []
        kept = correct if block.answer_columns else block.keys  # empty, these are gaps to report
        columns = correct + block.answer_columns or [block.question]
        record = QuestionCells(
            placed(block.question),
            [placed(column) for column in columns],
            labels.get(Role.CATEGORY) or Entry(name or "", Place(name)),
            labels.get(Role.CARD),
            labels.get(Role.NUMBER),
            [placed(column).entry() for column in block.keys if column in row or column in kept],
            packed=not block.variants and not block.wrong,
            correct_first=bool(correct),
            letters=tuple(block.variants),
            details=details,
            hidden=number in self.sheet.hidden_rows,
        )
        record.own_columns = {
            h: placed(x).entry() for x, h in self._own_headings.items() if x in row
        }
        if block.has_ticks:
            self.ticks[record] = signs_of(row.get(column + 1, EMPTY) for column in columns)
        return record


def _columns_of(block: Block) -> list[int]:
    """A column of numbers or ids is left to the author, even where it counts the cards."""
    named = [x for role, x in block.others.items() if role not in (Role.NUMBER, Role.QUESTION)]
    ticks = [column + 1 for column in block.variants.values() if block.has_ticks]
    return [block.question, *block.answer_columns, *block.keys, *named, *ticks]


def _drop_footer(reading: SheetReading) -> None:
    """Rows below the last question that ask nothing and offer nothing, such as a total."""

    def is_footer(record: QuestionCells) -> bool:
        text, place = record.text.cell.text, record.text.place
        has_variants = any(v.cell.text for v in record.variants if v.place != place)
        has_variants |= record.variants[0].place == place and any(k.text for k in record.keys)
        is_filed = record.category.place.row == place.row and not text.isdecimal()
        return bool(text) and not (has_variants or is_filed or "?" in text or variants_start(text))

    while len(reading.records) > 1 and is_footer(reading.records[-1]):
        cell, place = reading.records.pop().text
        reading.notes.append(f"Skipped {quoted(cell.text)} in {place}: it looks like a footer.")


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


def _understood(header: Header, blocks: list[Block]) -> list[str]:
    block = blocks[0]
    roles = block.others | {Role.QUESTION: block.question}
    parts = [f"headings in row {header.row}" if header.row else "no headings"]
    if len(blocks) > 1:
        questions = ", ".join(column_letters(each.question) for each in blocks)
        is_row_a_card = block.others.get(Role.CARD) == blocks[1].others.get(Role.CARD)
        shape = "a row per card" if is_row_a_card else "tables side by side"
        return [*parts, f"{shape}, questions in {questions}"]
    named = [(column, f"{role.value} {column_letters(column)}") for role, column in roles.items()]
    named += [(column, f"correct {column_letters(column)}") for column in block.keys]
    if columns := block.answer_columns:
        kind = "wrong" if block.wrong else "variants"
        named.append((columns[0], f"{kind} {' '.join(map(column_letters, columns))}"))
    return [*parts, ", ".join(text for _column, text in sorted(named))]


def _assumptions(sheet: Sheet, header: Header, blocks: list[Block]) -> Iterator[str]:
    where = f" of the sheet {quoted(sheet.name)}" if sheet.name else ""
    if above := header.above:
        rows = f"row{'s' * (len(above) > 1)} {format_ranges(above)}"
        yield f"Also read {rows}{where}: questions stand above the headings, as after sorting."
    read = {x for block in blocks for x in (block.question, *block.answer_columns)}
    used = {x for block in blocks for x in _columns_of(block)}
    for column in sorted(filter(sheet.hides, read | sheet.rows.get(header.row, {}).keys())):
        if column in read or column not in used:
            verb = "Read" if column in read else "Skipped"
            yield f"{verb} the hidden column {column_letters(column)}{where}."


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
        found = {n: _caption(sheet, n) for n in alone}
        self._by_row = {n: each for n, each in found.items() if each and each[0] in roles}
        self.current: dict[Role, Entry] = {}
        # Above the first headings stands either the first caption or the sheet's title.
        opening = _caption(sheet, max((n for n in sheet.rows if n < first.row), default=0))
        if opening and opening[0] in [role for role, _entry in self._by_row.values()]:
            self.current[opening[0]] = opening[1]

    def take(self, number: int) -> bool:
        if caption := self._by_row.get(number):
            self.current[caption[0]] = caption[1]
        return bool(caption)


def _caption(sheet: Sheet, number: int) -> tuple[Role, Entry] | None:
    row = sheet.rows.get(number, {})
    if len(row) != 1 or not any(len(sheet.rows.get(number + step, ())) > 1 for step in (1, 2)):
        return None
    ((column, cell),) = row.items()
    text = cell.text
    if len(text) > _LONGEST or "?" in text or text[:1] == "(" or not any(map(str.isalpha, text)):
        return None
    is_card = heading_of(re.sub(r"\d+", "", text)).role is Role.CARD
    entry = Entry(text.rstrip(":"), Place(sheet.name, number, column))
    return Role.CARD if is_card else Role.CATEGORY, entry
