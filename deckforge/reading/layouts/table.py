"""Reads the rows under a sheet's headings: a row per question, or a row per card."""

import re

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import Place, column_letters
from deckforge.model.text import quoted
from deckforge.reading.grid import EMPTY, Row, Sheet
from deckforge.reading.headings import Role
from deckforge.reading.layouts.captions import Captions
from deckforge.reading.layouts.columns import Block
from deckforge.reading.layouts.header import Header, sections
from deckforge.reading.layouts.labels import variants_start
from deckforge.reading.layouts.records import Page, Record, Spot
from deckforge.reading.layouts.used_columns import as_used
from deckforge.reading.refusal import MAX_QUESTIONS, too_many_questions

_CARRIED = (Role.CARD, Role.NUMBER, Role.CATEGORY)
_REMARKS = (Role.EXPLANATION, Role.DIFFICULTY, Role.IGNORE)
_INSTRUCTION = re.compile(r"\((?:required|optional)", re.IGNORECASE)  # Quizizz's second row
_UNTICKED = {"", "0", "-", "false", "no", "n", "ne", "nepravda", "não", "nē", "nu", "hayır"}


def table_page(sheet: Sheet, first: Header, *, is_alone: bool) -> Page:
    """Only on a sheet that `is_alone` can captions name categories: else its name does."""
    _fill_merged(sheet, first)
    parts = [
        (header, [as_used(block, sheet, header, numbers) for block in header.blocks], numbers)
        for header, numbers in sections(sheet, first)
    ]
    asked = (b.question in sheet.rows[n] for _, blocks, rows in parts for b in blocks for n in rows)
    if sum(asked) > MAX_QUESTIONS:
        raise too_many_questions()
    titles = {block.title[0] for _, blocks, _ in parts for block in blocks if block.title}
    captions = Captions(sheet, first, [n for *_, numbers in parts for n in numbers], is_alone)
    walk = _Walk(sheet, captions, titled=len(titles) > 1)
    for header, blocks, numbers in parts:
        for number in numbers:
            walk.read(number, header.row, blocks)
    understood = _understood(first, parts[0][1])
    page = Page(sheet.name, walk.records, understood, first.language, walk.has_categories)
    page.marked_by += ["a tick beside it"] * first.blocks[0].has_ticks
    _drop_footer(page)
    return page


class _Walk:
    """Goes down the rows, and carries cards and categories into the blank cells below them."""

    def __init__(self, sheet: Sheet, captions: Captions, *, titled: bool) -> None:
        self.sheet, self._captions, self._titled = sheet, captions, titled
        self.records: list[Record] = []
        self.has_categories = False
        self._carried: dict[int, Entry] = {}  # by column
        self._header_row = 0

    def read(self, number: int, header_row: int, blocks: list[Block]) -> None:
        row, self._header_row = self.sheet.rows[number], header_row
        if self._captions.take(number) or (number == header_row + 1 and _is_instruction(row)):
            return
        records = [self._record(number, row, block) for block in blocks]
        named = blocks[0].others.get(Role.CATEGORY) in row
        if named or not all(record.is_blank for record in records):
            self.records += records

    def _record(self, number: int, row: Row, block: Block) -> Record:
        name, others = self.sheet.name, block.others

        def spot(column: int) -> Spot:
            return Spot(row.get(column, EMPTY), Place(name, number, column))

        labels, remarks = self._captions.current.copy(), {}
        for role, column in others.items():
            cell = row.get(column, EMPTY)
            if role in _REMARKS:
                remarks[role] = cell.text
            elif role in _CARRIED:
                if cell is not EMPTY or column not in self._carried:
                    self._carried[column] = Entry(
                        cell.text, Place(name, number, column), cell.oddity
                    )
                labels[role] = self._carried[column]
        if self._titled and block.title and Role.CATEGORY not in others:
            labels[Role.CATEGORY] = Entry(
                block.title[0], Place(name, self._header_row, block.title[1])
            )
        self.has_categories |= Role.CATEGORY in labels

        correct = block.keys[:1] if block.wrong else []
        columns = correct + block.answer_columns or [block.question]
        record = Record(
            spot(block.question),
            [spot(column) for column in columns],
            labels.get(Role.CATEGORY) or Entry(name or "", Place(name)),
            labels.get(Role.CARD),
            labels.get(Role.NUMBER),
            [spot(column).entry() for column in block.keys if column in row or column in correct],
            packed=not block.variants and not block.wrong,
            correct_first=bool(correct),
            letters=tuple(block.variants),
            remarks=remarks,
            hidden=number in self.sheet.hidden_rows,
        )
        if block.has_ticks:
            ticks = [row.get(column + 1, EMPTY).text.lower() for column in columns]
            if chosen := tuple(index for index, tick in enumerate(ticks) if tick not in _UNTICKED):
                record.marks.append(Mark(chosen))
        return record


def _drop_footer(page: Page) -> None:
    """Rows below the last question that ask nothing and offer nothing, such as a total."""

    def is_footer(record: Record) -> bool:
        text, place = record.text.cell.text, record.text.place
        has_variants = any(v.cell.text for v in record.variants if v.place != place)
        is_filed = record.category.place.row == place.row and not text.isdecimal()
        return bool(text) and not (has_variants or is_filed or "?" in text or variants_start(text))

    while len(page.records) > 1 and is_footer(page.records[-1]):
        cell, place = page.records.pop().text
        page.notes.append(f"Skipped {quoted(cell.text)} in {place}: it looks like a footer.")


def _is_instruction(row: Row) -> bool:
    return sum(bool(_INSTRUCTION.search(cell.text)) for cell in row.values()) > 1


def _fill_merged(sheet: Sheet, header: Header) -> None:
    """A cell merged downwards shows in each of its rows. Only rows that exist are visited."""
    columns = {x for b in header.blocks for x in (*b.answer_columns, *b.keys)}
    tall = {
        (area.top, area.left): area.bottom
        for area in sheet.merged
        if area.bottom > area.top > header.row and area.left in columns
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
        return [*parts, f"a row per card, questions in {questions}"]
    named = [(column, f"{role.value} {column_letters(column)}") for role, column in roles.items()]
    named += [(column, f"correct {column_letters(column)}") for column in block.keys]
    if columns := block.answer_columns:
        kind = "wrong" if block.wrong else "variants"
        named.append((columns[0], f"{kind} {' '.join(map(column_letters, columns))}"))
    return [*parts, ", ".join(text for _column, text in sorted(named))]
