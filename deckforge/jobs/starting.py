"""Writes a starter workbook, and chooses where a new workbook goes."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from deckforge.catalog.games import load_game
from deckforge.catalog.languages import require_language
from deckforge.catalog.templates import list_template_names
from deckforge.catalog.words import load_phrases
from deckforge.deck.setup import start_setup
from deckforge.jobs.steps.locating import require_decoded_name
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CATEGORIES_ON_A_CARD, USUAL_GAME
from deckforge.model.progress import show_progress
from deckforge.storage.files import is_same_file, write_whole
from deckforge.workbook.writing.book import make_starter_cards, write_workbook
from deckforge.workbook.writing.settings import Baseline, find_baseline, format_path

DEFAULT_NAME = "my-quiz.xlsx"


class Starter(NamedTuple):
    path: Path
    setup: Setup


@show_progress("Writing")
def write_starter(
    out: str | Path = DEFAULT_NAME,
    *,
    game: str | None = None,
    categories: Sequence[str] = (),
    language: str | None = None,
    title: str | None = None,
    cards: int = 20,
    force: bool = False,
) -> Starter:
    path = choose_workbook_path(out, DEFAULT_NAME, force=force)
    names = _split_names(categories) or _list_usual_names(game, language)
    setup = start_setup(path.stem, game=game, categories=names, language=language)
    if title and title.strip():
        setup = setup.model_copy(update={"title": title.strip()})
    require_decoded_name(path, [setup.title])
    baseline = make_baseline(setup, game, path)
    workbook = write_workbook(setup, make_starter_cards(setup, cards), baseline=baseline)
    write_whole(path, workbook, force=force)
    return Starter(path, setup)


def _split_names(categories: Sequence[str]) -> list[str]:
    """One category is never enough, so a single one with commas is a list."""
    listed = categories[0].split(",") if len(categories) == 1 else categories
    names = [" ".join(name.split()) for name in listed]
    counts = CATEGORIES_ON_A_CARD
    if names and len(names) not in counts:
        raise BadChoiceError(
            f"A card holds {counts[0]} to {counts[-1]} categories, not {len(names)}. Give "
            "--category once for each: six for the ring game, five for the pathways game."
        )
    return names


def _list_usual_names(game: str | None, language: str | None) -> list[str]:
    """Nothing for a game that has categories of its own."""
    loaded = load_game(game or USUAL_GAME)
    if loaded.template.categories:
        return []
    words = load_phrases(require_language(language or "en"), "workbook") or load_phrases(
        "en", "workbook"
    )
    return list(words["starter_categories"][: loaded.game.usual_count])


def choose_workbook_path(
    out: str | Path, default_name: str, *, force: bool, inputs: Iterable[Path] = ()
) -> Path:
    """`out` is a folder, or a file with or without its ending."""
    path = Path(out)
    # Unlike Path's methods, os.path's do not raise for a name that the system refuses.
    if os.path.isdir(out) or str(out).endswith(("/", os.sep)) or not path.name:  # noqa: PTH112
        path /= default_name
    elif path.suffix.lower() in (".xls", ".xlsm", ".ods", ".csv", ".tsv", ".txt", ".json", ".docx"):
        raise BadChoiceError(
            f"Cannot write {path}: the workbook is an .xlsx file, which every spreadsheet program "
            f"opens. Call it {path.with_suffix('.xlsx')}."
        )
    elif path.suffix.lower() != ".xlsx":
        path = path.with_name(f"{path.name}.xlsx")
    real = os.path.realpath(path)  # new/../deck.xlsx is deck.xlsx once the folder has been made
    if os.path.isfile(real):  # noqa: PTH113
        if any(is_same_file(path, file) for file in inputs):
            raise BadChoiceError(
                f"{path} is one of the banks, and a bank is never replaced. "
                "Choose another name with --out."
            )
        if not force:
            raise BadChoiceError(
                f"{path} exists already, and may hold your work. "
                "Choose another name with --out, or add --force to replace it."
            )
    return path


def make_baseline(setup: Setup, game: str | None, workbook: Path) -> Baseline:
    """A game file of the user's own is named by its path from the workbook's folder."""
    if not game or not os.path.isfile(game) or game.lower() in list_template_names("games"):  # noqa: PTH113
        return find_baseline(setup)
    names = [category.name for category in setup.categories]
    return Baseline(
        format_path(workbook, game), start_setup(setup.title, game=game, categories=names)
    )
