"""Exporting a deck: the table of formats, and where each is written.

A format's module is imported only when it is asked for, since openpyxl alone takes a while.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckforge.jobs.loading import DeckRequest, LoadedDeck, read_deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.selection import parse_card_numbers
from deckforge.storage.files import is_same_file, output_folder, write_together

if TYPE_CHECKING:
    from deckforge.layout.look import Look
    from deckforge.model.deck import Deck


class Export(NamedTuple):
    """`content` is one file, or a folder's files by name. `losses` is what it cannot hold."""

    content: bytes | Mapping[str, bytes]
    losses: list[str]


class Format(NamedTuple):
    """`make` also gets the destination, for files that must name each other by their paths."""

    default_name: str
    make: Callable[[LoadedDeck, Path], Export]
    is_folder: bool = False


class Exported(NamedTuple):
    path: Path
    cards: int
    questions: int
    export: Export
    notes: list[str]  # what was understood, assumed and skipped in reading


def _json(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.deck_json import write_json

    return Export(write_json(loaded.deck), [])


def _xlsx(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports import xlsx

    return Export(xlsx.write_xlsx(loaded.arrangement), xlsx.losses(loaded.deck))


def _moodle(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports import moodle

    return Export(moodle.write_moodle(loaded.deck), list(moodle.losses(loaded.arrangement)))


def _kahoot(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports import kahoot

    return Export(kahoot.write_kahoot(loaded.deck), list(kahoot.losses(loaded.arrangement)))


def _tts(loaded: LoadedDeck, folder: Path) -> Export:
    from deckforge.exports.tts import write_tts
    from deckforge.jobs.fitting import fit_loaded

    drawn = fit_loaded(loaded)
    drawn.require_no_errors()
    return Export(write_tts(drawn.fitted, folder), [])


def _html(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.html import write_html

    return Export(write_html(_editions(loaded)), [])


def _scorm(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.html import write_scorm

    return Export(write_scorm(_editions(loaded)), [])


def _editions(loaded: LoadedDeck) -> "list[tuple[Deck, Look]]":
    from deckforge.jobs.design import card_design

    return [(loaded.deck, card_design(loaded.request, loaded.arrangement.setup).look)]


FORMATS = {
    "json": Format("deck.json", _json),
    "xlsx": Format("workbook.xlsx", _xlsx),
    "moodle": Format("moodle.xml", _moodle),
    "kahoot": Format("kahoot.xlsx", _kahoot),
    "tts": Format("tts", _tts, is_folder=True),
    "html": Format("game.html", _html),
    "scorm": Format("scorm.zip", _scorm),
}


def format_for(out: str | Path | None) -> str:
    """The first format with the file's ending; JSON for a name that tells nothing."""
    ending = Path(out or "").suffix.lower()
    fitting = (name for name, f in FORMATS.items() if ending and f.default_name.endswith(ending))
    return next(fitting, "json")


def export_deck(
    request: DeckRequest,
    format_name: str,
    out: str | Path | None = None,
    cards: str | None = None,
    *,
    force: bool = False,
) -> Exported:
    """Write the export. `out` is a file or a folder; the default is output/<deck>/."""
    exported = prepare_export(request, format_name, out, cards)
    content = exported.export.content
    files = {"": content} if isinstance(content, bytes) else content
    for name in files:
        _spare_the_input(exported.path / name, request.path)
    write_together({exported.path / name: file for name, file in files.items()}, force=force)
    return exported


def prepare_export(
    request: DeckRequest, format_name: str, out: str | Path | None = None, cards: str | None = None
) -> Exported:
    """Make the export without writing it."""
    if format_name not in FORMATS:
        raise BadChoiceError(f"There is no format {format_name}. Choose {', '.join(FORMATS)}.")
    chosen = FORMATS[format_name]
    loaded = read_deck(request)
    loaded.require_no_content_errors()
    if cards is not None:
        loaded = _only_cards(loaded, cards)
    path = _destination(request, chosen, out)
    count, categories = len(loaded.deck.cards), len(loaded.deck.categories)
    notes = loaded.arrangement.draft.notes
    return Exported(path, count, count * categories, chosen.make(loaded, path), notes)


def _only_cards(loaded: LoadedDeck, choice: str) -> LoadedDeck:
    cards = loaded.arrangement.cards
    numbers = set(parse_card_numbers(choice, [card.number for card in cards]))
    kept = [card for card in cards if card.number in numbers]
    return replace(loaded, arrangement=replace(loaded.arrangement, cards=kept))


def _destination(request: DeckRequest, chosen: Format, out: str | Path | None) -> Path:
    if out is None:
        return output_folder(request.path) / chosen.default_name
    # Unlike Path.is_dir, this does not raise for a name that the system refuses.
    is_folder = os.path.isdir(out) or str(out).endswith(("/", os.sep))  # noqa: PTH112
    return Path(out, chosen.default_name) if is_folder and not chosen.is_folder else Path(out)


def _spare_the_input(path: Path, deck: Path) -> None:
    if is_same_file(path, deck):
        raise BadChoiceError(
            f"{path} is the deck itself, and an export never replaces its input. "
            "Choose another name with --out."
        )
