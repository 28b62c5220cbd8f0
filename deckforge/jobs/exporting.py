"""Exporting a deck: the table of formats, and where each is written.

A format's module is imported only when it is asked for, since openpyxl alone takes a while.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, SupportsBytes

from deckforge.catalog.languages import name_language
from deckforge.jobs.steps.editions import (
    choose_edition_folder,
    list_notes,
    note_english_phrases,
    read_together,
    run_for_editions,
)
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck, read_deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.progress import show_progress
from deckforge.model.selection import parse_card_numbers
from deckforge.storage.files import is_same_file, write_together

if TYPE_CHECKING:
    from deckforge.layout.look import Look
    from deckforge.model.deck import Deck


class Export(NamedTuple):
    """`content` is one file, or a folder's files by name. `losses` is what it cannot hold."""

    content: bytes | Mapping[str, SupportsBytes]
    losses: list[str]


class Format(NamedTuple):
    """`make` also gets the destination, for files that must name each other by their paths."""

    default_name: str
    make: Callable[[LoadedDeck, Path], Export]
    is_folder: bool = False
    holds_all: bool = False  # every edition in one file, where the user asks for all
    shows_phrases: bool = False  # the game's own words, beside the questions
    holds_open: bool = True  # questions without variants


class Exported(NamedTuple):
    path: Path
    cards: int
    questions: int
    export: Export
    notes: list[str]  # what was understood, assumed and skipped in reading


def _export_json(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.deck_json import write_json

    return Export(write_json(loaded.deck), [])


def _export_xlsx(loaded: LoadedDeck, path: Path) -> Export:
    from deckforge.deck.look import locate_files
    from deckforge.exports import xlsx
    from deckforge.workbook.writing.settings import find_baseline

    files = locate_files(loaded.arrangement.draft.settings.look, loaded.request.path.parent)
    baseline = find_baseline(loaded.deck).with_files(files, path)
    return Export(
        xlsx.write_xlsx(loaded.arrangement, baseline), xlsx.list_losses(loaded.deck, files)
    )


def _export_moodle(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports import moodle

    return Export(moodle.write_moodle(loaded.deck), list(moodle.list_losses(loaded.arrangement)))


def _export_kahoot(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports import kahoot

    return Export(kahoot.write_kahoot(loaded.deck), list(kahoot.list_losses(loaded.arrangement)))


def _export_tts(loaded: LoadedDeck, folder: Path) -> Export:
    from deckforge.exports.tts import write_tts
    from deckforge.jobs.steps.fitting import fit_loaded

    drawn = fit_loaded(loaded)
    drawn.require_no_errors()
    return Export(write_tts(drawn.fitted, folder), [])


def _export_html(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.html import write_html

    return Export(write_html(_list_editions(loaded)), _note_languages(loaded))


def _export_scorm(loaded: LoadedDeck, _path: Path) -> Export:
    from deckforge.exports.html import write_scorm

    return Export(write_scorm(_list_editions(loaded)), _note_languages(loaded))


def _note_languages(loaded: LoadedDeck) -> list[str]:
    """Unless a language was asked for."""
    first, *others = loaded.arrangement.languages
    if not others or loaded.others or loaded.request.language:
        return []
    return [
        f"This page is in {name_language(first)} alone. For every language, add --language all."
    ]


def _list_editions(loaded: LoadedDeck) -> "list[tuple[Deck, Look]]":
    from deckforge.jobs.steps.design import choose_design

    return [
        (each.deck, choose_design(each.request, each.arrangement.setup).look)
        for each in (loaded, *loaded.others)
    ]


FORMATS = {
    "json": Format("deck.json", _export_json),
    "xlsx": Format("workbook.xlsx", _export_xlsx),
    "moodle": Format("moodle.xml", _export_moodle),
    "kahoot": Format("kahoot.xlsx", _export_kahoot, holds_open=False),
    "tts": Format("tts", _export_tts, is_folder=True, shows_phrases=True),
    "html": Format("game.html", _export_html, holds_all=True, shows_phrases=True),
    "scorm": Format("scorm.zip", _export_scorm, holds_all=True, shows_phrases=True),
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
    return _write(prepare_export(request, format_name, out, cards), request, force)


def export_editions(
    request: DeckRequest,
    format_name: str,
    out: str | Path | None,
    cards: str | None = None,
    *,
    force: bool = False,
    report: Callable[[Exported], None],
) -> None:
    """As `export_deck`, but the language may be `all`. Each file is reported as it is written."""

    def export(edition: LoadedDeck) -> None:
        report(_write(_prepare(request, edition, format_name, out, cards), request, force))

    if _holds_all(format_name):
        report(export_deck(request, format_name, out, cards, force=force))
    else:
        run_for_editions(request, export)


def _holds_all(format_name: str) -> bool:
    return format_name in FORMATS and FORMATS[format_name].holds_all


def _write(exported: Exported, request: DeckRequest, force: bool) -> Exported:
    content = exported.export.content
    files = {"": content} if isinstance(content, bytes) else content
    for name in files:
        _require_other_file(exported.path / name, request.path)
    write_together({exported.path / name: file for name, file in files.items()}, force=force)
    return exported


@show_progress("Exporting")
def prepare_export(
    request: DeckRequest, format_name: str, out: str | Path | None = None, cards: str | None = None
) -> Exported:
    """Make the export without writing it."""
    loaded = read_together(request) if _holds_all(format_name) else read_deck(request)
    return _prepare(request, loaded, format_name, out, cards)


def _prepare(
    request: DeckRequest,
    loaded: LoadedDeck,
    format_name: str,
    out: str | Path | None,
    cards: str | None,
) -> Exported:
    if format_name not in FORMATS:
        raise BadChoiceError(f"There is no format {format_name}. Choose {', '.join(FORMATS)}.")
    chosen = FORMATS[format_name]
    loaded.require_no_content_errors()
    if cards is not None:
        loaded = _keep_cards(loaded, cards)
    path = _choose_destination(request, loaded, chosen, out)
    held = loaded.deck.cards
    count = sum(chosen.holds_open or not q.is_open for card in held for q in card.questions)
    notes = list_notes(request, loaded.arrangement, shows_phrases=chosen.shows_phrases)
    notes += [note for other in loaded.others for note in note_english_phrases(other.deck)]
    return Exported(path, len(held), count, chosen.make(loaded, path), notes)


def _keep_cards(loaded: LoadedDeck, choice: str) -> LoadedDeck:
    cards = loaded.arrangement.cards
    numbers = set(parse_card_numbers(choice, [card.number for card in cards]))
    kept = [card for card in cards if card.number in numbers]
    others = tuple(_keep_cards(other, choice) for other in loaded.others)
    return replace(loaded, arrangement=replace(loaded.arrangement, cards=kept), others=others)


def _choose_destination(
    request: DeckRequest, loaded: LoadedDeck, chosen: Format, out: str | Path | None
) -> Path:
    if out is not None and request.wants_all and not chosen.holds_all:
        is_file = Path(out).suffix and not (chosen.is_folder or os.path.isdir(out))  # noqa: PTH112
        folder = choose_edition_folder(
            request, loaded.arrangement, Path(out).parent if is_file else Path(out)
        )
        return folder / (
            Path(out).name if is_file else "" if chosen.is_folder else chosen.default_name
        )
    if out is None:
        own = loaded.request if chosen.holds_all else request
        return choose_edition_folder(own, loaded.arrangement) / chosen.default_name
    # Unlike Path.is_dir, this does not raise for a name that the system refuses.
    is_folder = os.path.isdir(out) or str(out).endswith(("/", os.sep))  # noqa: PTH112
    return Path(out, chosen.default_name) if is_folder and not chosen.is_folder else Path(out)


def _require_other_file(path: Path, deck: Path) -> None:
    if is_same_file(path, deck):
        raise BadChoiceError(
            f"{path} is the deck itself, and an export never replaces its input. "
            "Choose another name with --out."
        )
