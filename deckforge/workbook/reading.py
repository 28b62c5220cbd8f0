"""Reads any file that holds questions."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from deckforge.model.draft import Draft
from deckforge.model.errors import UnreadableFileError
from deckforge.model.text import pluralize, quote_argument
from deckforge.workbook.drafting import make_draft
from deckforge.workbook.formats.archive import Archive
from deckforge.workbook.formats.kinds import read_binary_book, refuse_markup
from deckforge.workbook.grid import Book, Sheet, make_plain_cell
from deckforge.workbook.layouts.named_columns import REARRANGED
from deckforge.workbook.refusal import (
    MAX_FILE_BYTES,
    MAX_HELD_BYTES,
    MAX_PICTURED_BYTES,
    MEGABYTE,
    NoKeyError,
    RefusalError,
    TooLargeError,
    check_size,
    explain_limit,
    explain_wrong_kind,
)

# Our JSON export, and Moodle XML.
_HOLDS_PICTURES = re.compile(rb'\A[^"]{0,9}"format": ?"deckforge-deck"|\A(?s:.{0,500})<quiz[\s>]')
_BASE64 = re.compile(rb'base64(?:,|">)[\w+/=\s]*')
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*[{\[\]])')


def read_draft(
    path: Path, *, encoding: str | None = None, columns: str | None = None, sheet: str | None = None
) -> Draft:
    """A deck: questions on their cards."""
    with _name_in_refusals(path):
        content = _load_content(path)
    try:
        return parse_draft(content, path, encoding=encoding, columns=columns, sheet=sheet)
    except UnreadableFileError as error:
        if isinstance(error.__cause__, TooLargeError) or columns:
            raise
        raise _advise_dealing(path, encoding, sheet, error) or error from error.__cause__


def parse_draft(
    content: bytes | Path | Book,
    path: Path,
    *,
    encoding: str | None,
    columns: str | None,
    sheet: str | None,
) -> Draft:
    """The deck that `path` would be, if it held these bytes or cells."""
    with _name_in_refusals(path):
        found = (
            content
            if isinstance(content, Book)
            else read_binary_book(content, documents=False)
            or _parse_text(content, encoding, path.stem)
        )
        if isinstance(found, Draft):
            return found
        draft = make_draft(found, path.stem, columns, sheet, is_bank=False)
        return _add_pictures(draft, found, path, is_bank=False)


def read_bank(
    path: Path,
    *,
    encoding: str | None = None,
    columns: str | None = None,
    sheet: str | None = None,
    is_only: bool = True,
) -> Draft:
    """A heap of questions. It may be a document, and needs neither cards nor categories.

    Raises NoKeyError if it `is_only` bank of a deal, and does not show its right answers.
    """
    with _name_in_refusals(path):
        split, columns = take_split(columns)
        found = read_cells(path, encoding, split)
        if isinstance(found, Draft):
            return _add_pictures(found, Book([]), path, is_bank=True)
        draft = make_draft(found, path.stem, columns, sheet, is_bank=True, is_only=is_only)
        draft = _add_pictures(draft, found, path, is_bank=True)
    if strays := [str(place) for place, question in draft.stray_pictures if not question]:
        draft.notes.append(  # a heap gets no findings
            f"Left out {pluralize(len(strays), 'picture')} of no certain question: "
            f"{', '.join(strays[:5])}{' …' * (len(strays) > 5)}. Move each into its question's "
            "row, or between the question and its variants."
        )
    return draft


def take_option(columns: str | None, name: str) -> tuple[str | None, str | None]:
    """The value that --columns gives this name, and the rest of it."""
    pair = re.search(rf"(?:^|[,;]) *{name} *= *([^,; ]+)", columns or "")
    return (pair[1], pair.string.replace(pair[0], "", 1)) if pair else (None, columns)


def take_split(columns: str | None) -> tuple[str | None, str | None]:
    """How --columns splits a text's lines, and the rest of it. A sheet's shape is undone later."""
    split, rest = take_option(columns, "split")
    return (None, columns) if split == REARRANGED else (split, rest)


def read_cells(path: Path, encoding: str | None, split: str | None = None) -> Book | Draft:
    """A heap before its layout is read. `split` makes a table of it, as `parts` explains."""
    if not split:
        return _parse_heap(_load_content(path), encoding, path.stem)
    from deckforge.workbook.parts import split_sheet

    book = read_lines(path, encoding)
    return replace(book, sheets=[split_sheet(sheet, split) for sheet in book.sheets])


def read_lines(path: Path, encoding: str | None) -> Book:
    """As its author sees it: a text has a row for each line, whatever that holds."""
    from deckforge.workbook.formats.decoding import decode_heap_text

    if book := read_binary_book(content := _load_content(path), documents=True):
        return book
    assert isinstance(content, bytes)  # a path is a zip's
    text, notes = decode_heap_text(content, encoding)
    check_size(0, max(text.count("\n"), text.count("\r")))
    cells = enumerate(map(make_plain_cell, re.split(r"\r\n?|\n", text)), 1)
    return Book([Sheet(None, {number: {1: cell} for number, cell in cells if cell.text})], notes)


def read_content(path: Path) -> bytes:
    """The whole file, as it is needed to change it."""
    with _name_in_refusals(path):
        if isinstance(content := _load_content(path), bytes):
            return content
        if path.stat().st_size > MAX_HELD_BYTES:
            raise RefusalError(
                f"deckforge changes no file over {MAX_HELD_BYTES // MEGABYTE} MB. Make the change "
                "in the spreadsheet, or have that compress the pictures."
            )
        return path.read_bytes()


def _add_pictures(draft: Draft, book: Book, path: Path, *, is_bank: bool) -> Draft:
    is_named = any("picture" in question.details for question in draft.questions)
    if is_named or any(sheet.pictures for sheet in book.sheets):
        from deckforge.workbook.pictures.attaching import attach_pictures

        attach_pictures(draft, book.sheets, path.parent, is_bank=is_bank)
    return draft


def _advise_dealing(
    path: Path, encoding: str | None, sheet: str | None, error: UnreadableFileError
) -> UnreadableFileError | None:
    """The refusal with the command to type, if `deal` finds questions in the file."""
    try:
        places = [q.text.place for q in read_bank(path, encoding=encoding, sheet=sheet).questions]
    except NoKeyError as refusal:
        places = [refusal.place]
    except UnreadableFileError:
        return None
    command = f"deckforge deal {quote_argument(path)}"
    if any(place.cell for place in places):
        return UnreadableFileError(f"{error}\nOr deal its questions on to cards: {command}")
    return UnreadableFileError(
        f"Cannot read {path}: it is a heap of questions, not a deck of cards yet. "
        f"Make one with: {command}"
    )


@contextmanager
def _name_in_refusals(path: Path) -> Iterator[None]:
    try:
        yield
    except NoKeyError as refusal:
        raise replace(refusal, cause=f"Cannot deal {path}: {refusal.cause}") from refusal
    except RefusalError as refusal:
        raise UnreadableFileError(f"Cannot read {path}: {refusal}") from refusal


def _load_content(path: Path) -> bytes | Path:
    """The path itself for a zip that its pictures make large: they are read one by one."""
    if path.name.startswith(("~$", ".~lock.")):
        workbook = path.name.removeprefix("~$").removeprefix(".~lock.").removesuffix("#")
        raise explain_wrong_kind("the lock file of an open workbook", f"Give {workbook} itself.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
            size = max(len(content), os.fstat(file.fileno()).st_size)
            if MAX_FILE_BYTES < size <= MAX_HELD_BYTES and _HOLDS_PICTURES.search(content):
                content += file.read(MAX_HELD_BYTES)
                size = len(content) - sum(m.end() - m.start() for m in _BASE64.finditer(content))
    except PermissionError as error:
        raise RefusalError(
            "access is denied. Close the program that has it open, or give a copy of it."
        ) from error
    except OSError as error:
        raise RefusalError(f"{error.strerror}. Check its name and its folder.") from error
    if MAX_FILE_BYTES < size <= MAX_PICTURED_BYTES and content.startswith(b"PK"):
        with suppress(RefusalError):
            if size - Archive(path).picture_bytes <= MAX_FILE_BYTES:
                return path
    if size > MAX_FILE_BYTES:
        raise explain_limit(
            f"{MAX_FILE_BYTES // MEGABYTE} MB a file, or {MAX_PICTURED_BYTES // MEGABYTE:,} MB "
            "where the rest is pictures"
        )
    if not content:
        raise RefusalError("it is empty. If it is still being saved or downloaded, try again.")
    return content


def _parse_text(content: bytes | Path, encoding: str | None, name: str) -> Book | Draft:
    from deckforge.workbook.formats.deck_json import read_deck_json
    from deckforge.workbook.formats.decoding import decode_text
    from deckforge.workbook.formats.delimited import read_delimited

    assert isinstance(content, bytes)  # a path is a zip's
    text, notes = decode_text(content, encoding)
    if _JSON.match(text):
        return read_deck_json(text, name)
    refuse_markup(text)
    return Book([read_delimited(text)], notes)


def _parse_heap(content: bytes | Path, encoding: str | None, name: str) -> Book | Draft:
    from deckforge.workbook.formats.decoding import decode_heap_text
    from deckforge.workbook.formats.quizzes.quiz_xml import is_quiz_xml, read_quiz_xml
    from deckforge.workbook.formats.separators import read_heap_text

    if book := read_binary_book(content, documents=True):
        pasted = _join_paragraphs(book)
        return (_parse_quiz_format(pasted, name, []) if pasted else None) or book
    assert isinstance(content, bytes)  # a path is a zip's
    text, notes = decode_heap_text(content, encoding)
    if found := _parse_quiz_format(text, name, notes):
        return found
    if is_quiz_xml(text):
        return Book([read_quiz_xml(text)], notes)
    refuse_markup(text)
    return Book([read_heap_text(text)], notes)


def _join_paragraphs(book: Book) -> str:
    """GIFT and JSON get pasted into Word. Each paragraph is the line with its number."""
    if len(book.sheets) != 1 or not book.sheets[0].is_document:
        return ""
    rows = book.sheets[0].rows
    lines = (rows.get(number, {}).values() for number in range(1, max(rows, default=0) + 1))
    text = "\n".join(" ".join(cell.text for cell in cells) for cells in lines)
    return text if "{" in text[:2000] else ""


def _parse_quiz_format(text: str, name: str, notes: list[str]) -> Book | Draft | None:
    from deckforge.workbook.formats.deck_json import read_deck_json
    from deckforge.workbook.formats.quizzes import (
        anki,
        gift,
        moodle_xml,
        named_fields,
        open_trivia_qa,
        qti,
        red_trivia,
        sql_rows,
    )
    from deckforge.workbook.formats.quizzes.items import read_items
    from deckforge.workbook.formats.quizzes.json_text import parse_json
    from deckforge.workbook.formats.quizzes.quiz_json import read_quiz_json, tabulate_objects

    if _JSON.match(text) and '"deckforge-deck"' in text:
        return read_deck_json(text, name)
    if (tables := sql_rows.parse_sql_rows(text)) and (sheet := tabulate_objects(tables)):
        return Book([sheet], notes)
    if (values := parse_json(text, notes)) is not None:
        return Book([read_quiz_json(values)], notes)
    if objects := named_fields.parse_named_fields(text):
        return Book([read_quiz_json([objects])], notes)
    if anki.is_anki(text) and (sheet := anki.tabulate_anki(text)):
        return Book([sheet], notes)
    for format_name, is_in, read in (
        ("Moodle XML", moodle_xml.is_moodle_xml, moodle_xml.read_moodle_xml),
        ("QTI", qti.is_qti, qti.read_qti),
        ("OpenTriviaQA text", open_trivia_qa.is_open_trivia_qa, open_trivia_qa.read_open_trivia_qa),
        ("a Red trivia list", red_trivia.is_red_trivia, red_trivia.read_red_trivia),
        ("Anki text", anki.is_anki, anki.read_anki),
        ("GIFT", gift.is_gift, gift.read_gift),
    ):
        if is_in(text):
            draft = read_items(text, read, name, format_name)
            draft.notes[:0] = notes
            return draft
    return None
