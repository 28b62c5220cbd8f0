"""Loads a game template, bundled or the user's own, and checks every value in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from deckforge.catalog.artwork import check_stored_font, check_stored_picture, read_picture
from deckforge.catalog.colors import find_color
from deckforge.catalog.icons import find_icon
from deckforge.catalog.languages import require_language
from deckforge.catalog.rule_options import set_rule
from deckforge.catalog.templates import TEMPLATES, find_template, list_template_names, load_template
from deckforge.catalog.themes import find_theme
from deckforge.catalog.validation import cite_origin
from deckforge.catalog.words import check_own_words
from deckforge.model.barcode import parse_barcode
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GAMES, Game
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.text import fold, name_key, quote

GAMES_WITH_CATEGORIES = ("film", "ambassadors")

_SYNONYMS = {"none": "cards", "cards only": "cards"}
_CHECKERS: dict[str, Callable[[str], object]] = {
    "logo_picture": check_stored_picture,
    "cover": check_stored_picture,
    "font_files": check_stored_font,
    "theme": find_theme,
    "barcode": parse_barcode,
}


@dataclass(frozen=True)
class LoadedGame:
    """In `template`, colours are #rrggbb, and icons and languages have their own names."""

    template: GameTemplate
    game: Game


def load_game(name_or_file: str, folder: Path = Path()) -> LoadedGame:
    """A file's path is taken from `folder`."""
    name = _SYNONYMS.get(fold(name_or_file), name_or_file.strip().lower())
    if name in list_template_names("games"):
        return load_bundled_game(name)
    return _load(
        find_template("games", str(folder / name_or_file) if "." in name else name_or_file)
    )


@cache
def load_bundled_game(name: str) -> LoadedGame:
    return _load(TEMPLATES / "games" / f"{name}.toml")


def check_game(game: Game) -> None:
    """Checks a game that came inside an export, as a template's is checked."""
    with cite_origin("“game.logo”"):
        find_icon(game.logo)
    with cite_origin("“game.words”"):
        check_own_words(game.words)
    for key, checker in _CHECKERS.items():
        if value := getattr(game, key):
            with cite_origin(f"“game.{key}”"):
                for each in value if isinstance(value, tuple) else [value]:
                    checker(each)


def _load(path: Path) -> LoadedGame:
    template = load_template(GameTemplate, path)
    with cite_origin(path):
        template = _resolve(template)
        _refuse_shared_names(template.categories)
        return LoadedGame(template, _build_game(template, path))


def _resolve(template: GameTemplate) -> GameTemplate:
    values = _read(
        template,
        color=find_color,
        accent=find_color,
        colors=find_color,
        logo=find_icon,
        icons=find_icon,
        language=require_language,
    )
    categories = []
    for category in template.categories:
        with cite_origin(f"category {quote(category.name)}"):
            look = _read(category, color=find_color, icon=find_icon)
            names = {require_language(code): name for code, name in category.names.items()}
        categories.append(category.model_copy(update=look | {"names": names}))
    return template.model_copy(update=values | {"categories": tuple(categories)})


def _read(table: object, **readers: Callable[[str], str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, read in readers.items():
        if (value := getattr(table, key)) is not None:
            with cite_origin(f"“{key}”"):
                values[key] = read(value) if isinstance(value, str) else tuple(map(read, value))
    return values


def _refuse_shared_names(categories: tuple[CategoryTemplate, ...]) -> None:
    owners: dict[str, int] = {}
    for index, category in enumerate(categories):
        for name in (*category.spellings, category.id or category.name):
            if owners.setdefault(name_key(name), index) != index:
                raise BadChoiceError(f"Two categories are called {quote(name)}. Rename one.")


def _build_game(template: GameTemplate, path: Path) -> Game:
    values = {key: getattr(template, key) for key in ("color", "accent", "logo", "board")}
    with cite_origin("[words]"):
        values["words"] = check_own_words(template.words)
    if template.logo_picture:
        with cite_origin("“logo_picture”"):
            values["logo_picture"] = read_picture(path.parent / template.logo_picture)
    given = {key: value for key, value in values.items() if value}
    game = GAMES[template.rule_set](name=path.stem, **given)
    for key, value in template.options.items():
        with cite_origin(f"“options.{key}”"):
            game = set_rule(game, key, str(value))
    return game
