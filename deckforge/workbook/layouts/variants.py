"""Gives each record its bare variants, and the marks that bold and asterisks make."""

import hashlib
import re
from collections import Counter
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Mark
from deckforge.model.text import USUAL_VARIANTS
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.kinds import read_kinds
from deckforge.workbook.layouts.labels import (
    LOOSE_SEPARATORS,
    Label,
    convert_asterisks,
    find_variants_start,
    read_tight_label,
    remove_asterisks,
    split_variants,
    take_question,
)
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.signs import read_signs

Habit = tuple[str, set[int]]  # a loose separator, and how many of it a cell has
_TIGHT = re.compile(r"[aA]\.\S")
BOLD, ASTERISKS = "bold", "**asterisks**"
_mark = lru_cache(maxsize=64)(Mark)  # thousands of questions share a few


def read_variants(reading: SheetReading, *, literal: bool, bold_is_open: bool) -> None:
    """In a `literal` workbook, one of ours, a lone label or asterisk is part of the text."""
    # One look settles most questions of a table, and each further pass over thousands is slow.
    bare = {r: bold for r in reading.records if (bold := _find_bold_if_bare(r)) is not None}
    rest = [record for record in reading.records if record not in bare]
    habit = _find_separator(rest)
    starred = {r: twins for r in rest if (twins := _split(r, literal, habit))}
    # A sign stands before the label, or after it.
    if is_signed := not literal and read_signs(reading, {*starred, *compress(bare, bare.values())}):
        bare, rest = {}, reading.records
    labels = {record: own for record in rest if (own := _find_own_labels(record))}
    used = _take_labels_and_mark(reading, rest, labels, starred, literal=literal)
    for record, bold in bare.items():
        if bold:
            record.marks.append(_mark(bold))
            used.add(BOLD)
    if labels and not (literal or is_signed) and read_signs(reading):
        bare = {}
    read_kinds(reading, bare, bold_is_open=bold_is_open)
    for record in filter(attrgetter("correct_first"), reading.records):
        _shuffle(record)
    reading.marked_by += sorted(used, reverse=True)
    if ASTERISKS in used:
        for record in reading.records:
            record.text = record.text._replace(cell=convert_asterisks(record.text.cell))


def _find_bold_if_bare(record: QuestionCells) -> tuple[int, ...] | None:
    """Bare are three or more variants, all filled, not all bold, without labels or asterisks."""
    variants = record.variants
    if record.packed or len(variants) < USUAL_VARIANTS or read_tight_label(variants[0].cell.text):
        return None
    bold: tuple[int, ...] = ()
    for index, placed in enumerate(variants):
        cell = placed.cell
        if not cell.text or "**" in cell.text:
            return None
        if cell.spans and cell.is_bold():
            bold += (index,)
    return bold if len(bold) < len(variants) else None


def _take_labels_and_mark(
    reading: SheetReading,
    records: list[QuestionCells],
    labels: dict[QuestionCells, list[Label | None]],
    starred: dict[QuestionCells, list[Cell]],
    *,
    literal: bool,
) -> set[str]:
    """Returns which of BOLD and ASTERISKS have marked a variant."""
    doubtful = {r for r, own in labels.items() if literal or not _are_certain(own)}
    used = set()
    choices = sum(len(record.variants) > 1 for record in reading.records) if doubtful else 0
    for record in records:
        its_labels = labels.get(record, [])
        # Doubtful labels count where most of the sheet has them, or much of it has certain ones.
        # `A.x B.y C.z` has no initials: its labels are what split the cell.
        is_list = record.packed and not literal and _TIGHT.match(record.variants[0].cell.text)
        if (
            record in doubtful
            and not is_list
            and len(doubtful) * 2 <= max(choices, 0 if record.packed else 2)
            and (literal or len(labels) - len(doubtful) < max(5, choices / 3))
        ):
            its_labels = []
        cells = [placed.cell for placed in record.variants]
        for name, marked in ((BOLD, cells), (ASTERISKS, starred.get(record))):
            if marked and (chosen := _find_marked(marked, its_labels, record)):
                record.marks.append(_mark(chosen))
                used.add(name)
        record.had_labels = bool(its_labels)
        for index, label in enumerate(its_labels):
            if label:
                record.variants[index] = record.variants[index]._replace(
                    cell=cells[index].part(label.end)
                )
    return used


def _are_certain(labels: list[Label | None]) -> bool:
    return all(label.is_certain for label in labels if label)


def _is_packed(record: QuestionCells) -> bool:
    return record.packed or (record.correct_first and len(record.variants) == 2)


def _find_separator(records: list[QuestionCells]) -> Habit | None:
    """A comma or a slash separates variants if nearly every cell has as many, and no key has."""
    packed = [record for record in records if _is_packed(record)]
    for separator in LOOSE_SEPARATORS if packed else ():
        counts = Counter(
            record.variants[-1].cell.text.count(separator)
            for record in packed
            if record.variants[-1].place != record.text.place
            and not any(separator in key.text for key in record.keys)
        )
        if any(count and times >= 0.75 * len(packed) for count, times in counts.items()):
            return separator, {counts.most_common(1)[0][0]}
    # With no space after them, `Ann,Bo,Cy`, commas separate the variants that a key chooses from.
    keyed = (r.variants[-1] for r in packed if r.keys and r.variants[-1].place != r.text.place)
    lists = sum(v.cell.text.count(",") > 1 and ", " not in v.cell.text for v in keyed)
    filled = [r for r in packed if r.packed and r.keys and r.variants[-1].cell.text]
    are_lists = lists >= 0.75 * len(packed) > 0 or are_comma_lists(
        [(r.variants[-1].cell.text, r.keys[0].text) for r in filled if r.variants[-1] != r.text]
    )
    return (",", set(range(1, len(MARKERS)))) if are_lists else None


def are_comma_lists(keyed: list[tuple[str, str]]) -> bool:
    """Whether most of these texts are `Ann,Bo,Cy`, each beside a key that is one of its parts."""
    lists = [(text.split(","), key) for text, key in keyed if ", " not in text]
    sizes = [len(parts) for parts, key in lists if len(parts) > 1 and key in parts]
    return len(sizes) >= 0.75 * len(keyed) and max(sizes, default=0) > 2


def _split(record: QuestionCells, literal: bool, habit: Habit | None) -> list[Cell]:
    """Takes out the asterisks and unpacks the variants. Returns them with the asterisks' bold."""
    cells_found = record.variants
    if record.packed and cells_found[0].place == record.text.place:
        cell, place = record.text
        start = find_variants_start(cell.text) or _find_variant_lines(record) or len(cell.text)
        record.text, cells_found = (
            PlacedCell(take_question(cell, start), place),
            [PlacedCell(cell.part(start), place)],
        )
    twins: list[Cell] = []
    if any("**" in placed.cell.text for placed in cells_found) and not (
        literal and any(placed.cell.is_bold() for placed in cells_found)
    ):
        pairs = [remove_asterisks(placed.cell) for placed in cells_found]
        cells_found = [
            PlacedCell(own, placed.place)
            for (own, _), placed in zip(pairs, cells_found, strict=True)
        ]
        twins = [theirs for _, theirs in pairs]
    if _is_packed(record):
        cell, place = cells_found[-1]
        loose = habit[:1] if habit and cell.text.count(habit[0]) in habit[1] else ()
        cells_found = [
            *cells_found[:-1],
            *(PlacedCell(part, place) for part in split_variants(cell, *loose)),
        ]
        twins = twins and [*twins[:-1], *split_variants(twins[-1], *loose)]
    record.variants = cells_found
    return twins


def _find_variant_lines(record: QuestionCells) -> int | None:
    """Lines below the question in its cell are its variants, if the key is one of them."""
    question, end, rest = record.text.cell.text.rpartition("?\n")
    lines = [line.strip() for line in rest.split("\n")]
    is_named = len(lines) > 1 and any(key.text in lines for key in record.keys)
    return len(question + end) if end and is_named else None


def _find_own_labels(record: QuestionCells) -> list[Label | None]:
    """Empty unless every variant that has text starts with its own letter."""
    labels: list[Label | None] = []
    for position, (cell, _place) in enumerate(record.variants):
        label = read_tight_label(cell.text)
        index = record.letters[position] if record.letters else position
        if cell.text and not (label and (label.letter == index or record.correct_first)):
            return []
        labels.append(label)
    indexes = {label.letter for label in labels if label}
    return labels if len(indexes) == sum(map(bool, labels)) > 1 else []


def _find_marked(
    cells: list[Cell], labels: list[Label | None], record: QuestionCells
) -> tuple[int, ...]:
    bold = tuple([index for index, cell in enumerate(cells) if cell.is_bold()])
    if len(bold) < 2 or len(bold) < sum(bool(cell.text) for cell in cells):
        return bold
    # Bold on all of them is a style: of the labels alone, or of the whole row.
    if labels:
        texts = (
            cell.part(label.end if label else 0) for cell, label in zip(cells, labels, strict=True)
        )
        bold = tuple(index for index, text in enumerate(texts) if text.is_bold())
    return () if (record.keys or record.marks) and len(bold) > 1 else bold


def _shuffle(record: QuestionCells) -> None:
    """By a hash of the question, so that reprints agree. “True” always comes before “false”."""

    def rank(index: int) -> tuple[bool, bytes]:
        seed = f"{record.text.cell.text}\n{index}".encode(errors="replace")
        return not record.variants[index].cell.text, hashlib.sha256(seed).digest()

    truth = find_truth([placed.cell.text for placed in record.variants])
    order = sorted(range(len(record.variants)), key=rank) if truth is None else [truth, 1 - truth]
    record.variants = [record.variants[index] for index in order]
    record.marks = [Mark(tuple(sorted(map(order.index, mark.chosen)))) for mark in record.marks]
    record.marks.append(Mark((order.index(0),), record.keys.pop(0) if record.keys else None))
