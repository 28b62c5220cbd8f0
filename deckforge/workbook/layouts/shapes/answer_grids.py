"""Open answers that stand apart from their questions, and are laid out just as those are."""

from deckforge.model.text import quote
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.layouts.column_kinds import Kind, detect_kind, names_key
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_sentence,
    make_heading,
    place_rows,
)

_FEWEST = 4


def join_answer_sheet(sheets: list[Sheet]) -> tuple[Sheet, Sheet, PlacedRows] | None:
    """The sheet of questions, that of their answers, and both as one."""
    named = [sheet for sheet in sheets if len(sheets) > 1 and names_key(sheet.name or "")]
    if len(named) != 1:
        return None
    answers = place_rows(named[0])
    found = [
        (sheet, named[0], PlacedRows(rows, [f"answers on the sheet {quote(named[0].name or '')}"]))
        for sheet in sheets
        if sheet is not named[0] and (rows := _interleave(place_rows(sheet), answers))
    ]
    return found[0] if len(found) == 1 else None


def join_answers_below(table: PlacedRows) -> PlacedRows | None:
    """The lower half of the sheet begins with a word such as `Answers`."""
    firsts = {n: next(iter(row.values())).cell.text for n, row in enumerate(table.rows) if row}
    middle = len(firsts) // 2
    for start in [*firsts][max(middle - 2, 1) : middle + 3]:
        heading = read_heading(firsts[start])
        if heading.role in (Role.ANSWER, Role.CORRECT) and heading.rank < REMARKED:
            is_once = [*firsts.values()].count(firsts[start]) == 1
            rows = _interleave(PlacedRows(table.rows[:start]), PlacedRows(table.rows[start:]))
            return table.follow(rows, "answers below the questions") if rows and is_once else None
    return None


def _interleave(questions: PlacedRows, answers: PlacedRows) -> list[PlacedRow]:
    """Each question with its answer after it, if both have the same numbers and gaps."""
    columns = {x for row in questions.rows for x in row}
    asking = {x for x in columns if find_share(map(is_sentence, questions.list_texts(x))) > 0.5}
    if not asking or max(columns) > max(asking):
        return []
    asked = [row for row in questions.rows if row]
    top = next(n for n, row in enumerate(asked) if _has_questions(row, asking))
    given = [row for row in answers.rows if row]
    spare = len(given) - len(asked[top:])  # titles and headings
    pairs = [*zip(asked[top:], given[spare:], strict=False)]
    if not 0 <= spare <= top + 1 or len(pairs) * len(asking) < _FEWEST:
        return []
    if not all(_are_alike(own, theirs, asking) for own, theirs in pairs):
        return []
    answered = [theirs[x].cell.text for _, theirs in pairs for x in asking & theirs.keys()]
    if detect_kind(answered) is Kind.LETTERS:
        return []  # the keys of variants
    # Without numbers, only a row's place in its sheet tells whether a heading was counted in.
    is_numbered = any(own.keys() - asking for own, _ in pairs)
    if not is_numbered and spare != top:
        return []
    names = [
        {x: row[x].cell.text for x in asking & row.keys()}
        for row in (asked[top - 1], given[spare - 1])
    ]
    if len(asking) > 1 and top and spare and names[0] != names[1]:
        return []  # the categories stand in another order
    rows = [{2 * x: placed for x, placed in row.items()} for row in asked[:top]]
    if rows and asking <= asked[top - 1].keys():
        rows[-1] |= {2 * x + 1: make_heading("answer", rows[-1]) for x in asking}
    for own, theirs in pairs:
        differing = (x for x in asking & theirs.keys() if own[x].cell.text != theirs[x].cell.text)
        rows.append({2 * x: p for x, p in own.items()} | {2 * x + 1: theirs[x] for x in differing})
    order = {x: n for n, x in enumerate(sorted({x for row in rows for x in row}), 1)}
    return [{order[x]: row[x] for x in sorted(row)} for row in rows]


def _has_questions(row: PlacedRow, asking: set[int]) -> bool:
    is_numbered = any(placed.cell.text.rstrip(".)").isdecimal() for placed in row.values())
    return any(x in row and (is_numbered or is_sentence(row[x].cell.text)) for x in asking)


def _are_alike(own: PlacedRow, theirs: PlacedRow, asking: set[int]) -> bool:
    return theirs.keys() <= own.keys() and all(
        x in theirs and own[x].cell.text == theirs[x].cell.text for x in own.keys() - asking
    )
