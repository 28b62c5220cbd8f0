"""Shows how a heap of questions is read, so that this can be corrected before a deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from deckforge.dealing.heap import collect_questions, list_notes
from deckforge.deck.game_choice import CategoryCountError
from deckforge.jobs.steps.heap_parts import Heap, Parts
from deckforge.jobs.steps.heap_parts import ReadingOptions as ReadingOptions
from deckforge.jobs.steps.loading import DeckRequest, read_arrangement
from deckforge.jobs.ways_out import find_ways_out
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import DeckforgeError, UnreadableFileError
from deckforge.model.place import format_column
from deckforge.workbook.formats.decoding import decode_heap_text, find_encoding
from deckforge.workbook.formats.kinds import read_binary_book
from deckforge.workbook.formats.separators import read_heap_text
from deckforge.workbook.grid import Book, Sheet
from deckforge.workbook.headings import read_heading
from deckforge.workbook.reading import read_bank, read_content
from deckforge.workbook.refusal import NoKeyError, NoLayoutError, Offer

SHOWN_ROWS, SHOWN_COLUMNS = 8, 26
_DOCUMENTS = {".docx", ".txt", ".gift", ".xml"}


@dataclass(frozen=True)
class HeapReading:
    questions: list[DraftQuestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str | None = None  # why no question can be dealt
    offers: Sequence[Offer] = ()
    rows: Sequence[Sequence[str]] = ()  # from row 1 and column A, if it is a table
    roles: dict[str, str] = field(default_factory=dict)  # by column letter, as `columns` names them
    first_row: int | None = None  # of the first question
    sheets: Sequence[str] = ()  # those to choose from
    is_encoding_unsure: bool = False
    split: str | None = None  # that made the rows of a text: `columns` must say it too
    can_be_marked: bool = False  # whether a workbook of its questions is a way out


def list_documents(folder: Path) -> list[Path]:
    """The files there that can be heaps, but never decks."""
    files = sorted(folder.glob("[!.~]*"))
    return [path for path in files if path.suffix.lower() in _DOCUMENTS and path.is_file()]


def is_heap(request: DeckRequest) -> bool:
    """Whether the file has questions, but needs a deal to put them on cards."""
    try:
        arrangement = read_arrangement(request)
    except DeckforgeError as refusal:
        return needs_dealing(request.path, refusal)
    slots = [question for card in arrangement.cards for question in card.questions]
    is_numbered = any(question.card is not None for question in arrangement.draft.questions)
    misfits = slots.count(None) + len(arrangement.strays)
    return not is_numbered and misfits > max(1, len(slots) // 20)


def needs_dealing(path: Path, refusal: DeckforgeError) -> bool:
    """For a file that was refused as a deck. One with a wrong setting is still a deck."""
    if not isinstance(refusal, UnreadableFileError) and not isinstance(
        refusal.__cause__, CategoryCountError
    ):
        return False
    try:
        return bool(read_bank(path).questions)
    except NoKeyError:
        return True
    except DeckforgeError as error:
        is_unread = isinstance(error.__cause__, NoLayoutError)
        return "--columns" in str(error) or (is_unread and bool(Heap(path, ReadingOptions()).parts))


def read_heap(path: Path, options: ReadingOptions) -> HeapReading:
    book, is_unsure = Book([]), False
    with suppress(UnreadableFileError):  # reading its questions says why
        content = read_content(path)
        if binary := read_binary_book(content, documents=False):
            book = binary
        else:
            is_unsure = not find_encoding(content, None).lower().startswith("utf")
            book = Book([read_heap_text(decode_heap_text(content, options.encoding)[0])])
    names = [sheet.name for sheet in book.sheets if sheet.name and sheet.rows]
    reading = _read_questions(path, options, book.sheets)
    return replace(reading, sheets=names * (len(names) > 1), is_encoding_unsure=is_unsure)


def _read_questions(path: Path, options: ReadingOptions, sheets: Sequence[Sheet]) -> HeapReading:
    columns, sheet, encoding = options
    try:
        bank = read_bank(path, columns=columns, sheet=sheet, encoding=encoding)
    except DeckforgeError as refusal:
        return _explain_refusal(path, options, refusal, sheets)
    questions = collect_questions(bank, path.name)
    usable = sum(question.correct is not None and not question.unfit for question in questions)
    reading = HeapReading(questions, list_notes(bank), can_be_marked=usable * 2 < len(questions))
    first = next((q for q in bank.questions if q.correct is not None), None)
    if not first or not first.text.place.cell or path.suffix.lower() in _DOCUMENTS - {".txt"}:
        parts = Heap(path, options).parts if columns or reading.can_be_marked else None
        return _show_parts(reading, parts, columns) if parts else reading
    places = {entry.place for q in bank.questions[:20] for entry in (q.text, *q.variants)}
    is_by_row = len({place[:2] for place in places}) == len(bank.questions[:20])
    if not is_by_row and (parts := Heap(path, options).parts) and parts.is_rearranged:
        return _show_parts(reading, parts, columns)
    rows = _read_rows(sheets, first.text.place.sheet, first.text.place.row or 0)
    roles = _parse_roles(columns) if columns else _find_roles(bank.questions, first)
    return replace(reading, rows=rows, roles=roles, first_row=bank.questions[0].text.place.row)


def _explain_refusal(
    path: Path, options: ReadingOptions, refusal: DeckforgeError, sheets: Sequence[Sheet]
) -> HeapReading:
    columns = options.columns
    ways = (
        find_ways_out(path, options, refusal) if isinstance(refusal, UnreadableFileError) else None
    )
    problem = (f"{ways.cause} {ways.way_out}" if ways else str(refusal)).strip()
    reading = HeapReading(problem=problem.replace(str(path), path.name))
    if not ways:
        rows = _read_rows(sheets, options.sheet) if columns else ()
        return replace(reading, rows=rows, roles=_parse_roles(columns or ""))
    reading = replace(reading, offers=ways.offers, can_be_marked=True)
    # Lettered lines with no key need no table, but a sheet's columns can always be corrected.
    parts = ways.heap.parts
    if not parts or not (ways.parts or columns or not parts.split):
        return reading
    return _show_parts(reading, parts, columns)


def _show_parts(reading: HeapReading, parts: Parts, columns: str | None) -> HeapReading:
    likely = parts.name_variants(*parts.guess_roles())
    if parts.split:  # its rows have the numbers of lines
        rows = _read_rows([Sheet(None, dict(enumerate(parts.rows.values(), 1)))], None)
    else:
        rows = _read_rows([parts.sheet], None, parts.example)
    roles = _parse_roles(columns or "") or _read_headings(rows, parts.top) | _parse_roles(likely)
    return replace(
        reading, rows=rows, roles=roles, first_row=parts.top + 1, split=parts.split_option
    )


def _parse_roles(columns: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in columns.split(","))
    return {
        letter: role
        for role, _, letter in pairs
        if letter.isalpha() and role not in ("split", "mark")
    }


def _read_headings(rows: Sequence[Sequence[str]], number: int) -> dict[str, str]:
    texts = rows[number - 1] if 0 < number <= len(rows) else ()
    roles = ((column, read_heading(text).role) for column, text in enumerate(texts, 1))
    return {format_column(column): role for column, role in roles if role}


def _find_roles(questions: list[DraftQuestion], first: DraftQuestion) -> dict[str, str]:
    """Told from the cells that the values came from."""
    alike = [q for q in questions[:50] if q.text.place.sheet == first.text.place.sheet]
    columns = sorted({v.place.column for q in alike for v in q.variants if v.place.column})
    keys = {mark.key.place.column for q in alike for mark in q.marks if mark.key}
    rights = {q.variants[q.correct].place.column for q in alike if q.correct is not None}
    roles: dict[int | None, str] = dict(zip(columns, "abcdefgh", strict=False))
    if len(columns) == 1:
        roles = {columns[0]: "answers"}
    elif len(rights) == 1 and not keys and len(alike) > 2:
        wrong = [column for column in columns if column not in rights]
        roles = {column: f"wrong{n}" for n, column in enumerate(wrong, 1)}
        keys = rights
    roles |= dict.fromkeys(keys, "correct")
    for question in alike:
        roles |= {entry.place.column: name for name, entry in question.details.items()}
    roles |= {first.category.place.column: "category", first.text.place.column: "question"}
    return {format_column(column): role for column, role in roles.items() if column}


def _read_rows(sheets: Sequence[Sheet], sheet_name: str | None, first: int = 0) -> list[list[str]]:
    named = [sheet for sheet in sheets if sheet.name == sheet_name]
    if not (sheet := max(named or sheets, key=lambda each: len(each.rows), default=None)):
        return []
    last = min(max([*islice(sheet.rows, SHOWN_ROWS), first]), 100)
    rows = [sheet.rows.get(number, {}) for number in range(1, last + 1)]
    width = min(max((max(row, default=0) for row in rows), default=0), SHOWN_COLUMNS)
    return [[row[x].text if x in row else "" for x in range(1, width + 1)] for row in rows]
