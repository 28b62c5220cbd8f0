"""The owner's look, from the Settings sheet: theme, colours, logo, cover, font and edition."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckforge.catalog.artwork import FONT_ENDINGS, find_file, read_font, read_picture
from deckforge.catalog.colors import find_color
from deckforge.catalog.icons import find_icon
from deckforge.catalog.themes import apply_theme, find_theme
from deckforge.catalog.validation import cite_origin
from deckforge.model.barcode import parse_barcode
from deckforge.model.deck import Setup
from deckforge.model.draft import Entry


def apply_look(setup: Setup, look: Mapping[str, Entry], folder: Path) -> Setup:
    """`look` is keyed by LOOK_SETTINGS. Files are taken from `folder`."""
    written = {key: entry for key, entry in look.items() if entry.text}
    if theme := written.pop("theme", None):
        with cite_origin(theme.place):
            setup = apply_theme(setup, find_theme(theme.text))
    changes: dict[str, Any] = {}
    for key, entry in written.items():
        with cite_origin(entry.place):
            changes |= _read_setting(key, entry.text, folder)
    return setup.model_copy(update={"game": setup.game.model_copy(update=changes)})


def locate_files(look: Mapping[str, Entry], folder: Path) -> dict[str, Path]:
    """By setting, the file that it names."""
    files = {}
    for key, entry in look.items():
        if _names_file(key, entry.text):
            with cite_origin(entry.place):
                files[key] = find_file(entry.text, folder).absolute()
    return files


def _names_file(key: str, text: str) -> bool:
    if key == "font":
        return text.strip('"').lower().endswith((*FONT_ENDINGS, ".woff", ".woff2"))
    return (key == "cover" and bool(text)) or (key == "logo" and "." in text)


def _read_setting(key: str, text: str, folder: Path) -> dict[str, Any]:
    """The fields of the game that it sets."""
    if _names_file(key, text):
        path = find_file(text, folder)
        if key == "font":
            return dict(zip(("font", "font_files"), read_font(path), strict=True))
        return {"logo_picture" if key == "logo" else key: read_picture(path)}
    match key:
        case "logo":
            return {"logo": find_icon(text), "logo_picture": None}
        case "font":
            return {"font": text, "font_files": None}
        case "color" | "accent":
            return {key: find_color(text)}
        case "barcode":
            return {key: parse_barcode(text)}
    return {key: " ".join(text.split())}
