"""Numbers typed before a heap's questions, `12.` or `Câu 12:`, which a dealt card must not show."""

import re
from itertools import groupby

from deckforge.workbook.layouts.question_cells import QuestionCells

_NUMBER = re.compile(r"(?:[^\W\d]{1,9}[ .#№]{0,3})?(\d{1,4}) ?(?:[.):、．：](?!\d)|[-–] )\s*(?=\S)")
_SHORTEST_RUN = 3


def remove_numbers(records: list[QuestionCells]) -> None:
    """Only where they count up from row to row: `1. FC Köln` may begin a question too."""
    sound = (record for record in records if not record.unfit)
    found = [(r, number) for r in sound if (number := _NUMBER.match(r.text.cell.text))]
    steps = groupby(enumerate(found), lambda each: int(each[1][1][1]) - each[0])
    runs = [[pair for _turn, pair in run] for _step, run in steps]
    counting = [pair for run in runs if len(run) >= _SHORTEST_RUN for pair in run]
    # Where that is the habit, a number out of turn is a slip.
    for record, number in found if len(counting) * 2 > len(records) else counting:
        record.text = record.text._replace(cell=record.text.cell.part(number.end()))
