"""Reads any file that holds questions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckforge.model.draft import Draft
from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.drafting import make_draft
from deckforge.workbook.formats.kinds import read_binary_book, refuse_markup
from deckforge.workbook.grid import Book
from deckforge.workbook.refusal import (
    MAX_FILE_BYTES,
    MEGABYTE,
    RefusalError,
    over_limit,
    wrong_kind,
)

_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*[{\[\]])')


def read_draft(
    path: Path, *, encoding: str | None = None, columns: str | None = None, sheet: str | None = None
) -> Draft:
    """A deck: questions on their cards."""
    return _parse(read_content(path), path, encoding, columns, sheet, is_bank=False)


def parse_draft(
    content: bytes, path: Path, *, encoding: str | None, columns: str | None, sheet: str | None
) -> Draft:
    """The deck that `path` would be, if it held these bytes."""
    return _parse(content, path, encoding, columns, sheet, is_bank=False)


def read_bank(
    path: Path, *, encoding: str | None = None, columns: str | None = None, sheet: str | None = None
) -> Draft:
    """A heap of questions. It may be a document, and needs neither cards nor categories."""
    return _parse(read_content(path), path, encoding, columns, sheet, is_bank=True)


def read_content(path: Path) -> bytes:
    with _naming(path):
        return _content(path)


def _parse(
    content: bytes,
    path: Path,
    encoding: str | None,
    columns: str | None,
    sheet: str | None,
    *,
    is_bank: bool,
) -> Draft:
    with _naming(path):
        found = read_binary_book(content, documents=is_bank) or _from_text(
            content, encoding, path.stem
        )
        if isinstance(found, Draft):
            return found
        return make_draft(found, path.stem, columns, sheet, is_bank=is_bank)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise UnreadableFileError(f"Cannot read {path}: {refusal}") from refusal


def _content(path: Path) -> bytes:
    if path.name.startswith(("~$", ".~lock.")):
        workbook = path.name.removeprefix("~$").removeprefix(".~lock.").removesuffix("#")
        raise wrong_kind("the lock file of an open workbook", f"Give {workbook} itself.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except PermissionError as error:
        raise RefusalError(
            "access is denied. Close the program that has it open, or give a copy of it."
        ) from error
    except OSError as error:
        raise RefusalError(f"{error.strerror}. Check its name and its folder.") from error
    if len(content) > MAX_FILE_BYTES:
        raise over_limit(f"{MAX_FILE_BYTES // MEGABYTE} MB a file")
    if not content:
        raise RefusalError("it is empty. If it is still being saved or downloaded, try again.")
    return content


def _from_text(content: bytes, encoding: str | None, name: str) -> Book | Draft:
    from deckforge.workbook.formats.deck_json import read_deck_json
    from deckforge.workbook.formats.decoding import decode_text
    from deckforge.workbook.formats.delimited import read_delimited

    text, notes = decode_text(content, encoding)
    if _JSON.match(text):
        return read_deck_json(text, name)
    refuse_markup(text)
    return Book([read_delimited(text)], notes)
