"""Puts a deck, or a picture for it, into a folder under a name that replaces nothing."""

import os
import re
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from deckforge.jobs.exporting import export_deck
from deckforge.jobs.steps.editing import open_deck, open_for, save_revision
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.picture import PICTURE_FOLDER
from deckforge.storage.files import write_whole
from deckforge.workbook.reading import read_content

_UNSAFE = re.compile(r"[^\w ,.()+&'-]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)\b)", re.I)
_LONGEST_NAME = 60  # characters; at four bytes each it still fits any file system


def make_file_name(name: str) -> str:
    """One that every system allows, and that names no folder."""
    return _UNSAFE.sub("_", name[-_LONGEST_NAME:]) or "deck"


def name_workbook(title: str, folder: Path) -> Path:
    """A free name for a new deck."""
    stem = " ".join(re.findall(r"[\w&+']+", title))[: _LONGEST_NAME - 10].strip() or "My quiz"
    return find_free_name(folder / make_file_name(f"{stem}.xlsx"))


def find_free_name(path: Path, content: bytes | None = None) -> Path:
    """`quiz.xlsx`, else `quiz (2).xlsx`. A file that holds this `content` counts as free."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(
        each
        for each in chain([path], numbered)
        if not os.path.lexists(each)
        or (content and each.is_file() and each.read_bytes() == content)
    )


def copy_deck(request: DeckRequest, folder: Path) -> tuple[DeckRequest, list[str]]:
    """A copy that can be changed, and what it lacks. An ods, xls or JSON file becomes xlsx."""
    opened = open_deck(request)
    if opened.kind in ("xlsx", "csv"):
        path = find_free_name(folder / request.path.name)
        write_whole(path, opened.content)
        return replace(request, path=path), []
    path = find_free_name(folder / f"{request.path.stem}.xlsx")
    if opened.kind == "json":
        return replace(request, path=path), export_deck(request, "xlsx", path).export.losses
    converted = open_for(request, path)
    save_revision(converted, path)
    return replace(request, path=path), list(converted.notes)


def copy_beside(deck: Path, file: Path) -> str:
    """Returns what the deck is to call the copy."""
    content = read_content(file)
    path = find_free_name(deck.parent / PICTURE_FOLDER / file.name, content)
    if not path.exists():
        write_whole(path, content)
    return f"{PICTURE_FOLDER}/{path.name}"
