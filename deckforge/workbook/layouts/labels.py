"""Signs typed around a variant: its label, such as `a)`, and `**asterisks**` for bold."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from deckforge.model.text import Span
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS

# The letters that label variants, in their order. В is in two of them, so its file must tell which.
CYRILLIC = "абвгдежз"
LOOKALIKES = "авс е"  # Cyrillic, typed for A, B, C and E
ALPHABETS = (
    MARKERS,
    "ａｂｃｄｅｆ",
    "αβγδε",
    "אבגדה",
    "أبجده",
    "ابجده",
    "กขคงจ",
    "कखगघ",
    "अबसद",
    "アイウエオ",
    "甲乙丙丁",
    "가나다라마",
)
LOOSE_SEPARATORS = (" / ", ", ")  # a variant may hold one, so its whole column must agree
_LABEL = re.compile(
    r"([(\[（]?)([a-hA-H1-8]|[а-еА-Е](?=\)))"
    r"([. ]?\)|[\]）、．]|(?<=[a-hA-H])：|[.:/](?=\s|$)|\s[-–](?=\s)| ?[-=]>)"
)
_CLOSED = ")]）、．"  # after these, a letter cannot be an initial
_TIGHT_FIRST = re.compile(
    r"()([aA])([.:-])(?=\S.*\s[bB]\3\S.*\s[cC]\3\S|[\u3040-\u9fff]+\s+B\3[\u3040-\u9fff])",
    re.DOTALL,
)
_FIRST_IN_TEXT = re.compile(
    r"(?<=\s)\*?[(（]?[aAаА][)）、．]"
    r"|(?:(?<=\n)|(?<=[?:|] )|(?<=[?:]  ))\*?[aA](?:[.:]| [-–])(?=\s)"
    r"|(?<=[？。])A[、．](?! ?[B-H](?![A-Za-z]))(?=.{1,200}?；B[、．].{1,200}?；C)"
    r"|(?<=[?:] )A-(?=\S)|(?:(?<=\n)|(?<=[?:._] ))\[A\](?=[^\[]+\[B\][^\[]+\[C\])"
)
_TIGHT_LABEL = re.compile(r"[a-hA-H][.:=]\S|[a-hA-H][- ]\S")
_WIDE_GAP = re.compile(r"(?:[\n\t;|]\s*|\s\s)$")
_BULLET = re.compile(r"[•*·]\s|[-–]\s+\D")  # before a number, a dash is a minus
_QUOTED = re.compile(r"""(["'])([^"\\]*?)\1(?=,|\]$)""")
_LISTED = re.compile(  # ["Nero", "Trajan", None]
    r"""\[(?:(?:"[^"\\]*"|'[^'"\\]*')(?:, ?|\]$)){2,8}(?:(?:None|null|nan)(?:, ?|\]$)){0,6}"""
)
_OWN_SIGN = re.compile(r"(?:&(?:[lg]t|amp|nbsp|quot|copy|#\d+);|^[^|]* \|[^\s|][^|]*\|)\Z")
_LAST_BARS = re.compile(r" \|{1,2}$")
_BETWEEN = " \t\n\xa0,;|；"

CHECKS = "✓✔☑✅🗸🗹"
TICK = f"[{CHECKS}✗✘✕✖❌❎☒🗴🗵🗶🗷☐□❏❑]\ufe0f?"
_LEADING_SIGN = re.compile(rf"(?:{TICK}|\*)\s*")
_SIGN_BEFORE = re.compile(rf"(\s*)(?:{TICK}|\*)(\s*)\Z")


class Label(NamedTuple):
    letter: int  # from 0
    end: int
    is_certain: bool  # `B. Pojar` may be a name and `2. ledna` a date; `b)` is a label


@lru_cache(maxsize=256)  # the passes over one question ask for the same few texts
def read_label(text: str) -> Label | None:
    if not (found := _LABEL.match(text)):
        return None
    marker = found[2].lower()
    index = ord(marker) - ord("1" if marker.isdigit() else "a" if marker.isascii() else "а")
    return Label(index, found.end(), found[3][-1] in _CLOSED or found[2].islower())


def read_tight_label(text: str) -> Label | None:
    """Also `b.Lima` and `B Lima`, which are labels only among others: `B.C.`, `A Tale`."""
    if (label := read_label(text)) or not _TIGHT_LABEL.match(text):
        return label
    return Label(MARKERS.index(text[0].lower()), 2, is_certain=False)


def is_in_brackets(text: str, index: int) -> bool:
    """As the e of `O(n*e)` is. A label's own bracket closes none."""
    depth = 0
    for bracket in re.findall(
        r"\((?! |$)|[)\]]", text[max(index - 200, 0) : index + 1].rpartition("\n")[2]
    ):
        depth = depth + 1 if bracket == "(" else max(depth - 1, 0)
    return depth > 0


def is_marked(cell: Cell) -> bool:
    """By bold, or by asterisks or a tick at either end."""
    return cell.is_bold() or bool({cell.text[:1], cell.text.rstrip("\ufe0f")[-1:]} & {"*", *CHECKS})


@lru_cache(maxsize=8)  # asked of a question once for each line below it
def find_variants_start(text: str) -> int | None:
    """Where the variants begin in a text that holds the question too."""
    bare = text.replace("**", "  ")
    for found in islice(_FIRST_IN_TEXT.finditer(bare), 3):
        if len(_find_variant_starts(bare[found.start() :])) > 1:
            return len(text[: found.start()].removesuffix("**"))
    return None


def take_question(cell: Cell, start: int) -> Cell:
    """The text before the variants' `start`, less the bars of `Who? || A. Ann || B. Bo`."""
    question = cell.part(0, start)
    bars = _LAST_BARS.search(question.text[-4:])
    return question.part(0, -len(bars[0])) if bars and bars[0] in cell.text[start:] else question


def split_variants(cell: Cell, *separators: str) -> list[Cell]:
    """The variants of one cell, with their labels. The cell itself if it cannot be split."""
    text = cell.text
    if len(starts := _find_variant_starts(text)) > 1:
        ends = {a: _find_end(text, a, b) for a, b in pairwise(sorted(starts))}
        if all(text.endswith(" /", start + len("a) x"), end) for start, end in ends.items()):
            ends = {start: end - 1 for start, end in ends.items()}
        if text[-1] in ";|；" and all(text[end] == text[-1] for end in ends.values()):
            ends[max(starts)] = _find_end(text, max(starts), len(text))  # it has the separator too
        return [cell.part(start, ends.get(start)) for start in starts]
    if _LISTED.fullmatch(text):
        return [cell.part(*found.span(2)) for found in _QUOTED.finditer(text)]
    separator = next((sign for sign in ("\n", ":::", *"|;", *separators) if sign in text), None)
    if separator is None or text.count(separator) > 4 * len(MARKERS):
        return [cell]
    cuts = [found.span() for found in re.finditer(re.escape(separator), text)]
    spans = pairwise([(0, 0), *cuts, (len(text), 0)])
    parts = [part for (_, start), (end, _) in spans if (part := cell.part(start, end)).text]
    if len(parts) < 2:
        return [cell]
    return [part.part(1) for part in parts] if all(_BULLET.match(p.text) for p in parts) else parts


def _find_end(text: str, start: int, following: int) -> int:
    """Before the separator. The last sign of `&lt;` and of `|x|` is none."""
    end = len(text[:following].rstrip(_BETWEEN))
    return end + bool(end < following and _OWN_SIGN.search(text[start : end + 1][-200:]))


def _find_variant_starts(text: str) -> list[int]:
    """A tick or a star between two variants belongs to the nearer, and else to the one before."""

    def width(gap: str) -> tuple[bool, bool, int]:
        return "\n" in gap, "\t" in gap, len(gap)

    def with_sign(start: int) -> int:
        found = _SIGN_BEFORE.search(text, max(start - 12, 0), start)
        leads = found and (lead or width(found[1]) > width(found[2]))
        return found.end(1) if found and leads else start

    if text.isascii() and "*" not in text:
        return _find_label_starts(text)
    lead = found.end() if (found := _LEADING_SIGN.match(text)) else 0
    return [with_sign(lead + start) for start in _find_label_starts(text[lead:])]


def _find_label_starts(text: str) -> list[int]:
    """Later labels must look like the first. Empty where they could be told in two ways."""
    first = _LABEL.match(text) or _TIGHT_FIRST.match(text[:1000])
    if not first or first[2] not in "aA1аА":
        return []
    opening, closing = re.escape(first[1]), re.escape(first[3])
    is_closed = first[3][-1] in _CLOSED
    closing += "" if is_closed or first.re is _TIGHT_FIRST else r"(?=\s|$)"
    found: list[list[int]] = []
    for step in range(1, len(MARKERS)):
        label = f"(?<![^{_BETWEEN}/*{CHECKS}]){opening}{chr(ord(first[2]) + step)}{closing}"
        starts = [each.start() for each in re.finditer(label, text)]
        if first[3] == ")" and not first[1] and "(" in text:
            starts = [start for start in starts if not is_in_brackets(text, start)]
        if not starts:
            break
        found.append(starts)
    if is_closed and all(len(starts) == 1 for starts in found):
        return [0, *(starts[0] for starts in found)]  # in any order, as in two columns
    wide = [[s for s in starts if _WIDE_GAP.search(text, max(s - 9, 0), s)] for starts in found]
    if wide and wide[0] and (not is_closed or all(wide)):
        # After a dash, a label that stands once is no initial, however narrow the gap.
        is_dashed = first[3][-1] in "-–"
        found = [
            w or (s if is_dashed and len(s) == 1 else []) for w, s in zip(wide, found, strict=True)
        ]
    return _choose_in_order(found, first.end() + 1)


def _choose_in_order(found: list[list[int]], width: int) -> list[int]:
    chosen = [0]
    for starts, following in pairwise([*found, []]):
        starts = [start for start in starts if start > chosen[-1]]
        starts = [start for start in starts if start < max(following, default=0)] or starts
        # In `A. B. Pojar B. B. Smetana`, what follows a label at once is an initial.
        labels = [s for s in starts if s - width not in (chosen[-1], *starts)] or starts[:1]
        if len(labels) != 1:
            return [] if labels else chosen
        chosen += labels
    return chosen


# Not inside a word or a formula: 2**3**2 is a number.
_PAIR = re.compile(r"(?<![\w*])\*\*(?!\*)([^\n]{1,2000}?)(?<!\*)\*\*(?![\w*])")


def remove_asterisks(cell: Cell) -> tuple[Cell, Cell]:
    """The cell without the asterisks, twice: with its own bold, and with theirs."""
    pairs = [pair for pair in _PAIR.finditer(cell.text) if pair[1].strip()]
    cuts = [cut for pair in pairs for cut in (pair.start(), pair.end() - 2)]

    def moved(index: int) -> int:
        return index - bisect_left(cuts, index) - bisect_left(cuts, index - 1)

    text = _PAIR.sub(lambda pair: pair[1] if pair[1].strip() else pair[0], cell.text)
    own = tuple(span._replace(start=moved(span.start), end=moved(span.end)) for span in cell.spans)
    theirs = tuple(Span(moved(pair.start()), moved(pair.end()), bold=True) for pair in pairs)
    stars = {index for cut in cuts for index in (cut, cut + 1)}
    offsets = [o for i, o in enumerate(cell.offsets or range(len(cell.text) + 1)) if i not in stars]
    return Cell(text, own, cell.oddity, offsets=offsets).part(0), Cell(text, theirs).part(0)


def convert_asterisks(cell: Cell) -> Cell:
    if "**" not in cell.text:
        return cell
    own, theirs = remove_asterisks(cell)
    return own._replace(spans=own.spans or theirs.spans)


def format_key(indexes: list[int]) -> str:
    """The key that names these variants: `b)`, which cannot be a variant's text, or `a, c`."""
    letters = [MARKERS[index] if index < len(MARKERS) else "?" for index in indexes]
    return ", ".join(letters) + ")" * (len(letters) == 1)
