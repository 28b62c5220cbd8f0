"""Icons by name: Font Awesome 6 Solid, and the flags that deckforge draws itself."""

from pathlib import Path

from fonticon_fa6 import FA6S

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import fold, quote, suggest_name

ICON_FONT = Path(FA6S.__font_file__)
FLAGS = ("flag-pt", "flag-lv", "flag-lt", "flag-ro", "flag-tr", "flag-eu")

# The package writes each value as `fa6s.` and the character.
_CHARACTERS: dict[str, str] = {
    name.strip("_").replace("_", "-"): value[-1]
    for name, value in vars(FA6S).items()
    if not name.startswith("__")
}


def get_icon_character(name: str) -> str:
    """The icon's character in ICON_FONT. FLAGS are not in the font: they get its plain flag."""
    icon = find_icon(name)
    return _CHARACTERS["flag" if icon in FLAGS else icon]


def find_icon(text: str) -> str:
    """The icon's own name, however it was typed: `Book Open` and `fa-book-open` are `book-open`."""
    name = fold(text).removeprefix("fa solid ").removeprefix("fa ").replace(" ", "-")
    if name in _CHARACTERS or name in FLAGS:
        return name
    raise BadChoiceError(
        f"There is no icon {quote(text)}.{suggest_name(name, [*_CHARACTERS, *FLAGS])} "
        "Choose a free solid icon of Font Awesome 6, such as flask, music or book-open, "
        f"or one of {', '.join(FLAGS)}."
    )


def list_icons() -> dict[str, str]:
    """Each icon's name and keywords. Those that categories get by themselves come first."""
    table = read_toml(TEMPLATES / "icons.toml")
    names = [*table["keywords"], *table["neutral"], *FLAGS, *_CHARACTERS]
    return {name: table["keywords"].get(name, "") for name in names}
