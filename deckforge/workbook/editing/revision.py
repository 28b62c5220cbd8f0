"""A deck's file in memory. Applying edits gives a new one, which has been read back and checked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from deckforge.model.draft import Arrangement, Draft, DraftQuestion, Entry
from deckforge.model.edits import Edit
from deckforge.model.errors import DeckforgeError
from deckforge.model.place import Place
from deckforge.model.text import format_ranges, pluralize, quote, split_runs
from deckforge.workbook.corrections import correct_draft
from deckforge.workbook.editing.content import Content, Document, Patch, RefusedEditError
from deckforge.workbook.editing.delimited import DelimitedDocument
from deckforge.workbook.editing.layout import Layout
from deckforge.workbook.editing.new_rows import is_blank
from deckforge.workbook.editing.plan import Plan
from deckforge.workbook.editing.values import Values
from deckforge.workbook.editing.xlsx import XlsxDocument
from deckforge.workbook.formats.archive import Archive
from deckforge.workbook.formats.decoding import decode_text, find_encoding
from deckforge.workbook.formats.delimited import read_delimited
from deckforge.workbook.formats.kinds import read_binary_book
from deckforge.workbook.grid import EMPTY, Book, Cell
from deckforge.workbook.refusal import RefusalError
from deckforge.workbook.translations.columns import SplitSheets, split_languages

_FORMULAS = "Excel recalculates the formulas on opening. In LibreOffice, press Ctrl+Shift+F9."
_CELLS = attrgetter("category", "text", "variants", "marks", "details")
_UNTOUCHED = "Nothing was written. Make this change in the spreadsheet."


class Reader(NamedTuple):
    """How the file is read, with the user's options."""

    read: Callable[[bytes | Book], Draft]
    arrange: Callable[[Draft], Arrangement]
    encoding: str | None = None
    columns: str | None = None


class CellChange(NamedTuple):
    place: Place
    before: Cell
    after: Cell


@dataclass(eq=False)
class Revision:
    path: Path
    content: bytes
    reader: Reader
    original: "Revision | None" = None  # what the first edit was applied to
    notes: tuple[str, ...] = ()  # what the edits bring about that the user may not expect
    is_copy: bool = False  # in another format than the file, which it must not replace
    files: dict[str, bytes] = field(default_factory=dict)  # new pictures that its cells name

    @cached_property
    def draft(self) -> Draft:
        return self.reader.read(self._zipped_book.copy() if self._zipped_book else self.content)

    @cached_property
    def _zipped_book(self) -> Book | None:
        """None also for one that cannot be read, so that the reader words the refusal."""
        with suppress(RefusalError):
            return self.book if self.content.startswith(b"PK") else None
        return None

    def reuse_questions(self, earlier: "Revision") -> None:
        """Of the same file and reader. If only a few cells were corrected, no others are read."""
        old, new = earlier._zipped_book, self._zipped_book
        if old and new and (draft := correct_draft(earlier.draft, old, new, self.reader.read)):
            self.draft = draft

    @cached_property
    def arrangement(self) -> Arrangement:
        return self.reader.arrange(self.draft)

    @cached_property
    def book(self) -> Book:
        return read_binary_book(self.content, documents=False) or Book(
            [read_delimited(decode_text(self.content, self.reader.encoding)[0])]
        )

    @cached_property
    def kind(self) -> str:
        """`xlsx` and `csv` can be changed; `ods`, `xls` and `json` cannot."""
        if self.content.startswith(b"PK"):
            return "ods" if "mimetype" in Archive(self.content).parts else "xlsx"
        if self.content.startswith(b"\xd0\xcf"):
            return "xls"
        return "json" if self.draft.setup else "csv"

    @cached_property
    def document(self) -> Document:
        if self.kind == "xlsx":
            return XlsxDocument(self.content, self.book)
        if self.kind == "csv":
            encoding = find_encoding(self.content, self.reader.encoding)
            return DelimitedDocument(self.content, encoding, self.book.sheets[0])
        way_out = (
            "`deckforge export --format xlsx` makes a workbook of it."
            if self.kind == "json"
            else "Save it as .xlsx, or let deckforge work on an .xlsx copy."
        )
        raise RefusedEditError(f"A .{self.kind} file cannot be changed in place. {way_out}")

    @cached_property
    def questions(self) -> dict[Place, DraftQuestion]:
        return {question.text.place: question for question in self.draft.questions}

    def question(self, place: Place) -> DraftQuestion:
        if place not in self.questions:
            raise RefusedEditError(f"There is no question in {place}. Read the deck again.")
        return self.questions[place]

    @cached_property
    def layouts(self) -> dict[str | None, Layout]:
        by_sheet: dict[str | None, list[DraftQuestion]] = {}
        for place, question in self.questions.items():
            by_sheet.setdefault(place.sheet, []).append(question)
        sheets = [sheet for sheet in self.book.sheets if sheet.name in by_sheet]
        views = {view.name: view for view in self._split.sheets}
        return {
            s.name: Layout(s, by_sheet[s.name], self.reader.columns, views.get(s.name))
            for s in sheets
        }

    @cached_property
    def first(self) -> Arrangement:
        """The deck in its first language, whichever edition was asked for."""
        return self.arrangement.first or self.arrangement

    @cached_property
    def originals(self) -> dict[Place, tuple[DraftQuestion, str]]:
        """By a translation's place, the question that it translates, and its language."""
        return {
            own.text.place: (question, language)
            for question in self.draft.questions
            for language, own in question.translations.items()
        }

    @cached_property
    def translated_layouts(self) -> dict[tuple[str | None, str], Layout]:
        """By sheet and language."""
        found: dict[tuple[str | None, str], list[DraftQuestion]] = {}
        for place, (question, language) in self.originals.items():
            found.setdefault((place.sheet, language), []).append(question.translations[language])
        sheets = {sheet.name: sheet for sheet in self.book.sheets}
        return {
            (name, language): self.layouts[name].for_translation(
                self._split.translated[name][language], language
            )
            if name in self.layouts
            else Layout(sheets[name], questions, self.reader.columns)
            for (name, language), questions in found.items()
        }

    def layout(self, place: Place) -> Layout:
        """The layout of the question or the translation whose text is in this column."""
        for (name, _language), layout in self.translated_layouts.items():
            columns = [block.question for block in layout.find_section(place).blocks]
            if name == place.sheet and (place.column in columns or not layout.mark):
                return layout
        return self.layouts[place.sheet]

    @cached_property
    def _split(self) -> SplitSheets:
        names = {place.sheet for place in self.questions} if self.draft.translated_into else ()
        sheets = [sheet for sheet in self.book.sheets if sheet.name in names]
        stated = self.draft.settings.language
        return split_languages(sheets, stated.text if stated else None, is_bank=False)

    @cached_property
    def changes(self) -> list[CellChange]:
        """The cells that read differently from the original's."""
        return list(_list_differences(self.original.book, self.book)) if self.original else []

    def require_changeable(self) -> None:
        """Refuses a kind of file that cannot be changed, before any work is spent on it."""
        _ = self.document

    def check(self, edits: Sequence[Edit]) -> None:
        """Raises RefusedEditError where `apply` would before it writes, and is far quicker."""
        Plan(self, edits)

    def apply(self, edits: Sequence[Edit]) -> "Revision":
        plan = Plan(self, edits)
        if not (plan.patch.cells or plan.patch.deleted_pictures):
            return self
        new = Revision(self.path, self.document.write(plan.patch), self.reader)
        try:
            _require_encoding(self, new)
            _require_cells(self, new, plan.patch)
            _require_questions(self, new, plan)
            _require_cards(self, new, plan)
        except RefusedEditError:
            raise
        except DeckforgeError as error:
            raise RefusedEditError(
                f"With this change the deck could not be used. {error}"
            ) from error
        notes = [*plan.notes, *_tell_new_letters(self, new, plan)]
        notes += [_FORMULAS] * self.document.has_formulas
        new.files = self.files | plan.files
        new.original, new.is_copy = self.original or self, self.is_copy
        new.notes = tuple(dict.fromkeys([*self.notes, *notes]))
        return new


def _list_differences(old: Book, new: Book) -> Iterator[CellChange]:
    before = {sheet.name: sheet.rows for sheet in old.sheets}
    for sheet in new.sheets:
        rows = before.get(sheet.name, {})
        for number in sorted(rows.keys() | sheet.rows.keys()):
            was, now = rows.get(number, {}), sheet.rows.get(number, {})
            for column in sorted(was.keys() | now.keys()) if was != now else ():
                cells = was.get(column, EMPTY), now.get(column, EMPTY)
                if cells[0] != cells[1]:
                    yield CellChange(Place(sheet.name, number, column), *cells)


def _require_encoding(old: Revision, new: Revision) -> None:
    """An encoding that is guessed from the file's letters can change with them."""
    if old.kind != "csv" or old.content.isascii():
        return
    was, now = (find_encoding(each.content, each.reader.encoding) for each in (old, new))
    if new.content.decode(was, "replace") != new.content.decode(now, "replace"):
        raise RefusedEditError(
            f"The file is not UTF-8, and with this change it would be read as {now} instead of "
            f"{was}. Nothing was written. Save it as CSV UTF-8 or as .xlsx, and try again."
        )


def _require_cells(old: Revision, new: Revision, patch: Patch) -> None:
    """No cell differs but those that were meant to, and each of those holds what it should."""
    rows = {sheet.name: sheet.rows for sheet in new.book.sheets}
    wrong = [c.place for c in _list_differences(old.book, new.book) if c.place not in patch.cells]
    wrong += [Place(sheet.name) for sheet in old.book.sheets if sheet.name not in rows]
    for place, content in patch.cells.items():
        cell = rows.get(place.sheet, {}).get(place.row or 0, {}).get(place.column or 0, EMPTY)
        if cell.text != content.text.strip() or not _has_emphasis(cell, content):
            wrong.append(place)
    if wrong:
        wrong_rows = {place[:2] for place in wrong}
        questions = [place for place in old.questions if place[:2] in wrong_rows]
        raise RefusedEditError(f"{wrong[0]} would not read back as meant. {_UNTOUCHED}", questions)


def _has_emphasis(cell: Cell, content: Content) -> bool:
    seen = [run[1:] for run in split_runs(cell.text, cell.spans) for _sign in run.text]
    meant = content.looks[content.text.index(cell.text) :]
    letters = zip(cell.text, seen, meant, strict=False)
    return all(sign.isspace() or emphasis == look[:2] for sign, emphasis, look in letters)


def _require_questions(old: Revision, new: Revision, plan: Plan) -> None:
    """The layout is told from the whole sheet, so one cell can change how others are read."""
    wrong = []
    for place in dict.fromkeys([*plan.expected, *old.questions, *new.questions]):
        was, now = old.questions.get(place), new.questions.get(place)
        if place in plan.removed:
            is_right = not now or is_blank(now)
        elif place in plan.expected:
            in_order = not old.layouts[place.sheet].find_block(place).wrong
            is_right = bool(now and plan.expected[place].is_met_by(now, in_order=in_order))
        elif was and now:
            is_kept = _has_same_cells(was, now) or Values.of(was).is_kept_in(now)
            is_right = is_kept and was.emphasis == now.emphasis
        else:
            is_right = all(is_blank(question) for question in (was, now) if question)
        if not is_right or (was and now and was.card != now.card):
            wrong.append(place)
    if wrong:
        seen = new.questions.get(wrong[0])
        reading = "would no longer be read as a question"
        meant = plan.expected.get(wrong[0])
        if seen and meant and Values.of(seen).picture != meant.picture:
            reading = "would not have its own picture"
        elif seen:
            variants = ", ".join(quote(variant.text, 30) for variant in seen.variants)
            key = "none" if seen.correct is None else quote(seen.variants[seen.correct].text, 30)
            reading = f"would be read as {quote(seen.text.text)} with {variants}, {key} correct"
        raise RefusedEditError(
            f"In this sheet's layout, {wrong[0]} {reading}, which is not what was meant. "
            f"{_UNTOUCHED}",
            wrong,
        )


def _has_same_cells(was: DraftQuestion, now: DraftQuestion) -> bool:
    """A quick yes for nearly every question of a deck."""
    return not (was.translations or was.picture or now.picture) and _CELLS(was) == _CELLS(now)


def _require_cards(old: Revision, new: Revision, plan: Plan) -> None:
    first = new.draft.settings
    names = [name for name in type(first).__slots__ if name != "translations"]
    values = [
        getattr(each, name) for each in (first, *first.translations.values()) for name in names
    ]
    groups = [each.values() if isinstance(each, dict) else each for each in values if each]
    entries = [entry for each in groups for entry in ([each] if isinstance(each, Entry) else each)]
    for place, text in plan.settings.items():
        if text and not any(entry.place == place for entry in entries):
            raise RefusedEditError(f"{place} would not be read as a setting. {_UNTOUCHED}")
    if plan.settings:
        _ = new.arrangement  # which refuses a value that cannot be used
    if plan.added:
        cards = _map_card_numbers(new)
        for place, card in (_map_card_numbers(old) | plan.added).items():
            if cards.get(place) != card:
                raise RefusedEditError(
                    f"In this sheet's layout, {place} would not be on card {card}. {_UNTOUCHED}"
                )


def _map_card_numbers(revision: Revision) -> dict[Place, int]:
    cards = revision.first.cards
    return {q.text.place: card.number for card in cards for q in card.questions if q}


def _tell_new_letters(old: Revision, new: Revision, plan: Plan) -> Iterator[str]:
    rows = [
        place.row or 0
        for place, values in plan.expected.items()
        if place not in plan.added
        and place not in plan.removed
        and old.layouts[place.sheet].find_block(place).wrong
        and Values.of(new.questions[place]).summarise(in_order=True)
        != values.summarise(in_order=True)
    ]
    if rows:
        yield (
            f"The letters of {pluralize(len(rows), 'question')} change (row{'s' * (len(rows) > 1)} "
            f"{format_ranges(rows)}), because correct and wrong columns are shuffled by the "
            "question's text. `deckforge diff` lists the cards to print again."
        )
