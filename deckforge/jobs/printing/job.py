"""Prints a deck to files."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from deckforge.jobs.printing.components import lay_out
from deckforge.jobs.review import Review
from deckforge.layout.document import Document
from deckforge.model.deck import Setup
from deckforge.model.printing import PrintOptions
from deckforge.render.pdf.writer import document_as_pdf
from deckforge.storage.files import write_whole

Progress = Callable[[int, int], None]  # pages done, and pages in all


class PrintedFile(NamedTuple):
    name: str  # within the output folder
    content: bytes
    pages: int
    advice: str


def print_files(
    review: Review, options: PrintOptions, progress: Progress | None = None
) -> list[PrintedFile]:
    """Every file is made before any is written, so that a failure leaves no half of a game."""
    return as_files(lay_out(review, options), review.arrangement.setup, progress)


def as_files(
    documents: list[Document], setup: Setup, progress: Progress | None = None
) -> list[PrintedFile]:
    total, done = sum(document.page_count for document in documents), count(1)

    def on_page() -> None:
        if progress:
            progress(next(done), total)

    return [
        PrintedFile(
            f"{each.name}.pdf", document_as_pdf(each, setup, on_page), each.page_count, each.advice
        )
        for each in documents
    ]


def write_files(files: list[PrintedFile], folder: Path) -> None:
    for file in files:
        write_whole(folder / file.name, file.content)
