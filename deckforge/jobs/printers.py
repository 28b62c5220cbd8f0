"""Saves and recalls each printer's flip edge and offset."""

import json
from collections.abc import Mapping
from pathlib import Path

from deckforge.catalog.validation import validate_values
from deckforge.model.errors import BadChoiceError, UnreadableFileError
from deckforge.model.printing import Printer, Printers, PrintOptions
from deckforge.storage.files import find_data_folder, write_whole

UNNAMED = "my-printer"


def load_printers() -> Printers:
    try:
        stored = json.loads(_get_path().read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Printers.model_construct(printers={})
    except (OSError, ValueError) as error:
        raise UnreadableFileError(
            f"Cannot read the printer settings in {_get_path()}. "
            "Delete that file and calibrate again."
        ) from error
    return validate_values(Printers, stored, str(_get_path()))


def load_options(name: str | None = None) -> PrintOptions:
    """The named printer's settings, else the usual printer's, else the defaults."""
    saved = load_printers()
    name = name or saved.usual
    return PrintOptions(**dict(_find_printer(saved, name))) if name else PrintOptions()


def save_printer(name: str | None, settings: Mapping[str, object]) -> Printers:
    """Settings that are not given stay as they were. This printer becomes the usual one."""
    saved = load_printers()
    name = name or saved.usual or UNNAMED
    printer = validate_values(Printer, {**dict(saved.printers.get(name, ())), **settings}, name)
    return _store(Printers(usual=name, printers=saved.printers | {name: printer}))


def forget_printer(name: str) -> Printers:
    saved = load_printers()
    _find_printer(saved, name)
    others = {other: printer for other, printer in saved.printers.items() if other != name}
    return _store(Printers(usual=None if saved.usual == name else saved.usual, printers=others))


def _find_printer(saved: Printers, name: str) -> Printer:
    if name not in saved.printers:
        known = f"Choose {', '.join(saved.printers)}, or run" if saved.printers else "Run"
        raise BadChoiceError(f"No printer “{name}” is saved. {known} `deckforge calibrate`.")
    return saved.printers[name]


def _store(printers: Printers) -> Printers:
    write_whole(_get_path(), printers.model_dump_json(indent=2).encode())
    return printers


def _get_path() -> Path:
    return find_data_folder() / "printers.json"
