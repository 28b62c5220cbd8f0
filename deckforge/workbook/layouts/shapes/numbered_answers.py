"""A table of answers on a sheet of its own, whose rows name their question by its number."""

from collections import defaultdict

from deckforge.model.text import quote
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.column_kinds import names_key
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    place_rows,
    read_role,
)

_FEWEST = 4


def join_by_number(sheets: list[Sheet]) -> tuple[Sheet, Sheet, PlacedRows] | None:
    """The sheet of questions, that of their answers, and both as one. Each begins with headings."""
    named = [sheet for sheet in sheets if len(sheets) > 1 and names_key(sheet.name or "")]
    if len(named) != 1 or len(named[0].rows) <= _FEWEST:
        return None
    answers = [*filter(None, place_rows(named[0]).rows)]
    found = [
        (sheet, named[0], PlacedRows(rows, [f"answers on the sheet {quote(named[0].name or '')}"]))
        for sheet in sheets
        if sheet is not named[0]
        and (rows := _join([*filter(None, place_rows(sheet).rows)], answers))
    ]
    return found[0] if len(found) == 1 else None


def _join(questions: list[PlacedRow], answers: list[PlacedRow]) -> list[PlacedRow]:
    """One row of answers goes beside its question, and several go below it."""
    (top, *asked), (their_top, *given) = questions, answers
    roles, their_roles = (
        {read_role(p.cell.text) for p in row.values()} for row in (top, their_top)
    )
    if Role.QUESTION not in roles or roles & {Role.ANSWER, Role.CORRECT}:
        return []
    if not their_roles & {Role.ANSWER, Role.CORRECT} or (len(their_top) < 3 and len(top) > 2):
        return []  # a plain list of keys to variants has a reader of its own
    numbers = _list_texts(asked, min(top))
    columns = {x: _list_texts(given, x) for x in their_top}
    links = [x for x, texts in columns.items() if {*texts} == {*numbers}]
    if len({*numbers} - {""}) != len(asked) or len({tuple(columns[x]) for x in links}) != 1:
        return []
    # Their own numbers, and the question once more, say nothing new.
    counters = {
        x for x in their_top if read_role(their_top[x].cell.text) in (Role.NUMBER, Role.QUESTION)
    }
    last = max(x for row in questions for x in row)

    def move(row: PlacedRow) -> PlacedRow:
        return {last + x: row[x] for x in row if x not in links and x not in counters}

    theirs: dict[str, list[PlacedRow]] = defaultdict(list)
    for number, row in zip(columns[links[0]], given, strict=True):
        theirs[number].append(move(row))
    rows = [top | move(their_top)]
    for number, row in zip(numbers, asked, strict=True):
        first, *others = theirs[number]
        rows += [row | first, *others]
    return rows


def _list_texts(rows: list[PlacedRow], column: int) -> list[str]:
    return [row[column].cell.text if column in row else "" for row in rows]
