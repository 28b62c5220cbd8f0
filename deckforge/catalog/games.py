"""Loads a game template, bundled or the user's own, and checks every value in it."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from deckforge.catalog.colors import color_named
from deckforge.catalog.icons import icon_named
from deckforge.catalog.languages import language_named
from deckforge.catalog.rule_options import with_rule
from deckforge.catalog.templates import TEMPLATES, find_template, load_template, template_names
from deckforge.catalog.validation import written_in
from deckforge.catalog.words import check_own_words
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GAMES, Game
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.text import fold, name_key, quoted

GAMES_WITH_CATEGORIES = ("film", "ambassadors")

_SYNONYMS = {"none": "cards", "cards only": "cards"}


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
    if game.logo_picture:
        with written_in("“game.logo_picture”"):
            try:
                content = base64.b64decode(game.logo_picture)
            except ValueError:
                content = b""
            if not content.startswith((b"\x89PNG", b"\xff\xd8")):
                raise BadChoiceError(
                    "It must hold a PNG or JPEG picture in base64, not a file's name. Take the key "
                    "out, or name the file in a game template and export again with --game."
                )
            _check_logo(content, "The picture")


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
            values["logo_picture"] = _read_logo(path.parent / template.logo_picture)
    given = {key: value for key, value in values.items() if value}
    game = GAMES[template.rule_set](name=path.stem, **given)
    for key, value in template.options.items():
        with written_in(f"“options.{key}”"):
            game = with_rule(game, key, str(value))
    return game


MOST_BYTES = 5_000_000
MOST_PIXELS_A_SIDE = 4000


def _read_logo(path: Path) -> str:
    """The file in base64."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadChoiceError(
            f"Cannot read {path}. Put the picture beside the template, and check its name."
        ) from error
    _check_logo(content, path)
    return base64.b64encode(content).decode("ascii")


def _check_logo(content: bytes, path: object) -> None:
    if len(content) > MOST_BYTES or _is_too_large(content, path):
        raise BadChoiceError(
            f"{path} is too large for a logo. Save it at no more than "
            f"{MOST_PIXELS_A_SIDE} pixels a side and {MOST_BYTES // 1_000_000} MB."
        )


def _is_too_large(content: bytes, path: object) -> bool:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as picture:
            if max(picture.size) > MOST_PIXELS_A_SIDE:
                return True
            picture.load()
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        return True
    except (OSError, SyntaxError, ValueError) as error:
        raise BadChoiceError(
            f"{path} is not a PNG or JPEG picture, or it is damaged. Save it again as PNG."
        ) from error
    return False
