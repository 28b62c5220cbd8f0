"""Writes a heap that cannot be dealt as a workbook, in which its author marks or mends it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckforge.catalog.words import Words, load_phrases
from deckforge.dealing.heap import collect_questions
from deckforge.jobs.starting import choose_workbook_path
from deckforge.jobs.steps.heap_parts import Heap, ReadingOptions
from deckforge.model.draft import Draft, DraftQuestion, Entry
from deckforge.model.errors import UnreadableFileError
from deckforge.model.place import format_column
from deckforge.storage.files import write_whole
from deckforge.workbook.grid import EMPTY, Sheet
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.parts import split_sheet
from deckforge.workbook.reading import read_bank
from deckforge.workbook.writing.book import Row, write_questions

_MOST = 0.6


class ToMark(NamedTuple):
    content: bytes
    questions: int
    notes: list[str]  # on what the reader skipped


def write_to_mark(
    bank: Path, options: ReadingOptions, out: str | Path, *, force: bool
) -> tuple[Path, ToMark]:
    path = choose_workbook_path(out, name_workbook_to_mark(bank), force=force, inputs=[bank])
    book = make_workbook_to_mark(bank, options)
    write_whole(path, book.content, force=force)
    return path, book


def name_workbook_to_mark(bank: Path) -> str:
    return f"{bank.stem}-to-mark.xlsx"


def make_workbook_to_mark(bank: Path, options: ReadingOptions) -> ToMark:
    draft = _read_questions(bank, options)
    rows = [*map(_make_row, collect_questions(draft, bank.name))]
    notes = [note for note in draft.notes if note.startswith(("Skipped", "Left out"))]
    return ToMark(write_questions(rows, Words(load_phrases("en", "workbook"))), len(rows), notes)


def _read_questions(bank: Path, options: ReadingOptions) -> Draft:
    """As they were read, if most of them were. Otherwise part by part, with nothing left out."""

    def read() -> Draft:
        columns, sheet, encoding = options
        return read_bank(bank, columns=columns, sheet=sheet, encoding=encoding, is_only=False)

    heap = Heap(bank, options)
    if not heap.lines:
        return read()
    with suppress(UnreadableFileError):
        questions = (draft := read()).questions
        whole = sum(bool(not q.unfit and q.text.text and q.variants) for q in questions)
        if whole >= _MOST * max(len(questions), len(heap.parts.rows) if heap.parts else 1):
            return draft
    if parts := heap.parts:
        return _take_rows(parts.sheet, parts.top, *parts.guess_roles(), bank)
    table = split_sheet(heap.lines, "questions")
    if len(table.rows) * len(MARKERS) * 2 < len(heap.lines.rows):
        table = split_sheet(heap.lines, "lines")
    return _take_rows(table, 0, 0, [], bank)


def _take_rows(sheet: Sheet, top: int, question: int, variants: list[int], bank: Path) -> Draft:
    """A row that breaks the pattern keeps its parts in their order."""
    headings, questions = sheet.rows.get(top, {}), []
    for number, row in sheet.rows.items():
        if number == top:
            continue
        first, *others = row
        is_regular = question in row and number not in sheet.shifted_rows
        asked, listed = (question, variants) if is_regular else (first, others[: len(MARKERS)])
        place = sheet.place(number, asked)
        own = {
            f"{headings.get(x, EMPTY).text or 'Part'} {format_column(x)}": Entry(cell.text)
            for x, cell in row.items()
            if x != asked and x not in listed
        }
        entries = tuple(Entry(row[x].text) for x in listed if x in row)
        text = Entry(row[asked].text, place)
        questions.append(DraftQuestion(None, Entry(bank.stem), text, entries, own_columns=own))
    return Draft(bank.stem, questions)


def _make_row(question: DraftQuestion) -> Row:
    """A sure key is written as its letter. A doubtful one is only quoted, for her to judge."""
    notes = {"source": str(question.text.place)}
    variants, own = question.variants, question.own_columns
    if question.correct is not None and not question.unfit:
        is_open = len(variants) == 1
        notes["key"] = variants[0].text if is_open else format_column(question.correct + 1).lower()
        variants = () if is_open else variants
    elif marks := [
        text
        for mark in question.marks
        for text in ([mark.key.text] if mark.key else [variants[n].text for n in mark.chosen])
    ]:
        own = own | {"Was marked": Entry("\n".join(marks))}
    return Row(replace(question, variants=variants, marks=(), own_columns=own), notes)
