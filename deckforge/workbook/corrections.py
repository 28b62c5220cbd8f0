"""Brings a large Draft up to date when only a few of its cells were corrected.

A sheet's layout and habits are told from all of its rows, so one cell can change how others are
read. Only a change that cannot is taken here: to a cell that was read as it stands, and still is.
The corrected rows are read by the usual reader, in an excerpt of the workbook.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from deckforge.model.draft import Draft, DraftQuestion, Entry
from deckforge.model.errors import DeckforgeError
from deckforge.model.place import Place
from deckforge.model.text import USUAL_VARIANTS
from deckforge.workbook.grid import Book, Cell, Sheet
from deckforge.workbook.layouts.header import SEARCHED_ROWS
from deckforge.workbook.layouts.labels import read_tight_label
from deckforge.workbook.regions import depends_on_language

_MOST_CELLS = 500
_FIRST_ROWS = SEARCHED_ROWS + 50  # the headings are among them, and the rows that are sampled
# Not the card and the category, which an excerpt may lack the rows to tell.
_FIELDS = ("text", "variants", "marks", "emphasis", "details", "own_columns")
_CONTENT = attrgetter(*_FIELDS)

Changes = dict[Place, tuple[Cell, Cell]]  # each cell before and after


def correct_draft(
    draft: Draft, old: Book, new: Book, read: Callable[[Book], Draft]
) -> Draft | None:
    """What `read` makes of `new`, given its `draft` of `old`. None if only reading all can tell."""
    changes = _list_changes(old, new)
    if changes is None or draft.translated_into or _depends_on_more(draft, new):
        return None
    rows = {place[:2] for place in changes}
    try:
        before, after = (read(_take_excerpt(book, rows)) for book in (old, new))
    except DeckforgeError:
        return None
    if before.notes != after.notes or len(before.questions) != len(after.questions):
        return None
    indexes = {question.text.place: index for index, question in enumerate(draft.questions)}
    questions = draft.questions.copy()
    for was, now in zip(before.questions, after.questions, strict=True):
        index = indexes.get(was.text.place)
        if index is None or _CONTENT(questions[index]) != _CONTENT(was) or not _stays(was, now):
            return None
        if _take_changes(was, now, changes):
            content = {name: getattr(now, name) for name in _FIELDS}
            questions[index] = replace(questions[index], **content)
        elif _CONTENT(was) != _CONTENT(now):
            return None
    return None if changes else replace(draft, questions=questions, notes=draft.notes.copy())


def _list_changes(old: Book, new: Book) -> Changes | None:
    """None unless a few filled cells hold something else, and nothing more has changed."""
    if old.notes != new.notes or len(old.sheets) != len(new.sheets):
        return None
    changes: Changes = {}
    for was, now in zip(old.sheets, new.sheets, strict=True):
        if replace(was, rows={}) != replace(now, rows={}) or list(was.rows) != list(now.rows):
            return None
        for (number, before), after in zip(was.rows.items(), now.rows.values(), strict=True):
            if before == after:
                continue
            columns = [column for column in after if after[column] != before.get(column)]
            if before.keys() != after.keys() or any(_is_shared(now, number, x) for x in columns):
                return None
            changes |= {now.place(number, x): (before[x], after[x]) for x in columns}
            if len(changes) > _MOST_CELLS:
                return None
    return changes


def _is_shared(sheet: Sheet, row: int, column: int) -> bool:
    """A merged cell shows in other rows, and a hidden one decides whether its column is read."""
    return sheet.hides(column) or any(area[:2] == (row, column) for area in sheet.merged)


def _depends_on_more(draft: Draft, book: Book) -> bool:
    """On pictures, whose files may have changed, or on a language that is guessed from texts."""
    return any(sheet.pictures or depends_on_language(sheet) for sheet in book.sheets) or any(
        "picture" in question.details for question in draft.questions
    )


def _take_excerpt(book: Book, rows: set[tuple[str | None, int | None]]) -> Book:
    """These rows, after those from which each sheet's layout is told."""
    sheets = []
    for sheet in book.sheets:
        own = (number for name, number in rows if name == sheet.name and number)
        numbers = sorted({*islice(sheet.rows, _FIRST_ROWS), *own})
        sheets.append(replace(sheet, rows={n: sheet.rows[n].copy() for n in numbers}))
    return Book(sheets, book.notes)


def _stays(was: DraftQuestion, now: DraftQuestion) -> bool:
    """Whether it is filed as it was, and has all its variants in its own row."""
    homes = {(each.card, each.category, each.text.place) for each in (was, now)}
    rows = {entry.place.row for entry in (was.text, *was.variants, *now.variants)}
    return len(homes) == len(rows) == 1


def _take_changes(was: DraftQuestion, now: DraftQuestion, changes: Changes) -> bool:
    """Takes out of `changes` those to this question that can matter to no other."""
    if was.correct is None or now.correct is None:
        return False
    texts = [(was.text, now.text), *((e, now.detail(name)) for name, e in was.details.items())]
    taken = [old.place for old, new in texts if _is_verbatim(old, new, changes)]
    if _is_marked_by_bold(was) and _is_marked_by_bold(now):
        taken += [
            old.place
            for old, new in zip(was.variants, now.variants, strict=False)
            if _is_verbatim(old, new, changes)
            and (old.text == new.text or (_is_unsigned(old.text) and _is_unsigned(new.text)))
        ]
    for place in taken:
        changes.pop(place, None)
    return bool(taken)


def _is_verbatim(old: Entry, new: Entry, changes: Changes) -> bool:
    """Whether its cell has changed, and is the entry's whole text both before and after."""
    return old.place in changes and all(
        entry == Entry(cell.text, old.place) and not cell.number and "**" not in cell.text
        for entry, cell in zip((old, new), changes[old.place], strict=True)
    )


def _is_marked_by_bold(question: DraftQuestion) -> bool:
    """A key is read in the way that suits most of its column, so no variant beside one is taken."""
    return (
        len(question.marks) == 1
        and not question.marks[0].key
        and len(question.variants) >= USUAL_VARIANTS
        and all(variant.text and not variant.span for variant in question.variants)
    )


def _is_unsigned(variant: str) -> bool:
    """A label or a sign around a variant counts as one if enough others have it."""
    return variant[0].isalnum() and variant[-1].isalnum() and not read_tight_label(variant)
