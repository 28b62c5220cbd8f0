"""Prints a deck to files."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from deckforge.jobs.printing.components import lay_out
from deckforge.jobs.review import Review
from deckforge.model.printing import PrintOptions
from deckforge.render.pdf.writer import document_as_pdf
from deckforge.storage.files import write_whole

Progress = Callable[[int, int], None]


class PrintedFile(NamedTuple):
    name: str  # within the output folder
    content: bytes
    pages: int
    advice: str


def print_files(
    review: Review, options: PrintOptions, progress: Progress = lambda _done, _total: None
) -> list[PrintedFile]:
    """Every file is made before any is written, so that a failure leaves no half of a game."""
    documents = lay_out(review, options)
    total, done = sum(document.page_count for document in documents), count(1)
    setup = review.arrangement.setup
    return [
        PrintedFile(
            f"{document.name}.pdf",
            document_as_pdf(document, setup, lambda: progress(next(done), total)),
            document.page_count,
            document.advice,
        )
        for document in documents
    ]


def write_files(files: list[PrintedFile], folder: Path) -> None:
    for file in files:
        write_whole(folder / file.name, file.content)
