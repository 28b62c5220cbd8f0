"""What says that a variant is right, besides bold: `Lima *`, `Lima (correct)`, or its colour.

A sign counts only where it is the sheet's habit, since `char *` and `+3` are variants too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from deckforge.model.draft import Mark
from deckforge.model.text import fold, quote
from deckforge.workbook.grid import Cell
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.labels import CHECKS, TICK, read_label
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

_SAMPLED, _LONGEST = 24, 1000
_FEWEST, _MOST = 4, 0.6  # of the questions, for a sign that we do not know
_FEWEST_HIGHLIGHTED = 10
# What may be someone's own sign, before a variant or after it. Punctuation and units may not.
_SYMBOLS = r"""[^\w\s.,;:?'"“”„‘’«»()\[\]{}%°…。，；`/\\]{1,4}"""
_BRACKETED = r"[(\[（【](?:\w{1,15}(?: \w{1,15})?|\W)[)\]）】]"
_AFFIXES = (
    rf"^(%?{_SYMBOLS}|[(\[]\w{{1,12}}[)\]]|[01TF][-.:|])[:.]?\s*(?=\S)",
    rf"(?<=\S)(?:\s*|[,;|](?=[A-Zx]$))({_SYMBOLS}|{_BRACKETED}|(?<=[\s,;|])[A-Zx])$",
)
_WORD = r"([^\W\d][^\W\d]*+(?: [^\W\d]++){0,2})[.!]?"
# Where a sign means something: <5, $5, 5+, 5!, C#, C++, Na+, A*, *.txt, =SUM(A1), Lego®.
_NOTATION = re.compile(
    r"[-<>≤≥~≈±−√$€£] ?\d.{0,12}|[\d.,]+(?:[+!]| ?[$€£x])|[A-Z]\w{0,2}(?:\+\+?|#)|\w+\+\+|[A-Z]\*"
    r"|\*\.\w+|=[A-Z]+\(.*\)|.*[®™]"
)
_ENCLOSED = re.compile(r"\[[^\[\]]{1,500}\]")
_AGAINST = re.compile("[❌❎✗✘✕✖👎🚫⛔]|~~")
_NEAR_BLACK = re.compile(r"(?i)colour #?(?:[0-3][0-9a-f]){3}")  # of text pasted from the web


class Sign(NamedTuple):
    name: str
    pattern: str  # at the start or the end of a variant; its group is what `says_right` gets
    says_right: Callable[[str], bool | None]  # None for what is no sign after all
    is_plain: bool = False  # may share a sheet with other marks
    is_on_all: bool = False  # every variant has it, or its opposite


def _match_signs(right: str) -> Callable[[str], bool]:
    return lambda sign: bool(sign) and sign[0] in right


_SIGNS = (
    Sign("a star", r"^(\*)(?!\*|\+\D)\s*(?=\S)", bool, is_plain=True),
    Sign("a star", r"(?<=[^*])(\*|\(\*\)|\[\*\])$", bool, is_plain=True),
    Sign("a tick", rf"^({TICK})\s*(?=\S)", _match_signs(CHECKS), is_plain=True),
    Sign("a tick", rf"(?<=.)\(?({TICK})\)?$", _match_signs(CHECKS), is_plain=True),
    Sign("a crossed box", r"^([☒☐□])\s*(?=\S)", _match_signs("☒"), is_on_all=True),
    Sign("a word", rf"(?<=.)[(\[{{](?:{TICK} ?)?{_WORD}[)\]}}]$", read_verdict, is_plain=True),
    Sign(
        "a word",
        rf"(?<=.)(?:\t|<?[-–—=]{{1,3}}>? |[←→;|,:/#%=@_] ?|{TICK} ?){_WORD}$",
        read_verdict,
    ),
    Sign("a word", r"(?<=\S) ([^\W\d]{2,12})$", read_verdict, is_on_all=True),
    Sign("a word", r"(?<=[a-z\d]) ([A-Z]{5,12})$", read_verdict),
    Sign("a word", r"(?<=[\w.)]) +([A-Z][a-z]{6,11})$", read_verdict, is_plain=True),  # Correct
    Sign("a word", rf"^[(\[]?{_WORD}[)\]:]\s*(?=\S)", read_verdict),
    Sign("an x", r"^[(\[] {0,4}([xX]?) {0,4}[)\]]\s*(?=\S)", _match_signs("xX")),
    Sign("an x", r"^(X(?=\t| [A-ZÀ-Þ¿])|x)(?:\t| (?![-+=*/<>^≤≥]=? |[-+=]|axis))", bool),
    Sign("an x", r"(?:\t| [(\[])([xX])[)\]]?$", bool),
    Sign("an x", r"(?<=\S) +(X)$", bool),
    Sign("an arrow", r"^([-=]+>|[→⇒➡👉])\ufe0f?\s*(?=\(?[a-hA-H][.)])", bool),
    Sign("a plus", r"^([-+–]):?(?:\s+|(?=\D))", _match_signs("+")),
    Sign("a plus", r"^[(\[]([-+– ])[)\]]\s*(?=\S)", _match_signs("+")),
    Sign("a plus", r" \(?([-+])\)?$", _match_signs("+")),
    Sign("an equals sign", r"^([=~])\s*(?=\S)", _match_signs("=")),
    Sign(
        "a 1 among 0s",
        r"(?<=\S)\s*(?:[\t;|]|(?<!\d)[,:])\s*([01])$",
        _match_signs("1"),
        is_on_all=True,
    ),
    Sign("a 1 among 0s", r"^([01])\s*(?=[^\W\d])", _match_signs("1"), is_on_all=True),
)
_BOX = Sign("a tick", r"^\[([xX ])\]\s+(?=\S)", _match_signs("xX"), is_plain=True)  # Markdown's


def read_signs(reading: SheetReading, starred: Container[QuestionCells] = ()) -> bool:
    """Takes the signs off the variants, and makes marks of them. False if there are none."""
    records = [r for r in reading.records if _has_choices(r) and not r.correct_first]
    unmarked = [r for r in records if not (r.keys or r.marks or r in starred or _has_bold(r))]
    if len(unmarked) * 2 > len(records):
        signs = _find_habits(unmarked, _SIGNS) or _find_own_sign(unmarked)
        if not signs and (_read_brackets(reading, unmarked) or _read_tints(reading, unmarked)):
            return True
    else:
        pool = unmarked if len(unmarked) >= max(3, len(records) / 5) else records
        signs = _find_habits(pool, [sign for sign in _SIGNS if sign.is_plain])
        signs = signs or (_find_own_sign(pool) if reading.is_text else [])
        if reading.is_text and pool is unmarked and not signs:
            _read_tints(reading, unmarked)  # its author has changed from bold to a colour
    if reading.is_text and not _have_only_crosses(unmarked, len(records)):
        signs += [sign for sign in (*_SIGNS, _BOX) if sign.name == "a tick" and sign not in signs]
    used = []
    for record in records if signs else ():
        for sign in signs:  # a variant may have two: `Lima ✓ (correct)`
            cells = [placed.cell for placed in record.variants]
            if found := _read_sign(sign, cells, may_all_be_wrong=reading.is_text and sign.is_plain):
                bare, chosen = found
                record.variants = [
                    placed._replace(cell=cell)
                    for placed, cell in zip(record.variants, bare, strict=True)
                ]
                record.marks += [Mark(chosen)] if chosen else []
                used.append(sign.name)
    reading.marked_by += [name for name in dict.fromkeys(used) if name not in reading.marked_by]
    return bool(used)


def _read_brackets(reading: SheetReading, records: list[QuestionCells]) -> bool:
    """`[Lima]`, on just one variant of most questions."""
    enclosed = {
        record: [n for n, v in enumerate(record.variants) if _ENCLOSED.fullmatch(v.cell.text)]
        for record in records
    }
    single = {record: found[0] for record, found in enclosed.items() if len(found) == 1}
    if len(single) < max(_FEWEST, _MOST * len(records)) or len({*single.values()}) < 2:
        return False
    if not any(record.variants[n].cell.text[1].isalpha() for record, n in single.items()):
        return False  # a list among tuples and sets
    for record, index in single.items():
        record.variants[index] = record.variants[index].part(1, -1)
        record.marks.append(Mark((index,)))
    reading.marked_by.append("brackets")
    return True


def _have_only_crosses(unmarked: list[QuestionCells], questions: int) -> bool:
    """They may be a ballot's, so they stay for the author to name as the mark."""
    sample = _take_sample(unmarked)
    signs = ["".join(cell.text for cell in cells) for cells in sample]
    crossed = sum(bool(_AGAINST.search(text)) and {*CHECKS}.isdisjoint(text) for text in signs)
    return len(unmarked) * 2 > questions and crossed >= _MOST * len(sample)


def _has_choices(record: QuestionCells) -> bool:
    """An open question leaves the other variants' columns empty."""
    variants = record.variants
    return len(variants) > 1 and bool(
        variants[1].cell.text or any(v.cell.text for v in variants[2:])
    )


def _has_bold(record: QuestionCells) -> bool:
    """On some variants, and not on all."""
    cells = [placed.cell for placed in record.variants if placed.cell.spans]
    return 0 < sum(cell.is_bold() for cell in cells) < len(record.variants)


def _take_sample(pool: list[QuestionCells]) -> list[list[Cell]]:
    return [[v.cell for v in r.variants] for r in pool[:: len(pool) // _SAMPLED + 1]]


def _find_own_sign(pool: list[QuestionCells]) -> list[Sign]:
    """Whatever stands on just one variant of most questions, unless it ends each list."""
    sample = _take_sample(pool)
    for pattern in _AFFIXES:
        found = [[re.search(pattern, cell.text[:_LONGEST]) for cell in cells] for cells in sample]
        rows = [[each[1] if each else "" for each in row] for row in found]
        lone = Counter(text for row in rows for text in row if text and row.count(text) == 1)
        are_labels = sum(count >= _MOST * len(sample) for count in lone.values()) > 2  # 🅰, 🅱, 🅲
        for text, count in [] if are_labels else lone.most_common(1):
            places = {(row.index(text), row[::-1].index(text)) for row in rows if text in row}
            is_symbol = pattern is _AFFIXES[0] and not any(map(str.isalnum, text))
            is_symbol &= any(from_end for _place, from_end in places)  # `→ Bo` is an open answer
            moves = is_symbol or all(len(set(side)) > 1 for side in zip(*places, strict=True))
            signed = {each.string for row in found for each in row if each and each[1] == text}
            is_name = len(signed) < (2 if text[0] in "([" else 3)  # C++, again and again
            is_name |= text.isalpha() and _is_part_of_names(text, signed, rows)
            moves &= not _opens_list(text, places, sample)
            is_usual = count >= max(_FEWEST, _MOST * len(sample))
            if is_usual and moves and not (is_name or _may_deny(text)):
                others = Counter(each for row in rows for each in row if each != text)
                verdicts = {each: False for each, n in others.items() if each and n > len(rows)}
                sign = Sign(quote(text), pattern, (verdicts | {text: True}).get)
                return [] if _is_content(sign, sample) else [sign]
    return []


def _opens_list(sign: str, places: set[tuple[int, int]], sample: list[list[Cell]]) -> bool:
    """It is always on the first variant, and the last one ends with it or with its mirror image."""
    closing = sign[::-1].translate(str.maketrans("<‹⟨", ">›⟩"))
    ends = ("".join(cell.text for cell in cells).endswith(closing) for cells in sample)
    return not any(place for place, _from_end in places) and sum(ends) >= _MOST * len(sample)


def _may_deny(sign: str) -> bool:
    """A cross may as well mean wrong, and `(selected)` is only what somebody thought."""
    is_against = read_verdict(sign) is False or bool(_AGAINST.search(sign))
    return is_against or fold(sign) in load_heap_words("not_a_mark")


def _is_part_of_names(letter: str, signed: set[str], rows: list[list[str]]) -> bool:
    """As the C of `Vitamin C` is: it follows few words, or other letters stand where it does."""
    words = {text.removesuffix(letter).split()[-1].lower() for text in signed if text[1:].strip()}
    others = {each for row in rows for each in row if each.isalpha() and each != letter}
    return len(words) * 2 <= sum(letter in row for row in rows) or len(others) > 1


def _is_content(sign: Sign, sample: list[list[Cell]]) -> bool:
    """It nearly always stands in a notation, or is often all that parts `char*` from `char`."""

    def unlabel(cell: Cell) -> str:
        return cell.text[label.end if (label := read_label(cell.text)) else 0 :].strip()

    signed = [(cells, found) for cells in sample if (found := _read_sign(sign, cells))]
    notations = twins = 0
    for cells, (bare, chosen) in signed:
        notations += all(_NOTATION.fullmatch(unlabel(cells[index])) for index in chosen)
        twins += len({*map(unlabel, bare)}) < len({*map(unlabel, cells)})
    return notations >= _MOST * len(signed) or twins * 3 >= len(signed)


def _read_tints(reading: SheetReading, records: list[QuestionCells]) -> bool:
    """A colour or the like that sets one variant off in most questions is their mark."""
    tinted = {
        r: [_list_tints(v.cell, is_text=reading.is_text) for v in r.variants] for r in records
    }
    found: dict[str, dict[QuestionCells, tuple[int, ...]]] = defaultdict(dict)
    for record, variants in tinted.items():
        for name in set().union(*variants) - set.intersection(*variants):
            found[name][record] = tuple(n for n, names in enumerate(variants) if name in names)
    counts = {name: sum(len(each) == 1 for each in its.values()) for name, its in found.items()}
    # One that is set aside may have lost the very line that is marked.
    unfit = {record for record in records if record.unfit}
    usual = [
        name
        for name in sorted(found)
        if counts[name] >= max(3, _MOST * (len(records) - len(unfit - found[name].keys())))
        or (reading.is_text and _marks_some(name, found[name], len(records)))
    ]
    covered = (
        len({n for name in usual for n in found[name].get(r, ())}) == len(r.variants)
        for r in records
    )
    if sum(covered) * 2 > len(records):
        return False  # each variant has a colour of its own
    usual = [name for name in usual if not _is_a_look(name, found[name], len(records))]
    # A second colour may correct the first, so that question gets two marks.
    kinds = {name.split()[0] for name in usual}
    everywhere = {n for n in found if sum(len(x) > 1 for x in found[n].values()) * 2 > len(records)}
    for name in sorted(found.keys() - everywhere - (kinds - {*usual})):
        for record, chosen in found[name].items() if name.split()[0] in kinds else ():
            is_ground = 1 < len(chosen) == len(record.variants) - 1  # a band of every other row
            record.marks += [Mark(chosen)] * (Mark(chosen) not in record.marks and not is_ground)
    reading.marked_by += sorted(kinds)
    return bool(usual)


def _marks_some(name: str, tinted: dict[QuestionCells, tuple[int, ...]], questions: int) -> bool:
    """A student highlights the answers that are known so far: whole variants, and one at a time."""

    def is_whole(cell: Cell) -> bool:
        own = (tint for tint in cell.tints if tint.name.startswith(name))
        return sum(tint.end - tint.start for tint in own) + 5 >= len(cell.text)

    lone = [
        its[0] for r, its in tinted.items() if not its[1:] and is_whole(r.variants[its[0]].cell)
    ]
    is_usual = len(lone) >= max(_FEWEST_HIGHLIGHTED, questions / 5, 0.8 * len(tinted))
    return name.startswith("highlighting") and is_usual and len({*lone}) > 2


def _is_a_look(name: str, tinted: dict[QuestionCells, tuple[int, ...]], questions: int) -> bool:
    """On every c), say. Some authors do put the right one first, and colour it too."""
    places = Counter(tinted.values())
    if name.startswith(("labels", "shading")):  # these are often left over from typing or pasting
        return max(places.values()) > 0.7 * len(tinted)
    return len(tinted) == questions > _FEWEST and len(places) == 1 and (0,) not in places


def _list_tints(cell: Cell, *, is_text: bool) -> set[str]:
    """Each by its shade and by its kind, since an author may have used two yellows."""
    names = {tint.name for tint in cell.tints if not _NEAR_BLACK.fullmatch(tint.name)}
    italic = sum(span.end - span.start for span in cell.spans if span.italic) if is_text else 0
    kinds = {name.split()[0] for name in names}
    return names | kinds | ({"italics"} if italic and italic + 4 >= len(cell.text) else set())


def _find_habits(pool: list[QuestionCells], signs: Sequence[Sign]) -> list[Sign]:
    sample = _take_sample(pool)
    # What a word means is looked up in every language, which a few surnames should not cause.
    shaped = sum(any(_find_sign(sign, c) for sign in signs for c in cells) for cells in sample)
    if shaped * 2 <= len(sample):
        return []
    found = [[sign for sign in signs if _read_sign(sign, cells)] for cells in sample]
    counts = Counter(sign for its in found for sign in its)
    plain = sum(any(sign.is_plain for sign in its) for its in found)
    return [
        sign
        for sign, count in counts.most_common()
        if (plain if sign.is_plain else count) * 2 > len(sample) and not _is_content(sign, sample)
    ]


def _find_sign(sign: Sign, cell: Cell, *, has_label: bool = True) -> re.Match[str] | None:
    """In `a) Correct` the word is the variant. `8 - correct` only looks as if it had a label."""
    found = re.search(sign.pattern, cell.text) if len(cell.text) < _LONGEST else None
    label = read_label(cell.text) if has_label and found and found.start() else None
    is_all = found and label and cell.text[label.end :].strip() == found[1]
    return None if is_all else found


def _read_sign(
    sign: Sign, cells: Sequence[Cell], *, may_all_be_wrong: bool = False
) -> tuple[list[Cell], tuple[int, ...]] | None:
    """The bare variants and the right ones, if the sign tells some from the others."""
    if not any(found := [_find_sign(sign, cell, has_label=False) for cell in cells]):
        return None
    labels = [read_label(cell.text.lstrip("* ")) for cell in cells if cell.text]
    if all(label and label.letter == index for index, label in enumerate(labels[:2])):
        found = [_find_sign(sign, cell) for cell in cells]
    verdicts = [each and sign.says_right(each[1]) for each in found]
    filled = [verdict for verdict, cell in zip(verdicts, cells, strict=True) if cell.text]
    is_told = any(filled) or (may_all_be_wrong and False in filled)
    if not is_told or all(filled) or (sign.is_on_all and None in filled):
        return None
    bare = [
        cell
        if not each or verdict is None
        else (cell.part(0, each.start()) if each.start() else cell.part(each.end()))
        for cell, each, verdict in zip(cells, found, verdicts, strict=True)
    ]
    return bare, tuple(index for index, verdict in enumerate(verdicts) if verdict)
