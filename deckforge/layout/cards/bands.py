"""The text of one band, broken into rows for a given measure (in ems)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

from deckforge.layout.cards.insets import Inset
from deckforge.model.draft import DraftQuestion
from deckforge.model.question import parse_detail
from deckforge.model.text import LETTERS, Span
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import (
    LEADING,
    Splitter,
    avoid_runt,
    choose_leading,
    measure_words,
    wrap,
)
from deckforge.typeset.typesetter import LINE_BREAK, Typesetter, Word

_BETWEEN_VARIANTS = 1.1
_UNSEEN = 0.0005  # ems
_LABELS = [f"{letter})" for letter in LETTERS]
_BOLD, _REGULAR = Weight.BOLD, Weight.REGULAR


# Words that stand together on a row, after their indent in ems. A plain tuple is quickest to make.
Phrase = tuple[float, Sequence[Word]]
Row = list[Phrase]


@dataclass(slots=True)
class Variant:
    words: list[Word]  # the label comes first
    width: float  # on one row; endless if its author broke the line


def measure_variant(words: list[Word]) -> Variant:
    return Variant(words, math.inf if LINE_BREAK in words else measure_words(words))


class BandText(NamedTuple):
    question: Sequence[Word] = ()
    variants: Sequence[Variant] = ()
    leading: float = LEADING
    explanation: Sequence[Word] = ()
    inset: Inset | None = None

    def has_word_wider_than(self, measure: float) -> bool:
        """With the indent that it would stand at."""
        for variant in self.variants:
            if variant.width > measure:
                label, *words = variant.words
                if any(label.advance + word.width > measure for word in words):
                    return True
        for word in chain(self.question, self.explanation):  # noqa: SIM110, as `any` is slower
            if word.width > measure:
                return True
        return False

    def rows(
        self, measure: float, split: Splitter | None = None, stops: Sequence[float] = ()
    ) -> list[Row]:
        """`stops` are where the variants of a row should start: see `choose_stops`."""
        rows: list[Row] = []
        if self.question:
            lines = avoid_runt(wrap(self.question, measure, split), measure)
            rows += [[(0, line)] for line in lines]
        for group in _group_variants(self.variants, measure):
            if group[0].width > measure:
                rows += _wrap_variant(group[0], measure, split)
            else:
                rows.append(_place_in_columns(group, measure, stops))
        if self.explanation:
            lines = avoid_runt(wrap(self.explanation, measure, split), measure)
            rows += [[(0, line)] for line in lines]
        return rows

    def row_count(self, measure: float) -> int:
        """`len(self.rows(measure))`, without placing anything: this runs for every size tried."""
        count = len(wrap(self.question, measure)) if self.question else 0
        for group in _group_variants(self.variants, measure):
            count += len(_wrap_variant(group[0], measure, None)) if group[0].width > measure else 1
        return count + len(wrap(self.explanation, measure)) if self.explanation else count


def shape_front(question: DraftQuestion, typesetter: Typesetter, with_variants: bool) -> BandText:
    words = typesetter.words(question.text.text, emphasis=question.emphasis)
    leading = choose_leading(question.text.text)
    if not with_variants or question.is_open:
        return BandText(words, (), leading)
    variants = _shape_variants(question, typesetter, bold=())
    return BandText(words, variants, max(leading, _choose_variants_leading(question)))


def shape_back(question: DraftQuestion, typesetter: Typesetter) -> BandText:
    if question.is_open:
        answer, accepted = question.variants[0].text, question.detail("accepted").text
        others = "".join(f" / {other}" for other in parse_detail("accepted", accepted))
        words = typesetter.words(answer + others, emphasis=[Span(0, len(answer), bold=True)])
        return BandText(words, (), choose_leading(answer + others))
    # A faulty question shows every variant that is marked, so that a draft shows the fault.
    marked = [index for mark in question.marks for index in mark.chosen]
    return BandText(
        (), _shape_variants(question, typesetter, bold=marked), _choose_variants_leading(question)
    )


def add_explanation(back: BandText, question: DraftQuestion, typesetter: Typesetter) -> BandText:
    text = typesetter.without_missing(question.detail("explanation").text)
    words = typesetter.words(text, Weight.ITALIC)
    return back._replace(explanation=words, leading=max(back.leading, choose_leading(text)))


def _choose_variants_leading(question: DraftQuestion) -> float:
    return choose_leading("".join([entry.text for entry in question.variants]))


def _shape_variants(
    question: DraftQuestion, typesetter: Typesetter, bold: Sequence[int]
) -> list[Variant]:
    variants = []
    for index, (label, entry) in enumerate(zip(_LABELS, question.variants, strict=False)):
        weight = _BOLD if index in bold else _REGULAR
        words = typesetter.words(entry.text, weight)
        words.insert(0, typesetter.word(label, weight))
        variants.append(measure_variant(words))
    return variants


def _group_variants(variants: Sequence[Variant], measure: float) -> list[list[Variant]]:
    """As many whole variants on each row as fit; one that is too long stands alone."""
    groups: list[list[Variant]] = []
    room = 0.0
    for variant in variants:
        if variant.width > room:
            groups.append([])
            room = measure
        groups[-1].append(variant)
        room -= variant.width + _BETWEEN_VARIANTS
    return groups


def choose_stops(texts: Sequence[BandText], measure: float) -> list[float]:
    """Where the first, second and later variants of a row start, on the whole face.

    They are as near to even columns as the texts allow. A row that no stops can share with the
    others is left out, and then comes as near to them as it can.
    """
    columns = max([len(text.variants) for text in texts])
    if not columns:
        return []
    widest = max([variant.width for text in texts for variant in text.variants])
    if widest + _BETWEEN_VARIANTS <= measure / columns:
        return [index * measure / columns for index in range(columns)]
    rows = [
        [variant.width + _BETWEEN_VARIANTS for variant in group]
        for text in texts
        for group in _group_variants(text.variants, measure)
        if len(group) > 1
    ]
    if not rows:
        return []
    room = measure + _BETWEEN_VARIANTS
    needed = _measure_aligned(rows)
    while needed > room and len(rows) > 1:
        needed, worst = min(
            [(_measure_aligned(rows[:n] + rows[n + 1 :]), n) for n in range(len(rows))]
        )
        del rows[worst]
    widths = _measure_columns(rows)
    latest = [room] * (len(widths) + 1)
    for row in rows:
        latest[len(row) - 1] = min(latest[len(row) - 1], room - row[-1])
    for index in reversed(range(len(widths))):
        latest[index] = min(latest[index], latest[index + 1] - widths[index])
    stops = [0.0]
    for index, width in enumerate(widths, 1):
        stops.append(max(stops[-1] + width, min(index * measure / columns, latest[index])))
    return stops


def _measure_columns(rows: list[list[float]]) -> list[float]:
    """The last variant of a row may run on under the next column."""
    widths: list[float] = []
    for row in rows:
        for column in range(len(row) - 1):
            if column == len(widths):
                widths.append(row[column])
            elif row[column] > widths[column]:
                widths[column] = row[column]
    return widths


def _measure_aligned(rows: list[list[float]]) -> float:
    """The width that they need with their columns aligned."""
    starts, needed = [0.0, *accumulate(_measure_columns(rows))], 0.0
    for row in rows:
        if (end := starts[len(row) - 1] + row[-1]) > needed:
            needed = end
    return needed


def _place_in_columns(variants: list[Variant], measure: float, stops: Sequence[float]) -> Row:
    """Each variant starts as near its stop as its neighbours allow."""
    if len(variants) == 1:
        return [(0, variants[0].words)]
    row: Row = []
    earliest, needed = 0.0, 0.0
    for variant in variants:
        needed += variant.width + _BETWEEN_VARIANTS
    latest = measure + _BETWEEN_VARIANTS - needed
    for column, variant in enumerate(variants):
        indent = stops[column] if column < len(stops) else 0
        if indent > latest:
            indent = latest
        if indent < earliest:
            indent = earliest
        row.append((indent, variant.words))
        earliest = indent + variant.width + _BETWEEN_VARIANTS
        latest += variant.width + _BETWEEN_VARIANTS
    return row


def is_ragged(bands: Sequence[Sequence[Row]]) -> bool:
    """Whether the variants of one column start at different places."""
    starts: dict[int, float] = {}
    for row in chain.from_iterable(bands):
        for column in range(1, len(row)):
            indent, _ = row[column]
            if abs(starts.setdefault(column, indent) - indent) > _UNSEEN:
                return True
    return False


def break_at_stops(row: Row, measure: float, stops: list[float]) -> list[Row]:
    """A variant that cannot start at its stop opens a new row."""
    if [indent for indent, _ in row] == stops[: len(row)]:
        return [row]
    rows, end = [row[:1]], measure_words(row[0][1])
    for _, words in row[1:]:
        column, width = len(rows[-1]), measure_words(words)
        stop = stops[column] if column < len(stops) else math.inf
        if not end + _BETWEEN_VARIANTS - 1e-6 <= stop <= measure - width + 1e-6:
            rows.append([])
            stop = 0
        rows[-1].append((stop, words))
        end = stop + width
    return rows


def _wrap_variant(variant: Variant, measure: float, split: Splitter | None) -> list[Row]:
    label, *words = variant.words
    narrower = measure - label.advance
    first, *rest = avoid_runt(wrap(words, narrower, split), narrower)
    phrases: list[Phrase] = [(0, [label, *first]), *((label.advance, line) for line in rest)]
    return [[phrase] for phrase in phrases]
