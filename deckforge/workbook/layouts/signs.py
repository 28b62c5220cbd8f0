"""Signs and words typed beside a variant to say that it is right: `Lima *`, `Lima (correct)`.

A sign counts only where it is the sheet's habit, since `char *` and `+3` are variants too.
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from deckforge.model.draft import Mark
from deckforge.workbook.grid import Cell
from deckforge.workbook.layouts.heap_words import verdict_of
from deckforge.workbook.layouts.labels import CHECKS, TICK
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

_SAMPLED, _LONGEST = 24, 1000
_WORD = r"([^\W\d][^\W\d]*+(?: [^\W\d]++){0,2})[.!]?"


class Sign(NamedTuple):
    name: str
    pattern: str  # at the start or the end of a variant; its group is what `says_right` gets
    says_right: Callable[[str], bool | None]  # None for what is no sign after all
    is_plain: bool = False  # may share a sheet with other marks
    is_on_all: bool = False  # every variant has it, or its opposite


def _among(right: str) -> Callable[[str], bool]:
    return lambda sign: bool(sign) and sign[0] in right


_SIGNS = (
    Sign("a star", r"^(\*)(?!\*)\s*(?=\S)", bool, is_plain=True),
    Sign("a star", r"(?<=[^*])(\*|\(\*\)|\[\*\])$", bool, is_plain=True),
    Sign("a tick", rf"^({TICK})\s*(?=\S)", _among(CHECKS), is_plain=True),
    Sign("a tick", rf"(?<=.)\(?({TICK})\)?$", _among(CHECKS), is_plain=True),
    Sign("a crossed box", r"^([☒☐□])\s*(?=\S)", _among("☒"), is_on_all=True),
    Sign("a word", rf"(?<=.)[(\[{{](?:{TICK} ?)?{_WORD}[)\]}}]$", verdict_of, is_plain=True),
    Sign("a word", rf"(?<=.)(?:\t|<?[-–—=]{{1,3}}>? |[←→;|,:/#] ?|{TICK} ?){_WORD}$", verdict_of),
    Sign("a word", r"(?<=\S) ([^\W\d]{2,12})$", verdict_of, is_on_all=True),
    Sign("a word", r"(?<=[a-z\d]) ([A-Z]{5,12})$", verdict_of),
    Sign("a word", rf"^[(\[]?{_WORD}[)\]:]\s*(?=\S)", verdict_of),
    Sign("an x", r"^[(\[]([xX ]?)[)\]]\s*(?=\S)", _among("xX")),
    Sign("an x", r"^([xX])\t", bool),
    Sign("an x", r"(?:\t| [(\[])([xX])[)\]]?$", bool),
    Sign("a plus", r"^([-+–])(?:\s+|(?=\D))", _among("+")),
    Sign("a plus", r" \(?([-+])\)?$", _among("+")),
    Sign("an equals sign", r"^([=~])\s*(?=\S)", _among("=")),
    Sign("a 1 among 0s", r"(?<=\S)\s*[\t;|]\s*([01])$", _among("1"), is_on_all=True),
    Sign("a 1 among 0s", r"^([01])\s*(?=[^\W\d])", _among("1"), is_on_all=True),
)


def read_signs(reading: SheetReading, starred: Container[QuestionCells] = ()) -> bool:
    """Takes the signs off the variants, and makes marks of them. False if there are none."""
    records = [r for r in reading.records if len(r.variants) > 1 and not r.correct_first]
    unmarked = [
        r
        for r in records
        if not (r.keys or r.marks or r in starred or any(v.cell.spans for v in r.variants))
    ]
    if len(unmarked) * 2 > len(records):
        signs = _habits(unmarked, _SIGNS)
    else:
        pool = unmarked if len(unmarked) >= max(3, len(records) / 5) else records
        signs = _habits(pool, [sign for sign in _SIGNS if sign.is_plain])
    for record in records if signs else ():
        cells = [placed.cell for placed in record.variants]
        for sign in signs:
            if found := _read(sign, cells):
                bare, chosen = found
                record.variants = [
                    placed._replace(cell=cell)
                    for placed, cell in zip(record.variants, bare, strict=True)
                ]
                record.marks.append(Mark(chosen))
                break
    reading.marked_by += dict.fromkeys(sign.name for sign in signs)
    return bool(signs)


def _habits(pool: list[QuestionCells], signs: Sequence[Sign]) -> list[Sign]:
    sample = [[v.cell for v in r.variants] for r in pool[:: len(pool) // _SAMPLED + 1]]
    found = [[sign for sign in signs if _read(sign, cells)] for cells in sample]
    counts = Counter(sign for its in found for sign in its)
    plain = sum(any(sign.is_plain for sign in its) for its in found)
    return [
        sign
        for sign, count in counts.most_common()
        if (plain if sign.is_plain else count) * 2 > len(sample)
    ]


def _read(sign: Sign, cells: Sequence[Cell]) -> tuple[list[Cell], tuple[int, ...]] | None:
    """The bare variants and the right ones, if the sign tells some from the others."""
    found = [re.search(sign.pattern, c.text) if len(c.text) < _LONGEST else None for c in cells]
    if not any(found):
        return None
    verdicts = [each and sign.says_right(each[1]) for each in found]
    filled = [verdict for verdict, cell in zip(verdicts, cells, strict=True) if cell.text]
    if not any(filled) or all(filled) or (sign.is_on_all and None in filled):
        return None
    bare = [
        cell
        if not each or verdict is None
        else (cell.part(0, each.start()) if each.start() else cell.part(each.end()))
        for cell, each, verdict in zip(cells, found, verdicts, strict=True)
    ]
    return bare, tuple(index for index, verdict in enumerate(verdicts) if verdict)
