"""Loads a game template, bundled or the user's own, and checks every value in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from deckforge.catalog.artwork import check_stored_font, check_stored_picture, read_picture
from deckforge.catalog.colors import color_named
from deckforge.catalog.icons import icon_named
from deckforge.catalog.languages import language_named
from deckforge.catalog.rule_options import with_rule
from deckforge.catalog.templates import TEMPLATES, find_template, load_template, template_names
from deckforge.catalog.themes import theme_named
from deckforge.catalog.validation import written_in
from deckforge.catalog.words import check_own_words
from deckforge.model.barcode import parse_barcode
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GAMES, Game
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.text import fold, name_key, quoted

GAMES_WITH_CATEGORIES = ("film", "ambassadors")

_SYNONYMS = {"none": "cards", "cards only": "cards"}
_CHECKERS: dict[str, Callable[[str], object]] = {
    "logo_picture": check_stored_picture,
    "cover": check_stored_picture,
    "font_files": check_stored_font,
    "theme": theme_named,
    "barcode": parse_barcode,
}


@dataclass(frozen=True)
class LoadedGame:
    """In `template`, colours are #rrggbb, and icons and languages have their own names."""

    template: GameTemplate
    game: Game


def game_named(name_or_file: str, folder: Path = Path()) -> LoadedGame:
    """A file's path is taken from `folder`."""
    name = _SYNONYMS.get(fold(name_or_file), name_or_file.strip().lower())
    if name in template_names("games"):
        return bundled_game(name)
    return _load(
        find_template("games", str(folder / name_or_file) if "." in name else name_or_file)
    )


@cache
def bundled_game(name: str) -> LoadedGame:
    return _load(TEMPLATES / "games" / f"{name}.toml")


def check_game(game: Game) -> None:
    """Checks a game that came inside an export, as a template's is checked."""
    with written_in("“game.logo”"):
        icon_named(game.logo)
    with written_in("“game.words”"):
        check_own_words(game.words)
    for key, checker in _CHECKERS.items():
        if value := getattr(game, key):
            with written_in(f"“game.{key}”"):
                for each in value if isinstance(value, tuple) else [value]:
                    checker(each)


def _load(path: Path) -> LoadedGame:
    template = load_template(GameTemplate, path)
    with written_in(path):
        template = _resolved(template)
        _refuse_shared_names(template.categories)
        return LoadedGame(template, _game(template, path))


def _resolved(template: GameTemplate) -> GameTemplate:
    values = _read(
        template,
        color=color_named,
        accent=color_named,
        colors=color_named,
        logo=icon_named,
        icons=icon_named,
        language=language_named,
    )
    categories = []
    for category in template.categories:
        with written_in(f"category {quoted(category.name)}"):
            look = _read(category, color=color_named, icon=icon_named)
            names = {language_named(code): name for code, name in category.names.items()}
        categories.append(category.model_copy(update=look | {"names": names}))
    return template.model_copy(update=values | {"categories": tuple(categories)})


def _read(table: object, **readers: Callable[[str], str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, read in readers.items():
        if (value := getattr(table, key)) is not None:
            with written_in(f"“{key}”"):
                values[key] = read(value) if isinstance(value, str) else tuple(map(read, value))
    return values


def _refuse_shared_names(categories: tuple[CategoryTemplate, ...]) -> None:
    owners: dict[str, int] = {}
    for index, category in enumerate(categories):
        for name in (*category.spellings, category.id or category.name):
            if owners.setdefault(name_key(name), index) != index:
                raise BadChoiceError(f"Two categories are called {quoted(name)}. Rename one.")


def _game(template: GameTemplate, path: Path) -> Game:
    values = {key: getattr(template, key) for key in ("color", "accent", "logo", "board")}
    with written_in("[words]"):
        values["words"] = check_own_words(template.words)
    if template.logo_picture:
        with written_in("“logo_picture”"):
            values["logo_picture"] = read_picture(path.parent / template.logo_picture)
    given = {key: value for key, value in values.items() if value}
    game = GAMES[template.rule_set](name=path.stem, **given)
    for key, value in template.options.items():
        with written_in(f"“options.{key}”"):
            game = with_rule(game, key, str(value))
    return game
