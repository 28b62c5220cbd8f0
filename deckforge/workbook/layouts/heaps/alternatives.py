"""Open answers that list other spellings, for a program to accept: `Nine//9`, `Bo|Bo Diddley`."""

import re
from collections import Counter
from itertools import permutations

from deckforge.model.draft import Entry, Unfit
from deckforge.model.text import fold, quote
from deckforge.workbook.layouts.question_cells import QuestionCells

_SIGN = re.compile(r"(?<=[^\s:/|])(//|\|\|?)(?=[^\s/|])")
_FEWEST, _MOST_PARTS = 4, 12


def split_alternatives(records: list[QuestionCells]) -> None:
    """Only if the parts often repeat each other. Else they may be variants, and none is marked."""
    opened = (r for r in records if len(r.variants) == 1 and r.marks)
    signs = {r: found[1] for r in opened if (found := _SIGN.search(r.variants[0].cell.text[:500]))}
    for sign, count in Counter(signs.values()).items():
        parted = {r: r.variants[0].cell.text.split(sign) for r in signs if signs[r] == sign}
        are_spellings = sum(map(_overlap, parted.values())) * 3 >= count
        for record, (first, *others) in parted.items() if count >= _FEWEST else ():
            answer = record.variants[0]
            if are_spellings and "accepted" not in record.details:
                record.variants = [answer.part(0, len(first))]
                accepted = "; ".join(filter(None, map(str.strip, others)))
                record.details["accepted"] = Entry(accepted, answer.place)
            elif count * 20 > len(records):
                record.unfit = record.unfit or Unfit("unclear", quote(answer.cell.text, 40))


def _overlap(parts: list[str]) -> bool:
    folded = [fold(part).replace(" ", "") for part in parts[:_MOST_PARTS]]
    return any(len(one) > 2 and one in other for one, other in permutations(folded, 2))
