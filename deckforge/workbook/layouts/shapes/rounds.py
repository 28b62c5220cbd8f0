"""Rounds of questions under rows of their own, such as `Round 2 | Music | Answers`.

What those rows repeat from round to round is a heading. What they do not is the round's name.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.columns import split_prefix
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    is_question,
    is_sentence,
    make_heading,
    read_role,
    remove_digits,
)

_LONGEST_NAME = 50


@dataclass(slots=True)
class Round:
    above: list[PlacedRow]
    rows: list[PlacedRow]
    name: PlacedCell | None = None
    headings: PlacedRow = field(default_factory=dict)


def join_rounds(table: PlacedRows, blocks: Sequence[Round] = ()) -> PlacedRows | None:
    """One table with a column of categories. `blocks` stood side by side."""
    parts = blocks or [Round([], table.rows)]
    whole = PlacedRows([row for part in parts for row in part.rows])
    if not (column := whole.find_question_column()):
        return None
    rounds = [each for part in parts for each in _split(part, column)]
    _read_rows_above(rounds, column)
    if not rounds or (not blocks and sum(map(_has_name_among_headings, rounds)) < 2):
        return None  # the reader of tables knows repeated headings, and a name alone in its row
    headed = [each.headings for each in rounds if each.headings]
    roles = {
        tuple((x, read_role(p.cell.text)) for x, p in row.items() if x > column) for row in headed
    }
    if len(roles) > 1:
        return None
    headings = headed[0] if headed else {}
    headings[column] = make_heading("question", rounds[0].rows[0])
    has_own = any(read_heading(p.cell.text)[:2] == (Role.CATEGORY, None) for p in headings.values())
    last = max(x for row in whole.rows for x in row) + 2
    is_named = not has_own and len({each.name.cell.text for each in rounds if each.name}) > 1
    rows = [headings | ({last: make_heading("category", headings)} if is_named else {})]
    rows = rows if len(rows[0]) > 1 else []
    for each in rounds:
        rows += [row | {last: each.name} if is_named and each.name else row for row in each.rows]
    return table.follow(rows, "a name above each round" if is_named else "")


def _split(part: Round, column: int) -> list[Round]:
    rounds, above = [], part.above
    for is_above, run in groupby(filter(None, part.rows), lambda row: _stands_above(row, column)):
        if is_above:
            above = [*above, *run]
        else:
            rounds.append(Round(above, [*run]))
            above = []
    if rounds:
        rounds[-1].rows += above  # a remark below the last question
    return rounds


def _stands_above(row: PlacedRow, column: int) -> bool:
    texts = {x: placed.cell.text for x, placed in row.items()}
    if any(is_question(text) or len(text) > _LONGEST_NAME for text in texts.values()):
        return False
    after = [text for x, text in texts.items() if x > column]
    is_counted = any(
        read_role(t) is Role.CATEGORY and remove_digits(t) != t.lower() for t in texts.values()
    )
    if not after:
        return is_counted or len(row) == 1
    # One variant may be the word “answer” or “choice”, but the last cell of few is a heading.
    return read_role(texts.get(column, "")) is Role.QUESTION or (
        read_role(after[0]) is Role.ANSWER and not is_sentence(texts.get(column, ""))
    )


def _read_rows_above(rounds: list[Round], column: int) -> None:
    seen = Counter(
        text
        for each in rounds
        for text in {remove_digits(p.cell.text) for row in each.above for p in row.values()}
    )
    for each in rounds:
        names: list[PlacedCell] = []
        for row in each.above:
            for x, placed in row.items():
                text, role = placed.cell.text, read_role(placed.cell.text)
                is_repeated = seen[remove_digits(text)] > max(1, len(rounds) / 2)
                if x > column and len(row) > 1:
                    each.headings[x] = placed
                elif role is Role.CATEGORY and any(map(str.isdigit, text)):
                    names.insert(0, placed)  # `Round 2`, for want of a better
                elif role or is_repeated or not remove_digits(text):
                    each.headings |= {x: placed} if x < column and remove_digits(text) else {}
                else:
                    name, heading = split_prefix(text)
                    is_heading = heading.role is Role.QUESTION  # `Music questions`
                    names.append(
                        placed._replace(cell=placed.cell.part(0, len(name)))
                        if is_heading
                        else placed
                    )
        each.name = names[-1] if names else None
        _head_lone_answer(each.headings, column)


def _head_lone_answer(headings: PlacedRow, column: int) -> None:
    """Without a `b` or a `2` after it, `A`, `Answer 3` or `Music A` heads an open answer."""

    def find_role(x: int) -> Role | None:
        text = headings[x].cell.text if x in headings else ""
        return read_role(text) or split_prefix(text)[1].role

    answers = (Role.VARIANT, Role.ANSWER)
    if find_role(column + 1) in answers and find_role(column + 2) not in answers:
        headings[column + 1] = make_heading("answer", headings)


def _has_name_among_headings(each: Round) -> bool:
    return any(len(row) > 1 and each.name in row.values() for row in each.above)
