"""A table whose variants stand on the rows below their question, one a row."""

from bisect import bisect_right
from collections import Counter

from deckforge.model.draft import Mark
from deckforge.model.text import quote
from deckforge.workbook.grid import EMPTY, Sheet
from deckforge.workbook.layouts.column_kinds import names_key
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.tick_columns import find_ticked, read_signs

Stacks = dict[QuestionCells, list[int]]  # each question's rows that hold a variant


def join_stacked_rows(reading: SheetReading, sheet: Sheet, header: Header) -> None:
    """The table was read as a question a row. A row that asks nothing new joins the one above."""
    block = header.blocks[0]
    columns = [column for column in (block.packed, *block.keys) if column]
    if len(header.blocks) > 1 or block.variants or block.wrong or not columns:
        return
    answers, *keys = columns
    stacks = _find_stacks(reading.records, sheet, answers)
    counts = (len({sheet.rows[n][answers].text for n in rows}) for rows in stacks.values())
    if sum(count > 1 for count in counts) * 2 <= len(stacks):
        return
    reading.records = list(stacks)
    reading.understood.append("variants on the rows below their question")
    for record, rows in stacks.items():
        variants = [PlacedCell(sheet.rows[n][answers], sheet.place(n, answers)) for n in rows]
        record.variants, record.packed, record.keys = variants or [record.text], not variants, []
    reading.is_stacked = True
    if not _read_odd_ones(reading, stacks, sheet, keys[:1]) and keys:
        _read_keys(reading, stacks, sheet, keys[0])


def _read_odd_ones(reading: SheetReading, stacks: Stacks, sheet: Sheet, keys: list[int]) -> bool:
    """A column of two values of the author's, such as c and i, with one once in each question."""
    named = (x for x, heading in reading.headings.items() if names_key(heading))
    for column in keys or named:
        texts = [[sheet.rows[n].get(column, EMPTY).text for n in rows] for rows in stacks.values()]
        counts = Counter(text for stack in texts for text in stack)
        if len(counts) != 2 or not all(
            text.isalpha() and read_verdict(text) is None for text in counts
        ):
            continue
        rare = counts.most_common()[1][0]
        single = [stack for stack in texts if stack.count(rare) == 1]
        if len(single) >= 0.8 * len(texts) and sum(len(stack) > 2 for stack in single) > 2:
            reading.marked_by.append(f"{quote(rare)} beside it")
            for record, stack in zip(stacks, texts, strict=True):
                chosen = tuple(index for index, text in enumerate(stack) if text == rare)
                record.marks += [Mark(chosen)] if chosen else []
                record.own_columns.pop(reading.headings.get(column, ""), None)
            return True
    return False


def _find_stacks(records: list[QuestionCells], sheet: Sheet, column: int) -> Stacks:
    firsts: list[QuestionCells] = []
    for record in records:
        if not firsts or record.text.cell.text not in ("", firsts[-1].text.cell.text):
            firsts.append(record)
    starts = [record.text.place.row or 0 for record in firsts]
    stacks: Stacks = {record: [] for record in firsts}
    for number, row in sheet.rows.items():
        if column in row and (index := bisect_right(starts, number)):
            stacks[firsts[index - 1]].append(number)
    return stacks


def _read_keys(reading: SheetReading, stacks: Stacks, sheet: Sheet, column: int) -> None:
    """The column has a tick beside the right variant, or a key in one of the question's rows."""
    cells = [[sheet.rows[n].get(column, EMPTY) for n in rows] for rows in stacks.values()]
    texts = {cell.text for stack in cells for cell in stack}
    if all(
        read_verdict(text) is not None or text in "xX01" or (not text.isalnum() and len(text) < 3)
        for text in texts
    ):
        reading.marked_by.append("a tick beside it")
        for record, chosen in zip(stacks, find_ticked([*map(read_signs, cells)]), strict=True):
            record.marks += [Mark(chosen)] if chosen else []
        return
    for record, rows in stacks.items():
        for number in dict.fromkeys([record.text.place.row or 0, *rows]):
            if cell := sheet.rows[number].get(column):
                record.keys.append(PlacedCell(cell, sheet.place(number, column)).entry())
