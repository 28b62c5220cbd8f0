"""Reads each question's translated cells, and puts their variants in the question's order."""

from collections.abc import Iterable
from dataclasses import replace

from deckforge.catalog.languages import find_truth, get_truth_words
from deckforge.model.draft import Entry, Mark
from deckforge.model.question import DETAILS
from deckforge.workbook.grid import EMPTY, Cell
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.keys import read_keys
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.variants import read_variants
from deckforge.workbook.refusal import RefusalError
from deckforge.workbook.regions import write_in
from deckforge.workbook.translations.columns import TranslatedColumns

Pairs = dict[QuestionCells, QuestionCells]  # each question's translation


def find_cells(records: list[QuestionCells], columns: TranslatedColumns) -> Pairs:
    """For records whose variants are not yet split."""
    blocks = dict(
        zip((b.question for b in columns.first_blocks), columns.header.blocks, strict=True)
    )
    alone = columns.header.blocks[0]
    # A table that was made of items has them below its headings, so not in rows of their number.
    rows = {place.row: row for (row, _column), place in columns.sheet.origins.items()}
    return {
        r: _collect_cells(
            r,
            rows.get(r.text.place.row) or r.text.place.row or 0,
            blocks.get(r.text.place.column or 0, alone),
            columns,
        )
        for r in records
    }


def _collect_cells(
    first: QuestionCells, number: int, block: Block, columns: TranslatedColumns
) -> QuestionCells:
    sheet = columns.sheet
    row = sheet.rows.get(number, {})

    def read_cell(column: int, number: int = number) -> PlacedCell:
        return PlacedCell(
            sheet.rows.get(number, {}).get(column, EMPTY), sheet.place(number, column)
        )

    keys, answers = block.keys, block.answer_columns
    if block.variants:
        used = first.letters or range(len(first.variants))
        answers = [x for i, x in block.variants.items() if i in used or first.packed or x in row]
    elif block.wrong:
        answers = [*keys[:1], *block.wrong]
    elif block.packed and not keys and first.variants[0].place == first.text.place:
        keys, answers = answers, []  # `Answer` is the key, or an open question's answer
    variants = [read_cell(column) for column in answers or [block.question]]
    rows = [variant.place.row or 0 for variant in first.variants]
    if is_stacked := len(set(rows)) > 1 and bool(answers or keys):
        variants, keys = [read_cell((answers or keys)[0], each) for each in rows], []
    details = {role.value: read_cell(x) for role, x in block.others.items() if role in DETAILS}
    category = block.others.get(Role.CATEGORY)
    kept = keys[:1] if block.wrong or not answers else []
    return QuestionCells(
        read_cell(block.question),
        variants,
        read_cell(category).entry() if category else Entry(""),
        keys=[read_cell(column).entry() for column in keys if column in row or column in kept],
        packed=not (block.variants or block.wrong or is_stacked),
        correct_first=bool(block.wrong and keys),
        letters=tuple(i for i, x in block.variants.items() if x in answers),
        details={name: each.entry() for name, each in details.items() if each.cell.text},
    )


def copy_record(record: QuestionCells) -> QuestionCells:
    return replace(record, variants=[*record.variants], keys=[*record.keys], marks=[*record.marks])


def read_translations(records: Iterable[QuestionCells], language: str, version: int) -> Pairs:
    """Each record, read. No fault of a translation refuses the file."""
    pairs = {record: copy_record(record) for record in records}
    for record in pairs.values():
        record.text = record.text._replace(cell=write_in(record.text.cell, language))
        record.variants = [v._replace(cell=write_in(v.cell, language)) for v in record.variants]
    begun = [record for record in pairs.values() if record.keys or not record.is_blank]
    reading = SheetReading(None, begun, [])
    read_variants(reading, literal=version > 0, bold_is_open=True)
    try:
        read_keys([reading])
    except RefusalError:
        for record in begun:
            record.marks = [Mark((), key) for key in record.keys if key.text]
    return pairs


def align_variants(
    first: QuestionCells, raw: QuestionCells, read: QuestionCells, language: str
) -> None:
    """Gives `read` a variant for each of the first's. `raw` is the same before it was read."""
    count = len(first.variants)
    filled = sum(bool(variant.cell.text) for variant in read.variants)
    truth = find_truth([variant.cell.text for variant in first.variants], ["true_false"])
    is_implied = any(variant.place.column is None for variant in first.variants)
    if is_implied or (truth is not None and not filled):
        _fill_true_or_false(first, read, language)
    elif len(read.variants) == 1 < count and not raw.packed:  # one variant is no open question
        read.variants, read.correct_first = raw.variants, raw.correct_first
        read.marks = [Mark((0,), raw.keys[0])] if raw.correct_first else []
    elif count == 1 and not filled and read.correct_first:  # an answer belongs under `correct`
        read.variants, read.marks = raw.variants[:1], []
    kept = max([count, *(index + 1 for mark in read.marks for index in mark.chosen)])
    while len(read.variants) > kept and not read.variants[-1].cell.text:
        read.variants = read.variants[:-1]
    read.marks = [m for m in read.marks if m.key or len(m.chosen) < max(filled, 2)]
    is_shuffled = first.correct_first or read.correct_first
    has_order = read.marks or (truth is None and not is_implied)  # true always comes before false
    if is_shuffled and len(read.variants) == count > 1 and first.marks and has_order:
        _take_order(first, read)
    last = read.variants[-1].place if raw.packed else read.text.place._replace(column=None)
    read.variants = [*read.variants, *[PlacedCell(EMPTY, last)] * (count - len(read.variants))]


def _fill_true_or_false(first: QuestionCells, read: QuestionCells, language: str) -> None:
    """These two need no translator."""
    if len(read.variants) == 2 and all(variant.cell.text for variant in read.variants):
        return
    truth = find_truth([variant.cell.text for variant in first.variants])
    words = get_truth_words(language)[:: -1 if truth else 1]
    typed = read.variants[0]
    said = [index for index, word in enumerate(words) if word.lower() == typed.cell.text.lower()]
    row = read.text.place._replace(column=None)
    places = [v.place for v in read.variants] if len(read.variants) > 1 else [row, row]
    read.variants = [PlacedCell(Cell(w), place) for w, place in zip(words, places, strict=False)]
    read.marks = [Mark(tuple(said), typed.entry())] if said else []


def _take_order(first: QuestionCells, read: QuestionCells) -> None:
    """Correct and wrong columns are shuffled by the first language's text alone.

    A translation without a mark follows the order that its translator saw: the correct one first.
    """
    ours, theirs = _list_as_written(first), _list_as_written(read)
    if len(ours) == len(theirs) == len(read.variants):
        order = [theirs[ours.index(index)] for index in range(len(ours))]
        read.variants = [read.variants[index] for index in order]
        read.marks = [m._replace(chosen=tuple(map(order.index, m.chosen))) for m in read.marks]


def _list_as_written(record: QuestionCells) -> list[int]:
    """The correct variant's index, then those of the wrong ones from left to right."""
    correct = record.marks[-1].chosen[:1] if record.marks else ()
    wrong = [index for index in range(len(record.variants)) if index not in correct]
    entries = [variant.entry() for variant in record.variants]
    return [*correct, *sorted(wrong, key=lambda i: (entries[i].place.column or 0, entries[i].span))]
