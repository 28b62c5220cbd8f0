"""The themes by name, and the colours that each gives a deck."""

from functools import cache
from typing import Any

from deckforge.catalog.templates import TEMPLATES, list_template_names, read_toml
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GameLook
from deckforge.model.text import fold, quote, suggest_name

USUAL_THEME = "classic"


def list_themes() -> list[str]:
    """The usual one is first."""
    return list(_load_table()["themes"])


def find_theme(text: str) -> str:
    for name, theme in _load_table()["themes"].items():
        if fold(text) in map(fold, (name, *theme["names"])):
            return str(name)
    raise BadChoiceError(
        f"There is no theme {quote(text)}.{suggest_name(text, list_themes())} "
        f"Choose from {', '.join(list_themes())}."
    )


def apply_theme(setup: Setup, name: str) -> Setup:
    """In the theme's colours, except those that a game file of the user's own has chosen."""
    game, themes = setup.game, _load_table()["themes"]
    changes = {"theme": name}
    for key in ("color", "accent"):
        color = getattr(game, key)
        if color == themes[find_theme(game.theme or USUAL_THEME)].get(key):  # the last theme's
            changes[key] = themes[name].get(key, GameLook.model_fields[key].default)
        elif key in themes[name] and color in _list_bundled_colors(key):
            changes[key] = themes[name][key]
    themed = setup.model_copy(update={"game": game.model_copy(update=changes)})
    # The usual theme's shades are for printing: programs rely on the colours of a plain export.
    return themed if name == USUAL_THEME else apply_shades(themed)


def apply_shades(setup: Setup) -> Setup:
    """With the theme's shade for each bundled colour. A deck stored without a theme keeps its own.

    No two categories get the same shade.
    """
    if not setup.game.theme:
        return setup
    shades = dict(zip(_list_hues(), list_shades(setup.game.theme), strict=True))
    taken = {category.color for category in setup.categories}
    categories = []
    for category in setup.categories:
        free = (s for hue, s in shades.items() if category.color in hue and s not in taken)
        taken.add(color := next(free, category.color))
        categories.append(category.model_copy(update={"color": color}))
    return setup.model_copy(update={"categories": tuple(categories)})


def list_shades(name: str) -> list[str]:
    return list(_load_table()["themes"][find_theme(name)]["shades"])


def get_title_font(name: str | None) -> str | None:
    """A font package and one of its files, as `package/file`."""
    font: str | None = _load_table()["themes"][find_theme(name or USUAL_THEME)].get("title_font")
    return font


def is_bundled_color(color: str) -> bool:
    """Whether a category can have it without anyone's choosing it."""
    return any(color in hue for hue in _list_hues())


@cache
def _list_hues() -> list[tuple[str, ...]]:
    """Every bundled red, every bundled blue, and so on."""
    shades = zip(*map(list_shades, list_themes()), strict=True)
    return [(*plain, *own) for plain, own in zip(_load_table()["hues"], shades, strict=True)]


@cache
def _list_bundled_colors(key: str) -> set[str]:
    files = (TEMPLATES / "games" / f"{name}.toml" for name in list_template_names("games"))
    return {read_toml(file)[key] for file in files}


@cache
def _load_table() -> dict[str, Any]:
    return read_toml(TEMPLATES / "themes.toml")
