"""A question's lines in running text, and which of them are its variants or its answer."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import mean

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Entry, Unfit
from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.labels import (
    LOOSE_SEPARATORS,
    find_variants_start,
    read_label,
    read_tight_label,
    split_variants,
    take_question,
)
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells
from deckforge.workbook.layouts.text.text_lines import Line, asks, is_code

LETTER = re.compile(r"\(?[a-hA-H][.)]?")
_POSITION = re.compile(r"[(\[]?[a-hA-H][.)\]]?|\d")
_LABELLED = re.compile(r"\W{0,4}[b-hB-H] ?[-–.:/)\]]")
_FIRST = re.compile(
    r"[\s?:]([(\[]?[aA](?:[)\]]|\.\s)|(?<=[?:.] )[aA](?::| [-–]) )(?!.*\b[aA](?:\)|\.\s))"
)
_ITEM = re.compile(r"\(?(?:\d{1,2}|[IVX]{1,4}|[ivx]{1,4})[.)]|[-•*] ")
_STOP = re.compile(r"^(\W{0,4}[a-hA-H])[.:/](?=\s)")
_RARE_BULLET = re.compile(r"[!➢➤►▶▸‣⁃❖◆■\uf0a7\uf0b7\uf0d8]\s+(?=\S)")  # the last are Word's
_VALUE = re.compile(r"(?i)(?:true|false|[tf01])[.):] ")
_TAG_LINE = re.compile(r"^[A-Z]\w+(?:$|: )| [·|–—] ")
_SHORTEST_STEP = 25  # characters, by which no wrapped line is shorter than the next
_SHORTEST_EXPLANATION = 35  # characters
_LONGEST_LIST = 5000
UNCLEAR = Unfit("unclear")


@dataclass(slots=True, eq=False)
class Passage:
    text: PlacedCell
    category: Entry
    number: int | None = None
    is_labelled: bool = False  # by `Q:`
    after_gap: bool = False
    has_code: bool = False
    has_bullets: bool = False  # or words, before what is `listed`
    lacks_line: bool = False  # one was skipped among its own
    unfit: Unfit | None = None
    # Lines that found no place: before the question, before its key, and after all of it.
    above: list[Line] = field(default_factory=list)
    within: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    lettered: list[Line] = field(default_factory=list)
    listed: list[PlacedCell] = field(default_factory=list)  # after bullets, numbers or `Option:`
    loose: list[PlacedCell] = field(default_factory=list)  # lines that do not say what they are
    wrong: list[PlacedCell] = field(default_factory=list)
    keys: list[PlacedCell] = field(default_factory=list)
    details: dict[str, Entry] = field(default_factory=dict)

    @property
    def has_variants(self) -> bool:
        return bool(self.lettered or self.listed or find_variants_start(self.text.cell.text))

    @property
    def is_bare(self) -> bool:
        """Whether nothing that says what it is has followed the question."""
        return not (self.has_variants or self.keys or self.wrong)

    @property
    def answer_lines(self) -> list[PlacedCell]:
        """Those that are its variants, if any are."""
        return [line.whole for line in self.lettered] or self.listed or self.loose

    @property
    def has_tinted_line(self) -> bool:
        """Just one, among several that have no label."""
        return len(self.loose) > 1 == sum(bool(line.cell.tints) for line in self.loose)

    @property
    def has_lone_letter(self) -> bool:
        """Whether just one line has a letter, and counts the plain lines above it: `c) Cy`."""
        return len(self.lettered) == 1 and 1 < (self.lettered[0].letter or 0) <= len(self.loose)

    @property
    def is_opened(self) -> bool:
        """Whether a number or a word says that it begins where it does."""
        return self.number is not None or self.is_labelled

    def extend(self, lines: list[PlacedCell]) -> None:
        """Code and the items of a list keep their lines."""
        cell = self.text.cell
        for line in lines:
            if line.cell.text == cell.text and asks(cell.text):
                continue  # it stands in its heading too
            is_item = _ITEM.match(line.cell.text) or read_label(line.cell.text)
            is_apart = self.has_code or is_item or _is_title(cell, line.cell)
            cell = join_cells([cell, line.cell], "\n" if is_apart else " ")
        self.text = self.text._replace(cell=cell)

    def interrupt(self, strays: list[Line], line: Line) -> None:
        """Notes the lines that were skipped before this one, which has just been taken."""
        is_variant = line.letter is not None or line.role is Role.VARIANT
        is_parted = line.role is Role.VARIANT and any(each.after_gap for each in strays)
        if is_parted or (is_variant and any(x.is_fenced or is_code(x.text) for x in strays)):
            self.lacks_line = True
        elif is_variant or len(self.keys) <= line.is_key:
            self.within += strays

    def repeats_variant(self, text: str) -> bool:
        """With its label or without. A line may hold several variants."""
        lines = [line.cell for line in self.lettered]
        if sum(len(cell.text) for cell in lines) > _LONGEST_LIST:
            return False  # no card holds it, and this is asked for each line below it
        start = find_variants_start(self.text.cell.text)
        lines[:0] = [self.text.cell.part(start)] if start else []
        parts = split_variants(join_cells(lines, "\n")) if lines else []
        texts = [cell.text for cell in (*lines, *parts, *(v.cell for v in self.listed))]
        bare = [each[label.end :] for each in texts if (label := read_label(each))]
        known = [each.strip().casefold() for each in (*texts, *bare)]
        label = read_tight_label(text)  # the variant's own may have been respelt
        respelt = f"{MARKERS[label.letter]}){text[label.end :]}" if label else text
        return text.casefold() in known or respelt.casefold() in known


def _is_title(cell: Cell, below: Cell) -> bool:
    """A few words above a sentence: bold ones, or too few to have filled their line."""
    last = cell.text.rpartition("\n")[2]
    if not (last[-1:].isalnum() and last.count(" ") < 6 and below.text[:1].isupper()):
        return False
    is_apart = len(last) + _SHORTEST_STEP < len(below.text) or _TAG_LINE.search(last)
    return bool(is_apart) or (cell.is_bold() and not below.is_bold())


def remove_rare_bullets(passages: list[Passage]) -> None:
    """`! Ann`, `! Bo`: a sign before each unlabelled line of most questions marks nothing."""
    lists = [passage for passage in passages if len(passage.loose) > 1]
    signs = {p: [_RARE_BULLET.match(line.cell.text) for line in p.loose] for p in lists}
    bulleted = [p for p in lists if all(signs[p]) and len({x.cell.text[0] for x in p.loose}) == 1]
    for passage in bulleted if len(bulleted) * 2 > len(lists) else ():
        passage.loose = [
            line._replace(cell=line.cell.part(sign.end()))
            for line, sign in zip(passage.loose, filter(None, signs[passage]), strict=True)
        ]


def take_explanations(passages: list[Passage]) -> None:
    """A sentence that is far longer than the unlabelled lines above it, in most questions."""
    lists = [p for p in passages if len(p.loose) > 2 and not p.has_variants]

    def is_explained(passage: Passage) -> bool:
        *others, last = (len(line.cell.text) for line in passage.loose)
        return last > max(_SHORTEST_EXPLANATION, 2.5 * mean(others))

    explained = [*filter(is_explained, lists)]
    if len(explained) < max(3, 0.7 * len(passages)):
        return
    usual = Counter(len(passage.loose) for passage in explained).most_common(1)[0][0]
    for passage in lists:
        is_long = len(passage.loose[-1].cell.text) > _SHORTEST_EXPLANATION
        if is_explained(passage) or (len(passage.loose) == usual and is_long):
            passage.details.setdefault("explanation", passage.loose.pop().entry())


def split_keyed_lists(passages: list[Passage]) -> None:
    """Makes variants of `Options: Ann, Bo, Cy`, where the key names one of them.

    A variant may hold a comma, so a list must be as long as a good share of the others.
    """
    for passage in filter(_has_variants_as_keys, passages):
        passage.listed, passage.keys = passage.keys[:-1], passage.keys[-1:]
    keyed = (p for p in passages if len(p.keys) == 1 and len(p.listed) < 2 and not p.lettered)
    lone = {p: (p.listed or p.loose)[-1] for p in keyed if p.listed or _ends_in_list(p)}
    parts = {
        p: split_variants(line.cell, ", ")
        for p, line in lone.items()
        if len(split_variants(line.cell)) == 1
    }
    lengths = Counter(map(len, parts.values()))
    for passage, cells in parts.items():
        is_named = [fold(cell.text) for cell in cells].count(fold(passage.keys[0].cell.text)) == 1
        is_usual = lengths[len(cells)] >= max(4, 0.8 * len(lone)) and len(cells) > 2
        is_named |= is_usual and bool(
            passage.listed and _POSITION.fullmatch(passage.keys[0].cell.text)
        )
        are_whole = all(cell.text.count("(") == cell.text.count(")") for cell in cells)
        if is_named and are_whole and lengths[len(cells)] >= max(2, 0.3 * len(lone)):
            passage.loose = passage.loose if passage.listed else passage.loose[:-1]
            passage.listed = [PlacedCell(cell, lone[passage].place) for cell in cells]
    unsplit = [passage for passage in parts if not passage.listed]
    for passage in unsplit if (len(parts) - len(unsplit)) * 2 > len(lone) else ():
        passage.unfit = UNCLEAR  # its list would pass for the rest of an open question


def _has_variants_as_keys(passage: Passage) -> bool:
    """`Answers: Ann, Bo, Cy`, or `Answer:` before each of them, above `Correct: 2`."""
    if len(passage.keys) < 2 or passage.has_variants:
        return False
    *listed, key = (placed.cell.text for placed in passage.keys)
    listed = listed if listed[1:] else listed[0].split(", ")
    return len(listed) > 2 and bool(_POSITION.fullmatch(key) or key in listed)


def _ends_in_list(passage: Passage) -> bool:
    text = passage.loose[-1].cell.text if 0 < len(passage.loose) < 3 else ""
    return text.count(", ") > 1 and not (asks(text) or ":" in text)


def split_bold_lists(passages: list[Passage]) -> None:
    """Makes variants of `**Ann**, Bo, Cy`, where that is the habit. Sets doubtful ones aside."""
    lone = [passage for passage in passages if passage.is_bare and len(passage.loose) == 1]
    parts = {p: split_variants(p.loose[0].cell, *LOOSE_SEPARATORS) for p in lone}
    marked = {p: None for p in lone if len({part.is_bold() for part in parts[p]}) > 1}
    is_habit = len(marked) * 2 > len(lone)
    usual = Counter(len(parts[p]) for p in marked).most_common(1)[0][0] if is_habit else 0
    for passage in lone if is_habit else marked:
        # `**Paris**, France` may be one answer, and a further comma may be a variant's own.
        if len(parts[passage]) == usual > 2 and passage in marked:
            place = passage.loose.pop().place
            passage.listed = [PlacedCell(part, place) for part in parts[passage]]
        elif is_habit or len(parts[passage]) > 2:
            passage.unfit = UNCLEAR


def make_question_cells(passage: Passage, *, lone_is_answer: bool) -> QuestionCells:
    """`lone_is_answer` says that most questions of the text have one item below them."""
    variants, letters = _take_variants(passage)
    # On a line of its own or not, the question must not seem to stand where its variants do.
    text = passage.text._replace(place=passage.text.place._replace(column=1))
    text = passage.text if passage.text.place.column else text
    variants = [
        v._replace(place=v.place._replace(column=None)) if v.place == text.place else v
        for v in variants
    ]
    keys = [key.entry() for key in passage.keys]
    record = QuestionCells(text, variants or [text], passage.category, keys=keys)
    record.details, record.packed = passage.details, len(variants) < 2
    if passage.wrong and keys and not variants:
        record.variants = [passage.keys[0], *passage.wrong]
        record.packed, record.correct_first = False, True
    elif len(variants) == 1 and passage.lettered:
        label = read_label(variants[0].cell.text)
        if lone_is_answer and label and not keys:
            record.variants = [variants[0]._replace(cell=variants[0].cell.part(label.end))]
            record.packed = False
        elif len(split_variants(variants[0].cell)) < 2:
            record.unfit = UNCLEAR
    elif len(variants) == 1 and not (keys or lone_is_answer):
        record.unfit = UNCLEAR if len(split_variants(variants[0].cell, ", ")) < 2 else None
    elif len(set(letters)) < len(letters) or len(variants) > len(MARKERS):
        record.unfit = UNCLEAR  # two questions have run together
    else:
        record.letters = letters
    return record


def _take_variants(passage: Passage) -> tuple[list[PlacedCell], tuple[int, ...]]:
    """With their letters, if they have any. Other lines are added to the question."""
    start = find_variants_start(passage.text.cell.text)
    if not start and passage.lettered and passage.lettered[0].letter == 1 and not passage.loose:
        start = first.start(1) if (first := _FIRST.search(passage.text.cell.text[:2000])) else None
    if start:
        cell, place = passage.text
        passage.lettered.insert(0, Line(cell.part(start), place, letter=0))
        passage.text = PlacedCell(take_question(cell, start), place)
    if passage.lettered:
        passage.extend([*passage.loose, *passage.listed])
        return _split_lettered(passage.lettered)
    if not passage.listed and (truths := _find_truths(passage.loose[-2:])):
        passage.extend(passage.loose[:-2])
        return truths, ()
    if not passage.listed and len(passage.loose) > 1 and _are_variants(passage):
        return passage.loose, ()
    # A form repeats what was typed in its gap.
    keys = [key.cell.text for key in passage.keys if "___" in passage.text.cell.text]
    passage.extend([line for line in passage.loose if passage.listed or line.cell.text not in keys])
    return passage.listed, ()


def _find_truths(lines: list[PlacedCell]) -> list[PlacedCell]:
    """Two lines that say true and false, perhaps after a program's values: `true. Richtig`."""
    bare = [x.part(found.end()) if (found := _VALUE.match(x.cell.text)) else x for x in lines]
    return bare if bare != lines and find_truth([x.cell.text for x in bare]) is not None else []


def names_line(passage: Passage) -> bool:
    """Whether its key is a letter, a digit, or one of its unlabelled lines."""
    key = passage.keys[0].cell.text
    is_position = _POSITION.fullmatch(key) or read_heading(key[:20]).role is Role.VARIANT
    texts = {fold(key), fold(key[label.end :] if (label := read_label(key)) else key)}
    return bool(is_position) or any(fold(line.cell.text) in texts for line in passage.loose)


def _are_variants(passage: Passage) -> bool:
    """Or else the rest of the question, which asks at its end."""
    if passage.has_variants or not passage.keys:
        return not passage.has_variants
    key = passage.keys[0].cell.text
    is_count = key.isdecimal() and key not in [line.cell.text for line in passage.loose]
    is_asked = asks(passage.text.cell.text) and not asks(passage.loose[-1].cell.text)
    return is_asked or (names_line(passage) and not is_count)


def _split_lettered(lines: list[Line]) -> tuple[list[PlacedCell], tuple[int, ...]]:
    """A line may hold several, also in two columns: a) and c) above b) and d)."""
    parts = split_variants(join_cells((line.cell for line in lines), "\n"))
    if len(parts) <= len(lines) or not _LABELLED.match(parts[-1].text):
        ordered = sorted(lines, key=lambda line: line.letter or 0)
        letters = tuple(line.letter or 0 for line in ordered)
        return _settle_labels([line.whole for line in ordered]), letters
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    variants = []
    for part in parts:
        start, end = part.span or (0, 0)
        index = bisect_right(starts, start) - 1
        own = lines[index].cell.part(start - starts[index], end - starts[index])
        variants.append(PlacedCell(own if own.text == part.text else part, lines[index].place))
    return _settle_labels(variants), ()


def _settle_labels(variants: list[PlacedCell]) -> list[PlacedCell]:
    """`B.` becomes `B)`, which cannot be an initial. Of Word's label and a typed one, one stays."""
    labels = [read_label(variant.cell.text) for variant in variants]
    rests = [v.cell.part(x.end if x else 0) for v, x in zip(variants, labels, strict=True)]
    seconds = [label.letter if (label := read_label(rest.text)) else None for rest in rests]
    if len(variants) > 1 and seconds == [*range(len(variants))] and not rests[0].text[0].isdigit():
        variants = [v._replace(cell=rest) for v, rest in zip(variants, rests, strict=True)]
    return [
        v._replace(cell=v.cell._replace(text=_STOP.sub(r"\1)", v.cell.text, count=1)))
        for v in variants
    ]
