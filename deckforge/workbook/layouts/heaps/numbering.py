"""Numbers and labels typed in a heap, `Câu 12:` or a stray `C.`, which a card must not show."""

import re
from itertools import groupby

from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells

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


def remove_stray_labels(records: list[QuestionCells]) -> None:
    """Only some variants have theirs. An initial, `C. Darwin`, would stand in any column."""
    found = [
        (record, index, label)
        for record in records
        for index, placed in enumerate(record.variants if record.letters else ())
        if placed.cell.text[:1].isalpha() and (label := read_label(placed.cell.text))
    ]
    own = [(r, i, label) for r, i, label in found if r.letters[i : i + 1] == (label.letter,)]
    if len(own) >= 0.9 * len(found) and len(own) > 4 and len({index for _r, index, _l in own}) > 1:
        for record, index, label in own:
            cell, place = record.variants[index]
            if cell.text[label.end :]:
                record.variants[index] = PlacedCell(cell.part(label.end), place)
