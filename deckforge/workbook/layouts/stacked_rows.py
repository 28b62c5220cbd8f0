"""A table whose variants stand on the rows below their question, one a row."""

from deckforge.model.draft import Mark
from deckforge.workbook.grid import EMPTY, Sheet
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.heap_words import verdict_of
from deckforge.workbook.layouts.labels import CHECKS
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading

_TICKS = {"x", "X", "1", "*", "+", *CHECKS}
_NO_TICKS = {"", "0", "-", "✗", "✘", "❌"}


def join_stacked_rows(reading: SheetReading, sheet: Sheet, header: Header) -> None:
    """The table was read as a question a row. A row that asks nothing new joins the one above."""
    block = header.blocks[0]
    columns = sorted(filter(None, (block.packed, *block.keys)))
    if len(header.blocks) > 1 or block.variants or block.wrong or not columns:
        return
    if _is_ticks(sheet, header, columns[0]):
        columns.reverse()
    answers, keys = (
        block.packed or columns[0],
        [x for x in columns if x != (block.packed or columns[0])],
    )
    groups: list[list[QuestionCells]] = []
    for record in reading.records:
        if groups and record.text.cell.text in ("", groups[-1][0].text.cell.text):
            groups[-1].append(record)
        else:
            groups.append([record])
    stacks = [
        [n for r in group if answers in sheet.rows[n := r.text.place.row or 0]] for group in groups
    ]
    counts = (len({sheet.rows[number][answers].text for number in rows}) for rows in stacks)
    if sum(count > 1 for count in counts) * 2 <= len(stacks):
        return
    ticks = bool(keys) and _is_ticks(sheet, header, keys[0])
    reading.records = [group[0] for group in groups]
    reading.understood.append("variants on the rows below their question")
    reading.marked_by += ["a tick beside it"] * ticks
    for group, rows in zip(groups, stacks, strict=True):
        record = group[0]
        found = [
            PlacedCell(sheet.rows[n][x], sheet.place(n, x))
            for n in (r.text.place.row or 0 for r in group)
            for x in keys
            if x in sheet.rows[n]
        ]
        variants = [PlacedCell(sheet.rows[n][answers], sheet.place(n, answers)) for n in rows]
        record.variants, record.packed = variants or [record.text], not variants
        record.keys = [] if ticks else [key.entry() for key in found[:1]]
        ticked = {key.place.row for key in found if ticks and _is_tick(key.cell.text)}
        if chosen := tuple(index for index, number in enumerate(rows) if number in ticked):
            record.marks.append(Mark(chosen))
        for other in group[1:]:
            record.details = other.details | record.details


def _is_tick(text: str) -> bool:
    return text in _TICKS or bool(verdict_of(text))


def _is_ticks(sheet: Sheet, header: Header, column: int) -> bool:
    texts = {row.get(column, EMPTY).text for n, row in sheet.rows.items() if n > header.row}
    return len(texts) < 8 and all(
        text in _TICKS | _NO_TICKS or verdict_of(text) is not None for text in texts
    )
