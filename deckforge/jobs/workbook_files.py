"""Where `new` and `deal` write. People edit these workbooks, so none is replaced unasked."""

import os
from collections.abc import Iterable
from pathlib import Path

from deckforge.catalog.setups import new_setup
from deckforge.catalog.templates import template_names
from deckforge.exports.workbook.settings import Baseline, bundled_baseline
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.storage.files import is_same_file


def workbook_path(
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


def baseline_for(setup: Setup, game: str | None, workbook: Path) -> Baseline:
    """A game file of the user's own is named by its path from the workbook's folder."""
    if not game or not os.path.isfile(game) or game.lower() in template_names("games"):  # noqa: PTH113
        return bundled_baseline(setup)
    try:
        written = os.path.relpath(os.path.realpath(game), os.path.realpath(workbook.parent))
    except ValueError:  # on another Windows drive
        written = os.path.realpath(game)
    names = [category.name for category in setup.categories]
    return Baseline(Path(written).as_posix(), new_setup(setup.title, game=game, categories=names))
