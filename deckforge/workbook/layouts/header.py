"""Finds a sheet's row of headings, what each heading in it means, and the rows that repeat it."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from deckforge.model.place import Place
from deckforge.model.text import quote
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import VAGUE, Role, detect_heading_language, read_heading
from deckforge.workbook.layouts.columns import Block, Headings, find_blocks, read_headings
from deckforge.workbook.layouts.labels import LOOSE_SEPARATORS, find_variants_start, split_variants
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.refusal import RefusalError

SEARCHED_ROWS = 200  # of those that hold something
_LONGEST_TITLE = 40


class Header(NamedTuple):
    row: int  # 0 where the columns were named and the sheet has no headings
    blocks: list[Block]
    language: str | None = None
    above: tuple[int, ...] = ()  # rows of questions that sorting has moved above the headings


def find_header(sheet: Sheet) -> Header | None:
    header = _find_likeliest_header(sheet)
    return header and add_rows_above(sheet, header)


def add_rows_above(sheet: Sheet, header: Header) -> Header:
    earlier = takewhile(lambda number: number < header.row, sheet.rows)
    return header._replace(above=tuple(n for n in earlier if _asks(sheet.rows[n], header.blocks)))


def _asks(row: Row, blocks: list[Block]) -> bool:
    """Whether a row above the headings holds a question in their columns, and no title or hint."""

    def asks(block: Block) -> bool:
        text = row.get(block.question, EMPTY).text
        if not text or read_heading(text).role:
            return False
        cells = [row[column] for column in block.answer_columns if column in row]
        if block.packed and not find_variants_start(text):
            beside = [row[x] for x in range(block.packed, block.packed + 3) if x in row]
            parts = [part for cell in cells for part in split_variants(cell, *LOOSE_SEPARATORS)]
            cells = parts if len(parts) > 1 else beside
        has_key = any(column in row for column in block.keys)
        is_marked = has_key or len({cell.is_bold() or "**" in cell.text for cell in cells}) > 1
        is_filed = any(c.isdigit() for c in row.get(block.others.get(Role.CARD, 0), EMPTY).text)
        has_answers = len({cell.text for cell in cells}) + (has_key and not block.variants) > 1
        if not block.answer_columns:
            has_answers, is_marked = has_key, False
        return bool(find_variants_start(text)) or (
            has_answers and (is_marked or is_filed or has_question_mark(text))
        )

    return any(map(asks, blocks))


def _find_likeliest_header(sheet: Sheet) -> Header | None:
    """A row that calls a column `Question` wins over one that only looks like headings."""
    headers = (read_header(sheet, number) for number in islice(sheet.rows, SEARCHED_ROWS))
    fallback = None
    for header in filter(None, headers):
        if _heads_the_letters(sheet, header.row + 1, header) or _only_looks_like(sheet, header):
            continue
        if Role.QUESTION in header.blocks[0].others and header.blocks[0].answer_columns:
            return fallback if fallback and _has_rows(sheet, fallback, header) else header
        if len(header.blocks) > 1:
            return header
        if header.blocks[0].variants or Role.QUESTION in header.blocks[0].others:
            fallback = fallback or header
    return fallback


def _only_looks_like(sheet: Sheet, header: Header) -> bool:
    """`Which vitamin? | A | B | C` is a question, also where sorting has put it first."""
    row, block = sheet.rows[header.row], header.blocks[0]
    if Role.QUESTION in block.others or not block.variants:
        return False
    if len({len(each.variants) for each in header.blocks}) > 1 and any(
        row.get(x, EMPTY).text.isdecimal() for each in header.blocks for x in each.variants.values()
    ):
        return True  # a question's points and its variants 1, 2, 3
    marked = [row[x].is_bold() or "**" in row[x].text for x in block.answer_columns if x in row]
    is_numbered = any(cell.text.isdecimal() for x, cell in row.items() if x < block.question)
    return has_question_mark(row.get(block.question, EMPTY).text) or sum(marked) == 1 or is_numbered


def read_header(sheet: Sheet, number: int) -> Header | None:
    row, above = sheet.rows[number], sheet.rows.get(number - 1, {})
    headings = read_headings(row)
    if not any(heading.role for heading in headings.values()):
        return None
    if above and _asks(above, find_blocks(row, {}, headings)):
        above = {}
    if sum(heading.role is Role.VARIANT for heading in headings.values()) > 1 and len(above) > 1:
        # Headings in two rows: `Question` and `Answers` above, and the letters below.
        upper = {x: cell for x, cell in above.items() if x not in row}
        row, above = upper | row, {x: cell for x, cell in above.items() if x not in upper}
        headings = read_headings(row)
    blocks = find_blocks(row, above, headings) or _find_whole_questions(
        row, sheet.rows.get(number + 1, {}), headings
    )
    if len(blocks) == 1 and sheet.hidden_columns:
        # A hidden column whose heading a visible one has too is its old version.
        kinds = {x: (h.role, h.letter, h.rank == VAGUE) for x, h in headings.items() if h.role}
        seen = {kind for x, kind in kinds.items() if not sheet.hides(x)}
        current = {
            x: h for x, h in headings.items() if not (sheet.hides(x) and kinds.get(x) in seen)
        }
        blocks = find_blocks(row, above, current) or blocks
    return Header(number, blocks, detect_heading_language(headings.values())) if blocks else None


def _find_whole_questions(row: Row, below: Row, headings: Headings) -> list[Block]:
    """A row per card in which each cell holds a question with its variants."""
    others: dict[Role, int] = {
        h.role: x for x, h in headings.items() if h.role in (Role.CARD, Role.NUMBER)
    }
    columns = [x for x in row if x in below and find_variants_start(below[x].text)]
    keys = [x for x, heading in headings.items() if heading.role is Role.CORRECT]
    blocks = [
        Block(x, (row[x].text, x), keys=[x + 1] * (x + 1 in keys), others=dict(others))
        for x in columns
    ]
    return (
        blocks if len(blocks) > 1 and not any(find_variants_start(row[x].text) for x in row) else []
    )


def list_sections(sheet: Sheet, header: Header) -> Iterator[tuple[Header, list[int]]]:
    """Each row of headings with the numbers of the rows under it."""
    _refuse_answers_without_question(sheet, header)
    numbers = list(header.above)
    words = _collect_heading_words(sheet, header)
    least = 2 if header.blocks[0].variants else 1  # a lone “a” is a key
    asking, longest = header.blocks[0].question, max([_LONGEST_TITLE // 2, *map(len, words)])
    for number, row in sheet.rows.items():
        if number <= header.row:
            continue
        text = row.get(asking, EMPTY).text
        if len(text) > longest and "?" in text:  # which spares a look at most rows' other cells
            numbers.append(number)
            continue
        suspect = len(words.intersection([cell.text.lower() for cell in row.values()])) >= least
        suspect |= text.lower() in words and read_heading(text).role is Role.QUESTION
        if suspect and (again := read_header(sheet, number)) and _repeats(again, header, row):
            yield header, numbers
            header, numbers = again, []
        elif not (suspect and _collect_texts(row) == _collect_texts(sheet.rows[header.row])):
            numbers.append(number)
    yield header, numbers


def _collect_texts(row: Row) -> dict[int, str]:
    return {column: cell.text for column, cell in row.items()}


def _refuse_answers_without_question(sheet: Sheet, header: Header) -> None:
    """In a row per card, a whole category would be lost with them."""
    if len(header.blocks) < 2:
        return
    row = sheet.rows[header.row]
    used = {x for block in header.blocks for x in (*block.answer_columns, *block.keys)}
    known = {read_heading(row[x].text) for x in used if x in row}
    for column, cell in row.items():
        heading = read_heading(cell.text)
        is_left = heading.role in (Role.VARIANT, Role.ANSWER, Role.WRONG) and column not in used
        if is_left and heading in known and not sheet.hides(column):
            raise RefusalError(
                f"the heading {quote(cell.text)} in {Place(sheet.name, header.row, column)} "
                "belongs to no question. Put each category's questions in a column headed by its "
                "name, right before its variants, and move other columns to the end."
            )


def _collect_heading_words(sheet: Sheet, header: Header) -> set[str]:
    row, block = sheet.rows.get(header.row, {}), header.blocks[0]
    return {row[x].text.lower() for x in (block.question, *block.answer_columns) if x in row}


def _repeats(again: Header, header: Header, row: Row) -> bool:
    """`Which vitamin? | A | B | C` is a question, however much it looks like headings."""
    block = again.blocks[0]
    text = row.get(block.question, EMPTY).text
    return (
        block.others.keys() >= header.blocks[0].others.keys() - {Role.EXPLANATION, Role.IGNORE}
        and bool(block.keys or block.packed) >= bool(header.blocks[0].keys)
        and len({row.get(x, EMPTY).is_bold() for x in block.answer_columns}) == 1
        and not has_question_mark(text)
        and (len(text) <= _LONGEST_TITLE or Role.QUESTION in block.others)
        and (read_heading(text).letter is None or len(again.blocks) > 1)
    )


def _heads_the_letters(sheet: Sheet, number: int, header: Header) -> bool:
    """Whether this row only holds the a, b and c that belong to the headings above it."""
    if header.blocks[0].variants:  # first, since looking a row up reads every language's headings
        return False
    roles = [heading.role for heading in read_headings(sheet.rows.get(number, {})).values()]
    return len(roles) > 1 and set(roles) == {Role.VARIANT}


def _has_rows(sheet: Sheet, upper: Header, lower: Header) -> bool:
    width = len(sheet.rows[upper.row])
    return any(upper.row < n < lower.row and len(r) >= width > 2 for n, r in sheet.rows.items())
