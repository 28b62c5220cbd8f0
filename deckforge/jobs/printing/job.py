"""Prints a deck to files."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckforge.jobs.fitting import FittedDeck
from deckforge.jobs.printing.components import lay_out
from deckforge.layout.document import Document
from deckforge.model.deck import Setup
from deckforge.model.printing import PrintOptions
from deckforge.render.pdf import document_as_pdf
from deckforge.storage.files import write_whole

if TYPE_CHECKING:
    from deckforge.model.profile import Profile
    from deckforge.render.preflight import Verdict

Progress = Callable[[int, int], None]  # pages done, and pages in all

_CARD_PICTURE = re.compile(r"((front|back)-\d+|\d+-[12]-(front|back))\.png")


class PrintedFile(NamedTuple):
    name: str  # within the output folder
    content: bytes
    pages: int
    advice: str
    pictures: Mapping[str, bytes]  # its pages by name, if these are written in its place

    @property
    def outputs(self) -> Mapping[str, bytes]:
        return self.pictures or {self.name: self.content}

    def preflight(self, profile: "Profile") -> "list[Verdict]":
        from deckforge.render.preflight import preflight

        return preflight(self.content, self.pictures, profile)


def print_files(
    loaded: FittedDeck, options: PrintOptions, progress: Progress | None = None
) -> list[PrintedFile]:
    """Every file is made before any is written, so that a failure leaves no half of a game."""
    return as_files(lay_out(loaded, options), loaded.arrangement.setup, progress, loaded.profile)


def as_files(
    documents: list[Document],
    setup: Setup,
    progress: Progress | None = None,
    profile: "Profile | None" = None,
) -> list[PrintedFile]:
    total, done = sum(document.page_count for document in documents), count(1)

    def on_page() -> None:
        if progress:
            progress(next(done), total)

    return [_printed(document, setup, profile, on_page) for document in documents]


def write_files(files: list[PrintedFile], folder: Path, *, whole: bool = False) -> list[Path]:
    """After the `whole` deck, pictures of cards that it no longer has must not be uploaded."""
    paths = {folder / name: content for file in files for name, content in file.outputs.items()}
    for path, content in paths.items():
        write_whole(path, content)
    if whole and any(path.parent == folder / "cards" for path in paths):
        for path in (folder / "cards").iterdir():
            if path not in paths and _CARD_PICTURE.fullmatch(path.name):
                with suppress(OSError):
                    path.unlink()
    return list(paths)


def _printed(
    document: Document, setup: Setup, profile: "Profile | None", on_page: Callable[[], None]
) -> PrintedFile:
    name, pictures = f"{document.name}.pdf", {}
    if profile and document.pictures:
        from deckforge.render.pdfium import pages_as_png

        pdf, name = document_as_pdf(document, setup), document.pictures[0]
        for picture, png in zip(document.pictures, pages_as_png(pdf, profile.dpi), strict=True):
            pictures[picture] = png
            on_page()
        name += " …" * (len(pictures) > 1)
    elif profile and profile.color_space == "cmyk":
        from deckforge.render.pdfx import document_as_pdfx

        pdf = document_as_pdfx(document, setup, profile, on_page)
    else:
        pdf = document_as_pdf(document, setup, on_page)
    return PrintedFile(name, pdf, document.page_count, document.advice, pictures)
