"""Respells the labels of variants in running text: `а)`, `A、`, `a.Lima` and `A Lima` become `a)`.

Each of these may be an initial or a word, so it is a label only in a series that begins with a.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.labels import (
    ALPHABETS,
    CHECKS,
    CYRILLIC,
    LOOKALIKES,
    is_in_brackets,
    read_label,
)
from deckforge.workbook.layouts.text.text_lines import Line, count_steps

_ALPHABETS = (*ALPHABETS, CYRILLIC, LOOKALIKES)
_POSITIONS = {
    letter: [alphabet.index(letter) for alphabet in _ALPHABETS if letter in alphabet]
    for letter in "".join(_ALPHABETS).replace(" ", "")
}
_LETTER = f"[{''.join(_POSITIONS)}]"
_CERTAIN = ")）、．"
_LABEL = re.compile(
    rf"(?:(?<![^\s?？。;])[*+{CHECKS}]?[(（]?|^[-+=#])(?P<letter>{_LETTER})(?P<stop>[-.:/{_CERTAIN}])"
    rf"|^[*+]?(?P<bare>{_LETTER})(?P<space>\s)",
    re.IGNORECASE,
)
_LONE_LETTER = re.compile(rf"(?<![^\W\d]){_LETTER}(?![^\W\d])", re.IGNORECASE)
_LISTED_KEY = re.compile(
    rf"(?:(?<=[\d\t])|(?<=\d[-–.)])|(?<=\d[-–.)] )|(?<=\d [-–] )){_LETTER}(?![^\t,;. ]| ?[^\W\d])",
    re.IGNORECASE,
)
_LEADING_LETTER = re.compile(rf"[(（]?({_LETTER})[.{_CERTAIN}]", re.IGNORECASE)
_DIGIT = re.compile(rf"(?:[-+*{CHECKS}] ?)?\(?([1-9])([.)])(?!\d)")
_SECOND = re.compile(r"\W{0,3}[bB][.)]")
_OTHER_LIST = re.compile(r"(?i)(?<![^\W\d])[bб][.)．、）]|^\(?1[.)]")
_CIRCLED, _CIRCLED_LABEL = tuple("①②③④⑤"), re.compile("([①-⑤])[.)]?")
_ROMAN = ("i", "ii", "iii", "iv", "v")
_ROMAN_LABEL = re.compile(  # without `(?a:`, the Turkish İ and ı would match too
    r"(?i)(?:^|(?<=\s))\(?((?a:i{1,3}|i?v))(?:\)|\.(?=\s)|(?<=: [iv])$|(?<=: i[iv])$|(?<=: iii)$)"
)
_TIGHT_LABEL = re.compile(r"[(（]?(?<![A-Za-z*+])([A-H])([.．、)）])")
_BARE_LABEL = re.compile(r"(?:^|(?<=\t)|(?<=  ))[A-H](?=[\u3040-\u9fff])")
_UNCLOSED_LABEL = re.compile(r"[A-H][\d①-⑳《\u3040-\u9fff]")
_BOXED_LABEL = re.compile(r"(?<!\S)[【〔]([A-H])[】〕](?=.)")
_UNSPACED_PAIR = re.compile(r"A\. ?[\u3040-\u9fff]+\s+B\. ?[\u3040-\u9fff]+")
_NUMBERED_LABEL = re.compile(r"\d{1,3}([A-Ea-e])[.)] ")
_LISTED_NUMBER = re.compile(r"a\) (\d{1,3})\.?")
_ANY_LABEL = re.compile(r"[*+]?([^\W\d])[.)]")
_LEADING_KEY = re.compile(r"(?:_+ ?([A-Ha-h])? ?_+|([A-H])\)?(?=\s))\s*(\d{1,3})[.)]\s*(?=[^\W\d])")
_RARE = 5  # one question in so many
_FARTHEST = 6  # lines from one label to the next


class _Found(NamedTuple):
    row: int
    column: int  # of the letter
    letter: str
    stop: str  # the sign after it
    leads: bool  # its line
    is_apart: bool  # after a wide gap, as in a second column


_Series = dict[int, _Found]  # by position, in the order found


def respell_labels(lines: list[Line]) -> None:
    for line in lines:
        _space_labels(line)
    _close_bare_labels(lines)
    _remove_label_numbers(lines)
    _respell_listed_numbers(lines)
    _respell_numerals(lines)
    _respell_slips(lines)
    _move_leading_keys(lines)
    found = [s for s in _find_series(lines) if _is_series(s) or _is_unspaced_pair(s, lines)]
    if len(found) * _RARE < sum(line.asks for line in lines):  # in few questions, they may be text
        found = [series for series in found if not _may_be_text(series, lines)]
    odd = [series for series in found if not _is_usual(series, lines)]
    for series in found:
        lines[series[0].row].second_label = series[1].letter
    for series in odd:
        # Within a line, `a.x b.y c.z` may be code, unless it is the file's habit.
        is_plain = all(x.leads or x.is_apart or x.stop in _CERTAIN for x in series.values())
        is_plain = is_plain or _is_unspaced_pair(series, lines)
        for position, label in series.items() if is_plain or len(odd) * 4 > len(found) else ():
            _respell(lines[label.row], label.column, f"{MARKERS[position]})")


def _space_labels(line: Line) -> None:
    """Chinese needs no spaces between its variants: `(A)甲(B)乙(C)丙`."""
    if line.text.isascii() or line.is_fenced or len(line.text) > 2000:
        return
    text = _BOXED_LABEL.sub(r"(\1)", line.text.replace("\u3000", " "))
    line.cell = line.cell._replace(text=text)
    bare = [*_BARE_LABEL.finditer(line.text)]
    if bare[1:] and not bare[0].start() and "".join(x[0] for x in bare) in MARKERS.upper():
        for label in reversed(bare):  # `A甲  B乙`
            line.cell = _widen(line.cell, label.end(), 1)
            _respell(line, label.end(), "、")
    found = [x for x in _TIGHT_LABEL.finditer(line.text) if line.text[x.end() :]]  # not `in 3D.`
    letters, leads = "".join(x[1] for x in found), bool(found) and not found[0].start()
    is_series = letters in MARKERS.upper() and len(letters) > (1 if leads else 2)
    if is_series and all(a.end() < b.start() and a[2] == b[2] for a, b in pairwise(found)):
        for label in reversed(found):
            if line.text[: label.start()][-1:].strip():
                line.cell = _widen(line.cell, label.start(), 1)


def _close_bare_labels(lines: list[Line]) -> None:
    """`A甲`, `B乙` and `C丙`, on a line each. In `A型`, `B型` and `C型` the letters are content."""

    def is_list(run: list[Line], below: list[Line]) -> bool:
        is_series = MARKERS.upper().startswith("".join(line.text[0] for line in run))
        has_own_variants = any(_TIGHT_LABEL.match(line.text) for line in below[:2])
        seconds = {line.text[1] for line in run}
        is_varied = len(seconds) > 1 and len({line.text[1:] for line in run}) == len(run)
        return len(run) > 2 and is_series and is_varied and not has_own_variants

    runs = [[*run] for _, run in groupby(lines, lambda x: bool(_UNCLOSED_LABEL.match(x.text)))]
    lists = [
        a for a, b in pairwise([*runs, []]) if _UNCLOSED_LABEL.match(a[0].text) and is_list(a, b)
    ]
    if any(_BARE_LABEL.match(run[0].text) for run in lists):  # or else `A1`, `B2` may be squares
        for line in chain.from_iterable(lists):
            line.cell = _widen(line.cell, 1, 1)
            _respell(line, 1, "、")


def _remove_label_numbers(lines: list[Line]) -> None:
    """`7A)`, `7B)` and `7C)` are the variants of question 7."""
    found = [(line, label) for line in lines if (label := _NUMBERED_LABEL.match(line.text))]
    are_parts = sum("?" in line.text for line, _label in found) * 4 > len(found)
    labelled = {id(line) for line, _label in found}
    runs = groupby(lines, lambda line: id(line) in labelled)
    lists = sum(is_labelled and 2 < len([*run]) <= len(MARKERS) for is_labelled, run in runs)
    asked = sum("?" in line.text for line in lines)
    for line, label in found if lists >= max(3, asked / 2) and not are_parts else ():
        line.cell = line.cell.part(label.start(1))


def _respell_listed_numbers(lines: list[Line]) -> None:
    """A page pasted into Word makes a list of each question's number: `a) 7`, `a) 8`."""
    found = [(line, number) for line in lines if (number := _LISTED_NUMBER.fullmatch(line.text))]
    steps = count_steps(int(number[1]) for _line, number in found)
    if steps >= max(5, 0.8 * len(found)) and not any(_SECOND.match(x.text) for x in lines):
        for line, number in found:
            line.cell = Cell(f"{number[1]}.")


def _respell_numerals(lines: list[Line]) -> None:
    """① ② ③ and i) ii) iii) become digits or letters, unless they list a question's statements."""
    lettered = sum(bool(_OTHER_LIST.search(line.text)) for line in lines)
    for numerals, pattern in ((_CIRCLED, _CIRCLED_LABEL), (_ROMAN, _ROMAN_LABEL)):
        short = (line for line in lines if len(line.text) < 2000 and not line.is_fenced)
        found = [(line, each) for line in short for each in pattern.finditer(line.text)]
        order = [numerals.index(each[1].lower()) for _line, each in found]
        lists = sum(order[n : n + 3] == [0, 1, 2] for n in range(len(order)))
        if lists >= max(3, lettered * 2, sum("?" in line.text for line in lines) / 2):
            for (line, each), index in reversed([*zip(found, order, strict=True)]):
                end = each.end() - each.start(1)
                label = f"{MARKERS[index]})".ljust(end)
                line.cell = _widen(line.cell, each.end(), len(label) - end)
                _respell(line, each.start(1), label)


def _widen(cell: Cell, index: int, count: int) -> Cell:
    """With so many spaces at the index."""

    def move(edge: int, *, is_end: bool = False) -> int:
        return edge + count * (edge >= index + is_end)

    return Cell(
        cell.text[:index] + " " * count + cell.text[index:],
        tuple(x._replace(start=move(x.start), end=move(x.end, is_end=True)) for x in cell.spans),
        cell.oddity,
        tints=tuple(
            x._replace(start=move(x.start), end=move(x.end, is_end=True)) for x in cell.tints
        ),
    )


def _respell_slips(lines: list[Line]) -> None:
    """After A. and B., `S.` is the third label, if D. follows. Keys then name it so too."""
    labels = [_ANY_LABEL.match(line.text) if not line.is_fenced else None for line in lines]
    typed = ["" if found is None else found[1] for found in labels]
    slips: Counter[tuple[str, str]] = Counter()
    for index in range(2, len(lines) - 1):
        a, b, letter, d = typed[index - 2 : index + 2]
        if a + b + d in ("abd", "ABD") and letter and letter.lower() not in _POSITIONS:
            slips[letter, own := chr(ord(b) + 1)] += 1
            _respell(lines[index], len(lines[index].text.partition(letter)[0]), own)
    for (letter, own), count in slips.items():
        for line in lines if count > 2 else ():
            if re.fullmatch(rf"[^?]{{2,30}}[:：] ?{letter}", line.text):
                _respell(line, len(line.text) - 1, own)


def _move_leading_keys(lines: list[Line]) -> None:
    """A test has a gap for the key before each number: `__B__ 7. Who?` becomes `7. [B] Who?`."""
    found = [(line, gap) for line in lines if (gap := _LEADING_KEY.match(line.text))]
    steps = count_steps(int(gap[3]) for _line, gap in found)
    if steps >= max(5, 0.85 * len(found) - 1, sum("?" in line.text for line in lines) / 2):
        for line, gap in found:
            key = [Cell(f"[{letter}]") for letter in gap.groups()[:2] if letter]
            line.cell = join_cells([Cell(f"{gap[3]}."), *key, line.cell.part(gap.end())])


def respell_numbers(lines: list[Line]) -> None:
    """Where short lists 1, 2, 3 are about as many as the questions, they are their variants."""
    runs: list[list[tuple[Line, re.Match[str]]]] = [[]]
    for line in lines:
        found = None if line.is_fenced else _DIGIT.match(line.text)
        run = runs[-1]
        if found and found[1] == "1":
            if len(run) > 2 and len(run) != len(runs[-2]):
                run.pop()  # the next question, whose number happens to follow
            runs.append([(line, found)])
        elif found and run and (int(found[1]), found[2]) == (len(run) + 1, run[0][1][2]):
            run.append((line, found))
        elif run:
            runs.append([])
    asking = (sum("?" in x.text for x, _ in run) for run in runs)
    lists = [run for run, n in zip(runs, asking, strict=True) if len(run) > max(1, 3 * n)]
    lists = [run for run in lists if len(run) <= len(MARKERS)]
    lettered = sum(bool(_SECOND.match(line.text)) for line in lines)
    if len(lists) >= max(3, lettered * 2, sum("?" in line.text for line in lines) / 2):
        for line, found in chain.from_iterable(lists):
            _respell(line, found.start(1), f"{MARKERS[int(found[1]) - 1]})")


def respell_keys(lines: list[Line]) -> None:
    """After `Answer:`, alone on a line, or in a list of numbers and letters.

    Cyrillic В is the third after А and Б, but it is also typed for the Latin B.
    """
    seconds = {line.second_label for line in lines} - {""}
    is_foreign = not all(map(str.isascii, seconds))
    columns = [[] if line.is_fenced else _find_keys(line, is_foreign=is_foreign) for line in lines]
    letters = {line.text[x].lower() for line, its in zip(lines, columns, strict=True) for x in its}
    has_russian_keys = bool(letters & {"б", "г"})
    second = ""
    for line, its_columns in zip(lines, columns, strict=True):
        second = line.second_label or second
        is_russian = second == "б" or (has_russian_keys and "б" not in seconds)
        is_mixed = "б" in seconds and len(seconds) > 1 and any(map(str.isdigit, line.text))
        for column in its_columns:
            letter = line.text[column]
            if (letter == "B" and is_russian and has_russian_keys) or (letter in "вВ" and is_mixed):
                _respell(line, column, "?")
            elif not letter.isascii() and (positions := _POSITIONS.get(letter.lower())):
                _respell(line, column, MARKERS[positions[0 if is_russian else -1]])


def _find_keys(line: Line, *, is_foreign: bool) -> list[int]:
    start = line.start if line.is_key else 0
    if len(line.text) < 2000 and not any(map(str.isalpha, _LONE_LETTER.sub("", line.text[start:]))):
        is_variant = line.letter is not None
        return [] if is_variant else [x.start() for x in _LONE_LETTER.finditer(line.text, start)]
    if len(listed := [*_LISTED_KEY.finditer(line.text[:2000])]) > 4 and line.letter is None:
        return [found.start() for found in listed]
    found = _LEADING_LETTER.match(line.text, start or line.start)
    is_label = found and (found[0][-1] == ")" or (is_foreign and line.is_key))
    return [found.start(1)] if found and is_label else []


def _find_series(lines: list[Line]) -> Iterator[_Series]:
    series: _Series = {}
    for label in _find_labels(lines):
        positions = _POSITIONS.get(label.letter, [])
        last = next(reversed(series.values()), None)
        if last and _may_follow(last, label):
            wanted = next(n for n in range(len(series) + 1) if n not in series)
            free = [n for n in positions if n == wanted or (label.is_apart and n not in series)]
            if free:
                series[wanted if wanted in free else max(free)] = label
                continue
        if 0 in positions and (label.leads or not last or not last.leads or last.row < label.row):
            yield series
            series = {0: label}
    yield series


def _find_labels(lines: list[Line]) -> Iterator[_Found]:
    for row, line in enumerate(lines):
        is_text = not line.is_fenced and line.level is None
        for found in islice(_LABEL.finditer(line.text if is_text else ""), 20):
            column = found.start("letter" if found["letter"] else "bare")
            if found["stop"] == ")" and "(" not in found[0] and is_in_brackets(line.text, column):
                continue  # `(not A) and (not B)`
            before = line.text[max(found.start() - 2, 0) : found.start()]
            leads = not any(map(str.isalnum, line.text[:column][:9].replace("[x]", "")))
            is_apart = not leads and (before.isspace() or "\t" in before)
            stop = found["stop"] or " "
            yield _Found(row, column, line.text[column].lower(), stop, leads, is_apart)


def _may_follow(last: _Found, label: _Found) -> bool:
    if " " in (last.stop, label.stop):
        return label.leads and last.leads and label.row == last.row + 1
    if label.stop == "-" and last.stop != "-" and label.row > last.row + 1:
        return False  # `e-mail`, where a line of the next question begins
    if label.leads:
        return label.row - last.row <= _FARTHEST
    return label.row == last.row and (label.stop == last.stop or label.is_apart)


def _is_series(series: _Series) -> bool:
    stops = "".join(label.stop for label in series.values())
    are_lines = all(x.leads and x.row - series[0].row < 2 for x in series.values())
    is_sure = not stops.strip(_CERTAIN) or (are_lines and stops == "..")
    return 1 in series and (len(series) > 2 or is_sure)


def _may_be_text(series: _Series, lines: list[Line]) -> bool:
    """`A.Smith` above `B.Jones`, or `a.id = b.id` within a line."""
    rests = [lines[x.row].text[x.column + 1 : x.column + 3] for x in series.values()]
    are_tight = all(rest[:1] == "." and rest[1:].isalpha() for rest in rests)
    are_names = len(series) < 4 and all(map(str.isupper, rests))
    is_code = not series[0].leads and any(map(str.islower, rests))
    return are_tight and (are_names or is_code)


def _is_unspaced_pair(series: _Series, lines: list[Line]) -> bool:
    """`A.正确 B.错误`: no initial stands before a Chinese or Japanese word."""
    return len(series) == 2 and bool(_UNSPACED_PAIR.fullmatch(lines[series[0].row].text))


def _is_usual(series: _Series, lines: list[Line]) -> bool:
    texts = [lines[x.row].text[x.column : x.column + 4] for x in series.values()]
    are_alike = len({(text[0].islower(), text[1]) for text in texts}) == 1
    is_latin = all(text[:2].isascii() and read_label(text) for text in texts)
    is_latin &= [*series] == sorted(series)  # not a) and c) above b) and d)
    return is_latin and (are_alike or all(x.leads for x in series.values()))


def _respell(line: Line, column: int, new: str) -> None:
    """Letter for letter, so that bold and colour stay where they are."""
    before, after = line.text[:column], line.text[column + len(new) :]
    before = before[:-1] + "(" if before.endswith("（") else before
    line.cell = line.cell._replace(text=before + new + after)
