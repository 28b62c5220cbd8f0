"""Chooses the sheets that hold questions, and reads each in its layout."""

import re

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import LETTERS, fold, quote, suggest_name
from deckforge.workbook.grid import Cell, Sheet
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.header import Header, find_header
from deckforge.workbook.layouts.heaps.missing_keys import explain_no_answers, explain_no_questions
from deckforge.workbook.layouts.kinds import has_open_questions, has_variants
from deckforge.workbook.layouts.labels import find_variants_start, read_label, split_variants
from deckforge.workbook.layouts.named_columns import EXAMPLE, NamedColumns
from deckforge.workbook.layouts.question_cells import SheetReading, has_question_mark
from deckforge.workbook.layouts.table import read_table
from deckforge.workbook.refusal import EmptyFileError, NoLayoutError, RefusalError
from deckforge.workbook.regions import localise
from deckforge.workbook.settings_sheet import LEFT_OVER

_LONGEST_ANSWER = 40
_MOST_ROWS_A_QUESTION = 6  # with more, it is an example among instructions
_SCORE = re.compile(r"[-–−]?[\d.,]*")
_HEADINGS = "Put a row of headings above them (card, category, question, a, b, c)"


def choose_sheets(
    sheets: list[Sheet], name: str | None, notes: list[str], *, is_bank: bool
) -> list[Sheet]:
    if name is not None:
        names = [sheet.name for sheet in sheets if sheet.name]
        exact = [sheet for sheet in sheets if sheet.name in (name, None)]
        if named := exact or [sheet for sheet in sheets if fold(sheet.name or "") == fold(name)]:
            return named
        raise BadChoiceError(
            f"There is no sheet {quote(name)}.{suggest_name(name, names)} "
            f"Choose from {', '.join(map(quote, names))}."
        )
    chosen = []
    for sheet in (sheet for sheet in sheets if sheet.rows):
        if sheet.hidden:
            notes.append(f"Skipped the hidden sheet {quote(sheet.name or '')}.")
        elif fold(sheet.name or "") == fold(LEFT_OVER) and not is_bank:
            notes.append(f"Skipped the sheet {quote(sheet.name or '')}: it is on no card.")
        else:
            chosen.append(sheet)
    if not chosen and any(sheet.hidden and sheet.rows for sheet in sheets):
        raise RefusalError("all that it holds is on hidden sheets. Unhide one, or give --sheet.")
    return chosen


def read_sheets(
    sheets: list[Sheet],
    named: NamedColumns | None,
    language: str | None,
    notes: list[str],
    *,
    is_bank: bool,
) -> list[SheetReading]:
    readings, unread = [], []
    for sheet in sheets:
        sheet.drop_covered_cells()
    headers = [_find_header(sheet, named, is_bank=is_bank) for sheet in sheets]
    headed = list(zip(sheets, headers, strict=True))
    others = [(s, header) for s, header in headed if named or not _holds_scores(s, header)]
    if any(header for _sheet, header in others):
        notes += [
            f"Skipped the sheet {quote(sheet.name or '')}: it looks like a table of scores."
            for sheet in sheets
            if not any(sheet is other for other, _header in others)
        ]
        headed, headers = others, [header for _sheet, header in others]
    is_alone = sum(map(bool, headers)) == 1
    for sheet, header in headed:
        localise(sheet, language, header.language if header else None, notes)
        if is_bank:
            from deckforge.workbook.heaps import read_heap_sheet  # a deck needs none of its readers
            from deckforge.workbook.layouts.heaps.second_keys import set_aside_several_keys

            reading = read_heap_sheet(
                sheet, header, named, is_alone=sum(map(bool, headers)) <= bool(header)
            )
            set_aside_several_keys(reading.records if reading else [])
        else:
            reading = read_table(sheet, header, is_alone=is_alone) if header else None
        if reading and _has_questions(reading):
            readings.append(reading)
        elif reading and reading.is_text and reading.records and len(sheets) == 1:
            raise explain_no_answers(reading)
        else:
            unread.append((sheet, header))
    for sheet, header in unread:
        # Without it whole cards or a whole category would be missing, and no check could tell.
        is_passed = is_bank and bool(readings) and bool(header) and not named  # it has no answers
        if not is_passed and _looks_like_questions(sheet, has_headings=bool(header)):
            raise _explain_unread(sheet, header, named is not None, is_alone=not readings)
        notes.append(_explain_skip(sheet, is_bank=is_bank))
    if not readings:
        raise _explain_nothing_read(unread, named is not None, is_bank=is_bank)
    return readings if is_bank else _drop_asides(readings, notes)


def _explain_skip(sheet: Sheet, *, is_bank: bool) -> str:
    cells = (cell for row in sheet.rows.values() for cell in row.values())
    asking = sum(has_question_mark(cell.text[-1:]) for cell in cells) if is_bank else 0
    cause = "no questions were found in it."
    if asking > 2:
        cause = (
            f"{asking:,} of its cells ask, but it does not show their answers. "
            "For a way out, deal it alone with --sheet."
        )
    return f"Skipped the sheet {quote(sheet.name or '')}: {cause}"


def _find_header(sheet: Sheet, named: NamedColumns | None, *, is_bank: bool) -> Header | None:
    if named:
        return named.header(sheet)
    header = find_header(sheet)
    if not (header and is_bank):
        return header
    from deckforge.workbook.heaps import is_headings

    return header if is_headings(sheet, header) else None


def _holds_scores(sheet: Sheet, header: Header | None) -> bool:
    """`Team | 1 | 2 | 3`: nothing is called a question or asks, and no number is marked."""
    if not header or len(header.blocks) > 1:
        return False
    block = header.blocks[0]
    if block.keys or not block.variants or block.others.keys() - {Role.NUMBER}:
        return False
    rows = [row for number, row in sheet.rows.items() if number > header.row]
    points = [[row[x] for x in block.answer_columns if x in row] for row in rows]
    return not any("?" in cell.text for row in rows for cell in row.values()) and all(
        all(_SCORE.fullmatch(cell.text) for cell in cells) and sum(c.is_bold() for c in cells) != 1
        for cells in points
    )


def _has_questions(reading: SheetReading) -> bool:
    return any(map(has_variants, reading.records)) or has_open_questions(reading.records)


def _drop_asides(readings: list[SheetReading], notes: list[str]) -> list[SheetReading]:
    """Beside a deck with variants, a list of questions and answers may be tie-breakers or help.

    It is part of the deck if it names categories, or is a category with a question for each card.
    """
    decks = [reading for reading in readings if any(map(has_variants, reading.records))]
    sizes = {len(reading.records) for reading in decks if not reading.has_categories}
    kept = []
    for reading in readings:
        if reading in decks or not decks or reading.has_categories or len(reading.records) in sizes:
            kept.append(reading)
        else:
            notes.append(
                f"Skipped the sheet {quote(reading.name or '')}: its open questions have no "
                "category or card. `deckforge deal` can put them on cards."
            )
    return kept


def _looks_like_questions(sheet: Sheet, *, has_headings: bool) -> bool:
    """In any layout. Titles and remarks, which stand alone in their rows, count neither way."""

    def is_question(cells: list[Cell]) -> bool:
        texts = [cell.text for cell in cells]
        asked = [index for index, text in enumerate(texts) if text.endswith("?")]
        variants = cells[1:] if len(cells) > 3 else []
        for cell in cells[1:]:
            parts = split_variants(cell)
            if len(parts) > 1 and read_label(cell.text.removeprefix("**")):
                return True
            variants = parts if len(parts) > 2 else variants
        is_marked = sum(cell.is_bold() or "**" in cell.text for cell in variants) == 1
        is_keyed = len(cells) > 4 and (
            texts[-1] in texts[1:-1] or texts[-1].lower() in tuple(LETTERS)
        )
        is_open = asked[-1:] == [len(cells) - 2] and len(texts[-1]) <= _LONGEST_ANSWER
        return (
            bool(variants and (asked or is_marked))
            or (is_keyed and " " in "".join(texts[:-3]))
            or (is_open and not has_headings)
        )

    def is_whole_question(cell: Cell) -> bool:
        return bool(find_variants_start(cell.text)) or cell.text.removeprefix("**")[:2] in (
            "b)",
            "B)",
        )

    rows = [[*row.values()] for row in sheet.rows.values()]
    found = [
        any(map(is_whole_question, row)) or (len(row) > 1 and is_question(row)) for row in rows
    ]
    others = sum(len(row) > 1 and not is_one for row, is_one in zip(rows, found, strict=True))
    return sum(found) > others and sum(found) * _MOST_ROWS_A_QUESTION >= len(rows)


def _explain_nothing_read(
    unread: list[tuple[Sheet, Header | None]], named: bool, *, is_bank: bool
) -> RefusalError:
    from deckforge.workbook.layouts.heaps.guessed_columns import is_table

    if not unread:
        return EmptyFileError(
            "it holds no questions. `deckforge new` writes a workbook to fill in."
        )
    sheet, header = max(unread, key=lambda each: (bool(each[1]), len(each[0].rows)))
    if is_bank and not (header or named or is_table(sheet)):
        return explain_no_questions(sheet)
    return _explain_unread(sheet, header, named, is_alone=True)


def _explain_unread(
    sheet: Sheet, header: Header | None, named: bool, *, is_alone: bool
) -> RefusalError:
    where = f"on the sheet {quote(sheet.name)}" if sheet.name else "in it"
    hide = "" if is_alone else " If it is not part of the deck, hide the sheet."
    if header and max(sheet.rows) <= header.row:
        return EmptyFileError(f"there are no questions under the headings {where}. Type some.")
    if header and header.blocks[0].variants:
        return EmptyFileError(f"no question is written yet {where}. Type some.")
    if header:
        in_row = f" in row {header.row}" if header.row else ""
        return NoLayoutError(
            f"the questions {where} have no variants or answers. Give them columns headed a, b "
            f"and c{in_row}, or one headed “answer” with each answer in words, "
            f"or name the columns, as in {EXAMPLE}.{hide}"
        )
    if named:
        return RefusalError(
            f"no row {where} has a question and variants where --columns says. "
            f"Check the letters, as in {EXAMPLE}.{hide}"
        )
    number, row = max(list(sheet.rows.items())[:20], key=lambda each: len(each[1]), default=(0, {}))
    seen = ", ".join(quote(cell.text, 20) for cell in list(row.values())[:6])
    return NoLayoutError(
        f"no headings for a question and its variants were found {where}"
        f"{f' (row {number} has {seen})' if seen else ''}. "
        f"{_HEADINGS}, or name the columns, as in {EXAMPLE}.{hide}"
    )
