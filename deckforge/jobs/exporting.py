"""Exporting a deck: the table of formats, and where each is written.

A format's module is imported only when it is asked for, since openpyxl alone takes a while.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import ERRORS_ONLY, Review, review_deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.selection import parse_card_numbers
from deckforge.storage.files import is_same_file, write_whole


class Export(NamedTuple):
    """`content` is one file, or a folder's files by name. `losses` is what it cannot hold."""

    content: bytes | Mapping[str, bytes]
    losses: list[str]


class Format(NamedTuple):
    """`make` also gets the destination, for files that must name each other by their paths."""

    default_name: str
    make: Callable[[Review, Path], Export]
    is_folder: bool = False


class Exported(NamedTuple):
    path: Path
    cards: int
    questions: int
    export: Export


def _json(review: Review, _path: Path) -> Export:
    from deckforge.exports.deck_json import write_json

    return Export(write_json(review.deck), [])


def _xlsx(review: Review, _path: Path) -> Export:
    from deckforge.exports import xlsx

    return Export(xlsx.deck_as_xlsx(review.deck, review.arrangement), xlsx.losses(review.deck))


def _moodle(review: Review, _path: Path) -> Export:
    from deckforge.exports import moodle

    return Export(moodle.write_moodle(review.deck), list(moodle.losses(review.arrangement)))


def _kahoot(review: Review, _path: Path) -> Export:
    from deckforge.exports import kahoot

    return Export(kahoot.write_kahoot(review.deck), list(kahoot.losses(review.arrangement)))


def _tts(review: Review, folder: Path) -> Export:
    from deckforge.exports.tts import write_tts

    return Export(write_tts(review.fitted, folder), [])


FORMATS = {
    "json": Format("deck.json", _json),
    "xlsx": Format("workbook.xlsx", _xlsx),
    "moodle": Format("moodle.xml", _moodle),
    "kahoot": Format("kahoot.xlsx", _kahoot),
    "tts": Format("tts", _tts, is_folder=True),
}


def format_for(out: str | Path | None) -> str:
    """The first format with the file's ending; JSON for a name that tells nothing."""
    ending = Path(out or "").suffix.lower()
    fitting = (name for name, f in FORMATS.items() if ending and f.default_name.endswith(ending))
    return next(fitting, "json")


def export_deck(
    request: DeckRequest, format_name: str, out: str | Path | None = None, cards: str | None = None
) -> Exported:
    """Write the export. `out` is a file or a folder; the default is output/<deck>/."""
    exported = prepare_export(request, format_name, out, cards)
    content = exported.export.content
    files = {"": content} if isinstance(content, bytes) else content
    for name in files:
        _spare_the_input(exported.path / name, request.path)
    for name, file in files.items():
        write_whole(exported.path / name, file)
    return exported


def prepare_export(
    request: DeckRequest, format_name: str, out: str | Path | None = None, cards: str | None = None
) -> Exported:
    """Make the export without writing it."""
    if format_name not in FORMATS:
        raise BadChoiceError(f"There is no format {format_name}. Choose {', '.join(FORMATS)}.")
    chosen = FORMATS[format_name]
    review = review_deck(request, severities=ERRORS_ONLY)
    review.require_no_errors()
    if cards is not None:
        review = _only_cards(review, cards)
    path = _destination(request, chosen, out)
    count, categories = len(review.deck.cards), len(review.deck.categories)
    return Exported(path, count, count * categories, chosen.make(review, path))


def _only_cards(review: Review, choice: str) -> Review:
    cards = review.arrangement.cards
    numbers = set(parse_card_numbers(choice, [card.number for card in cards]))
    kept = [index for index, card in enumerate(cards) if card.number in numbers]
    arrangement = replace(review.arrangement, cards=[cards[index] for index in kept])
    return replace(review, arrangement=arrangement, fitted=[review.fitted[index] for index in kept])


def _destination(request: DeckRequest, chosen: Format, out: str | Path | None) -> Path:
    if out is None:
        return Path("output", request.path.stem, chosen.default_name)
    # Unlike Path.is_dir, this does not raise for a name that the system refuses.
    is_folder = os.path.isdir(out) or str(out).endswith(("/", os.sep))  # noqa: PTH112
    return Path(out, chosen.default_name) if is_folder and not chosen.is_folder else Path(out)


def _spare_the_input(path: Path, deck: Path) -> None:
    if is_same_file(path, deck):
        raise BadChoiceError(
            f"{path} is the deck itself, and an export never replaces its input. "
            "Choose another name with --out."
        )
