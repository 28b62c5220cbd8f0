"""Reads the rows under a sheet's headings: a row per question, or a row per card."""

import re

from deckforge.model.draft import Entry
from deckforge.model.place import Place, column_letters
from deckforge.reading.grid import EMPTY, Row, Sheet
from deckforge.reading.headings import Role, heading_of
from deckforge.reading.layouts.columns import Block
from deckforge.reading.layouts.header import Header, sections
from deckforge.reading.layouts.records import Page, Record, Spot
from deckforge.reading.layouts.used_columns import as_used
from deckforge.reading.refusal import MAX_QUESTIONS, too_many_questions

_CARRIED = (Role.CARD, Role.NUMBER, Role.CATEGORY)
_REMARKS = (Role.EXPLANATION, Role.DIFFICULTY, Role.IGNORE)
_INSTRUCTION = re.compile(r"\((?:required|optional)", re.IGNORECASE)  # Quizizz's second row
_LONGEST_CAPTION = 40


def table_page(sheet: Sheet, first: Header) -> Page:
    _fill_merged(sheet, first)
    parts = [
        (header, [as_used(block, sheet, header, numbers) for block in header.blocks], numbers)
        for header, numbers in sections(sheet, first)
    ]
    asked = (b.question in sheet.rows[n] for _, blocks, rows in parts for b in blocks for n in rows)
    if sum(asked) > MAX_QUESTIONS:
        raise too_many_questions()
    titles = {block.title[0] for _, blocks, _ in parts for block in blocks if block.title}
    walk = _Walk(sheet)
    for header, blocks, numbers in parts:
        walk.begin(header, titled=len(titles) > 1)
        for number in numbers:
            walk.read(number, blocks)
    understood = _understood(first, parts[0][1])
    return Page(sheet.name, walk.records, understood, first.language, walk.has_categories)


class _Walk:
    """Goes down the rows, and carries cards and categories into the blank cells below them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.records: list[Record] = []
        self.has_categories = False
        self._carried: dict[int, Entry] = {}  # by column
        self._captions: dict[Role, Entry] = {}
        self._header_row, self._titled = 0, False

    def begin(self, header: Header, *, titled: bool) -> None:
        self._header_row, self._titled = header.row, titled
        if len(above := self.sheet.rows.get(header.row - 1, {})) == 1 and not self.records:
            self._note_caption(header.row - 1, above, (Role.CARD,))

    def read(self, number: int, blocks: list[Block]) -> None:
        row = self.sheet.rows[number]
        if number == self._header_row + 1 and _is_instruction(row):
            return
        if len(row) == 1:
            free = [role for role in (Role.CARD, Role.CATEGORY) if role not in blocks[0].others]
            if self._note_caption(number, row, tuple(free)):
                return
        records = [self._record(number, row, block) for block in blocks]
        named = blocks[0].others.get(Role.CATEGORY) in row
        if named or not all(record.is_blank for record in records):
            self.records += records

    def _note_caption(self, number: int, row: Row, roles: tuple[Role, ...]) -> bool:
        """A short text alone in its row, such as `Card 3` or `Film`, heads the rows below."""
        ((column, cell),) = row.items()
        text = cell.text
        if len(text) > _LONGEST_CAPTION or "?" in text or not any(map(str.isalpha, text)):
            return False
        is_card = heading_of(re.sub(r"\d+", "", text)).role is Role.CARD
        role = Role.CARD if is_card else Role.CATEGORY
        is_followed = any(len(self.sheet.rows.get(number + step, ())) > 1 for step in (1, 2))
        if role not in roles or not is_followed:
            return False
        self._captions[role] = Entry(text.rstrip(":"), Place(self.sheet.name, number, column))
        return True

    def _record(self, number: int, row: Row, block: Block) -> Record:
        name, others = self.sheet.name, block.others

        def spot(column: int) -> Spot:
            return Spot(row.get(column, EMPTY), Place(name, number, column))

        labels, remarks = self._captions.copy(), {}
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

        columns, key = block.answer_columns or [block.question], others.get(Role.CORRECT)
        if block.wrong and key:
            columns = [key, *block.wrong]
        return Record(
            spot(block.question),
            [spot(column) for column in columns],
            labels.get(Role.CATEGORY) or Entry(name or "", Place(name)),
            labels.get(Role.CARD),
            labels.get(Role.NUMBER),
            spot(key).entry() if key else None,
            packed=not block.variants and not block.wrong,
            correct_first=bool(block.wrong and key),
            letters=tuple(block.variants),
            remarks=remarks,
            hidden=number in self.sheet.hidden_rows,
        )


def _is_instruction(row: Row) -> bool:
    return sum(bool(_INSTRUCTION.search(cell.text)) for cell in row.values()) > 1


def _fill_merged(sheet: Sheet, header: Header) -> None:
    """A cell merged downwards shows in each of its rows. Only rows that exist are visited."""
    columns = {x for b in header.blocks for x in (*b.answer_columns, b.others.get(Role.CORRECT))}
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
    if columns := block.answer_columns:
        kind = "wrong" if block.wrong else "variants"
        named.append((columns[0], f"{kind} {' '.join(map(column_letters, columns))}"))
    return [*parts, ", ".join(text for _column, text in sorted(named))]
