"""The public Python functions. `deck` is a file's path or a sample's name."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TypedDict, Unpack, get_args

from deckforge.jobs.exporting import Exported, export_editions
from deckforge.jobs.steps.editions import choose_edition_folder, join_findings, run_for_editions
from deckforge.jobs.steps.fitting import fit_loaded
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck, read_deck
from deckforge.jobs.steps.locating import locate_deck
from deckforge.model.deck import Deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.findings import Finding
from deckforge.model.printing import Flip, Paper, PrintOptions


class DeckOptions(TypedDict, total=False):
    """Each means what the command line's option of that name does."""

    game: str
    language: str
    rules: Mapping[str, str]
    sheet: str
    columns: str
    encoding: str
    card_size: str
    style: str
    theme: str
    profile: str


def load_deck(deck: str | Path, **options: Unpack[DeckOptions]) -> Deck:
    """Raises FaultyDeckError if its content has errors. Its cards need not fit."""
    return read_deck(_request(deck, options)).deck


def validate(
    deck: str | Path, *, ignore: Collection[str] = (), **options: Unpack[DeckOptions]
) -> list[Finding]:
    """Errors first, then warnings, then hints."""
    from deckforge.jobs.validating import fit_editions

    return join_findings([each.findings for each in fit_editions(_request(deck, options), ignore)])


def print_game(
    deck: str | Path,
    out: str | Path,
    *,
    only: Sequence[str] = (),
    paper: Paper = "a4",
    flip: Flip = "long",
    **options: Unpack[DeckOptions],
) -> list[Path]:
    """Writes into the folder `out`, and returns the files. No saved printer is used."""
    from deckforge.jobs.printing import print_files
    from deckforge.jobs.reprinting import record_print
    from deckforge.jobs.steps.printed_files import write_files

    for name, value, choices in (("paper", paper, get_args(Paper)), ("flip", flip, get_args(Flip))):
        if value not in choices:
            raise BadChoiceError(f"There is no {name} “{value}”. Choose {', '.join(choices)}.")
    request, chosen = _request(deck, options), PrintOptions(tuple(only), paper, flip)
    paths: list[Path] = []

    def print_edition(edition: LoadedDeck) -> None:
        loaded, folder = (
            fit_loaded(edition),
            choose_edition_folder(request, edition.arrangement, Path(out)),
        )
        paths.extend(write_files(print_files(loaded, chosen), folder).paths)
        record_print(loaded, chosen, folder)

    run_for_editions(request, print_edition)
    return paths


def export(
    deck: str | Path,
    out: str | Path,
    *,
    format: str = "json",
    force: bool = False,
    **options: Unpack[DeckOptions],
) -> list[str]:
    """Writes `out`, and returns a warning for each thing that the format cannot hold.

    Only with `force` does it replace a workbook or Word file that another program has saved.
    """
    written: list[Exported] = []
    export_editions(_request(deck, options), format, out, force=force, report=written.append)
    return [loss for exported in written for loss in exported.export.losses]


def _request(deck: str | Path, options: DeckOptions) -> DeckRequest:
    return DeckRequest(locate_deck(deck), **options)
