"""Takes a sheet apart into its languages, so that each is read like a sheet of its own."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from deckforge.catalog.languages import detect_language, find_language, split_language
from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, Row, Sheet
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.layouts.columns import Block, find_blocks, read_headings, split_prefix
from deckforge.workbook.layouts.header import Header, find_header

_SEARCHED_ROWS = 20
_CODE = re.compile(r"(?=.*\d)[-\w.]+", re.ASCII)
_LONGEST = 80
_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.CORRECT, Role.WRONG)

Headed = dict[str | None, Row]  # each language's headings without its mark; None has no mark


class TranslatedColumns(NamedTuple):
    """`sheet` has only the language's columns. Its blocks are in step with `first_blocks`."""

    sheet: Sheet
    header: Header
    first_blocks: list[Block]


@dataclass
class SplitSheets:
    sheets: list[Sheet]  # in the first language
    language: str | None = None  # the first, where its headings name it
    translated: dict[str | None, dict[str, TranslatedColumns]] = field(default_factory=dict)
    is_bank: bool = False


def split_languages(
    sheets: list[Sheet], stated: str | None, *, is_bank: bool, is_named: bool = False
) -> SplitSheets:
    """The first language is the one without a mark, or else the leftmost that most sheets have.

    Where the user `is_named` the columns, no others are looked for.
    """
    found = [] if is_named else [_find_headings(sheet) for sheet in sheets]
    if not any(each and len(each[1]) > 1 for each in found):
        return SplitSheets(sheets, is_bank=is_bank)
    marked = (each[1] for each in found if each and not _asks_unmarked(each[1]))
    votes = Counter(language for headed in marked for language in headed if language)
    split = SplitSheets([], max(votes, key=votes.__getitem__, default=None), is_bank=is_bank)
    is_one_of_many = is_bank or sum(map(bool, found)) > 1
    for sheet, headings in zip(sheets, found, strict=True):
        if headings:
            sheet = _split_sheet(sheet, *headings, split, stated, is_one_of_many=is_one_of_many)
        split.sheets.append(sheet)
    return split if split.translated else SplitSheets(sheets, is_bank=is_bank)


def _find_headings(sheet: Sheet) -> tuple[int, Headed] | None:
    header = find_header(sheet)
    for number, row in islice(sheet.rows.items(), _SEARCHED_ROWS):
        if header and number > header.row:
            break
        above, below = sheet.rows.get(number - 1, {}), sheet.rows.get(number + 1, {})
        if len(row) > 1 and len(headed := _group_by_language(row, above, below)) > 1:
            return number, headed
    return (header.row, {None: {}}) if header else None


def _group_by_language(row: Row, above: Row, below: Row) -> Headed:
    marks = _find_marks(row)
    marks |= _find_implied_marks(row, above, marks)
    headed: Headed = {None: dict(row)}
    for language in dict.fromkeys(marks[column][0] for column in sorted(marks)):
        own = {x: Cell(marks[x][1]) for x in sorted(marks) if marks[x][0] == language}
        # Alone, `Question no` and `Question ID` are neither Norwegian nor Indonesian.
        is_other = all(read_heading(row[x].text).rank < REMARKED for x in own) and all(
            read_heading(row[x].text).role in (Role.NUMBER, Role.CARD) for x in own
        )
        # Nor is `question_id` beside `topic_id`, where a number or a code stands under it.
        asked = (
            below[x].text
            for x in own
            if x in below and read_heading(own[x].text).role is Role.QUESTION
        )
        is_other |= any(map(_CODE.fullmatch, asked))
        if not is_other and _find_blocks(own):
            headed[language] = own
            headed[None] = {x: cell for x, cell in headed[None].items() if x not in own}
    return headed


def _find_marks(row: Row) -> dict[int, tuple[str, str]]:
    """By column, the language that a heading names, and the rest of it."""
    short = {x: cell.text for x, cell in row.items() if len(cell.text) <= _LONGEST}
    marks = {x: found for x, text in short.items() if (found := split_language(text))}
    if not marks:
        return marks
    names = Counter(fold(marks[x][1] if x in marks else text) for x, text in short.items())
    return {
        column: (language, rest)
        for column, (language, rest) in marks.items()
        if _find_role(rest) or names[fold(rest)] > 1  # a category's name, in a row per card
    }


def _find_role(text: str) -> Role | None:
    return read_heading(text).role or split_prefix(text)[1].role


def _find_implied_marks(
    row: Row, above: Row, marks: dict[int, tuple[str, str]]
) -> dict[int, tuple[str, str]]:
    """Headings in another language or under its name, and the plain a, b and c that follow."""
    implied: dict[int, tuple[str, str]] = {}
    answered = {language for language, rest in marks.values() if _find_role(rest) in _ANSWERS}
    seen: set[tuple[Role | None, int | None]] = set()
    current, spoken = None, None
    counts = Counter(language for language, _rest in marks.values())
    for column, cell in sorted(row.items()):
        heading = read_heading(marks[column][1] if column in marks else cell.text)
        if column in marks and counts[marks[column][0]] == 1 and not spoken:
            whole = read_heading(cell.text)  # `question_id` before `pregunta` is in no language
            heading = whole if whole.role is Role.NUMBER and whole.rank < REMARKED else heading
        if heading.role is Role.QUESTION:
            spoken = spoken or heading.languages
            current = marks[column][0] if column in marks else None
            current = current or (find_language(above[column].text) if column in above else None)
            is_other = heading.languages and set(spoken).isdisjoint(heading.languages)
            is_other = is_other and ("fr" not in spoken or fold(cell.text) != "question")  # in both
            if not current and is_other:
                current = heading.languages[0]
            if current and column not in marks:
                implied[column] = current, cell.text
        elif not heading.role:
            current = None
        elif heading[:2] in seen and column not in marks and heading.role is not Role.CARD:
            is_first = not set(spoken or ()).isdisjoint(heading.languages)
            named = [each for each, _ in implied.values() if each in heading.languages]
            language = named[0] if named and not is_first else current
            if language and language not in answered:
                implied[column] = language, cell.text
        seen.add(heading[:2])
    return implied


def _find_blocks(headings: Row) -> list[Block]:
    """A question's column alone will do: its variants may be in its cell, or not yet begun."""
    meanings = read_headings(headings)
    asking = [x for x, cell in headings.items() if _find_role(cell.text) is Role.QUESTION]
    labels = {meaning.role: x for x, meaning in meanings.items() if meaning.role}
    return find_blocks(headings, {}, meanings) or [Block(x, others=dict(labels)) for x in asking]


def _asks_unmarked(headed: Headed) -> bool:
    plain = headed[None]
    marked = {x for language, own in headed.items() if language for x in own}
    return not marked or any(
        Role.QUESTION in block.others
        or marked.isdisjoint(range(block.question, min(block.answer_columns, default=0)))
        for block in _find_blocks(plain)
    )


def _split_sheet(
    sheet: Sheet,
    number: int,
    headed: Headed,
    split: SplitSheets,
    stated: str | None,
    *,
    is_one_of_many: bool,
) -> Sheet:
    others = {language: own for language, own in headed.items() if language}
    if not others:
        return sheet
    own, first = headed[None], split.language
    if not _asks_unmarked(headed):
        own = own | others.pop(first if first in others else next(iter(others)))
    whole = _drop_columns(sheet, number, own, {x for each in others.values() for x in each})
    if not (header := find_header(whole)):
        return sheet
    blocks = header.blocks
    spoken = _detect_language(whole, header.row, blocks)
    is_filed = Role.CATEGORY in blocks[0].others or len(blocks) > 1
    has_captions = sum(len(row) == 1 for n, row in sheet.rows.items() if n > number) > 1
    translated = {}
    for language, headings in others.items():
        rows = {n: {x: row[x] for x in headings if x in row} for n, row in sheet.rows.items()}
        view = replace(sheet, rows={n: row for n, row in rows.items() if row} | {number: headings})
        its_blocks = _find_blocks(headings)
        view.drop_covered_cells()
        # Without a category from elsewhere, `PT question` and `LV question` are two categories.
        is_bracketed = all(sheet.rows[number][x].text.endswith(")") for x in headings)
        is_category = not is_filed and (
            not (is_one_of_many or has_captions)
            or (
                not is_bracketed
                and language != spoken == _detect_language(view, number, its_blocks) is not None
            )
        )
        is_first = language == (first or find_language(stated or "") or spoken)
        if len(its_blocks) == len(blocks) and not (is_category or is_first):
            translated[language] = TranslatedColumns(view, Header(number, its_blocks), blocks)
    if others and not translated:
        return sheet
    split.translated[sheet.name] = translated
    return _drop_columns(
        sheet, number, own, {x for language in translated for x in others[language]}
    )


def _detect_language(sheet: Sheet, header_row: int, blocks: list[Block]) -> str | None:
    rows = (row for number, row in sheet.rows.items() if number > header_row)
    return detect_language(
        [row[b.question].text for row in rows for b in blocks if b.question in row]
    )


def _drop_columns(sheet: Sheet, header_row: int, headings: Row, left_out: set[int]) -> Sheet:
    """Without some columns, and with the headings' marks taken off wherever they repeat."""
    marked = {x: cell.text for x, cell in sheet.rows[header_row].items() if x in headings}
    marked = {x: text for x, text in marked.items() if text != headings[x].text}
    rows = (
        (
            number,
            {
                x: headings[x] if marked.get(x) == cell.text else cell
                for x, cell in row.items()
                if x not in left_out
            },
        )
        for number, row in sheet.rows.items()
    )
    merged = [area for area in sheet.merged if area.left not in left_out]
    return replace(sheet, rows={number: row for number, row in rows if row}, merged=merged)
