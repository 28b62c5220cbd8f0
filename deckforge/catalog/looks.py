"""Gives categories what they lack: an id, a colour, an icon and a short code, all distinct."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, count
from typing import Any

from deckforge.catalog.bundled import TEMPLATES
from deckforge.catalog.games import bundled_game
from deckforge.catalog.templates import read_toml
from deckforge.model.deck import Category
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.text import fold

_ARABIC_ARTICLE = "ال"
SHORTEST_STEM = 5  # a shorter keyword must be the whole word: `art` is not in `artillery`


def dressed(categories: Sequence[CategoryTemplate], template: GameTemplate) -> tuple[Category, ...]:
    names = [category.name for category in categories]
    ids = _distinct([c.id for c in categories], map(_ids, names))
    codes = _distinct([c.code for c in categories], map(_codes, names))
    colors = _distinct(
        [c.color or _at(template.colors, index) for index, c in enumerate(categories)],
        (_palette() for _name in names),
    )
    icons = _distinct(
        [c.icon or _at(template.icons, index) for index, c in enumerate(categories)],
        map(_icons, names),
    )
    return tuple(
        Category(id=id_, name=name, color=color, icon=icon, code=code)
        for id_, name, color, icon, code in zip(ids, names, colors, icons, codes, strict=True)
    )


def _at(values: Sequence[str], index: int) -> str | None:
    return values[index] if index < len(values) else None


def _distinct(given: list[str | None], candidates: Iterable[Iterator[str]]) -> list[str]:
    """Each value that was given, or else the first of its candidates that no other has."""
    taken = set(given)
    values = []
    for value, choices in zip(given, candidates, strict=True):
        values.append(value or next(choice for choice in choices if choice not in taken))
        taken.add(values[-1])
    return values


def _ids(name: str) -> Iterator[str]:
    stem = fold(name).replace(" ", "-") or "category"
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def _codes(name: str) -> Iterator[str]:
    words = [
        word.removeprefix(_ARABIC_ARTICLE) or word for word in re.findall(r"[^\W_]+", name.upper())
    ]
    letters = "".join(words)
    if len(words) > 1:
        yield words[0][0] + (words[-1][-2:] if words[-1].isdigit() else words[-1][0])
    yield from (letters[0] + letter for letter in letters[1:])
    yield from (f"{letters[:1]}{number}" for number in count(1))


def _palette() -> Iterator[str]:
    yield from bundled_game("cards").template.colors


def _icons(name: str) -> Iterator[str]:
    for word in fold(name).split():
        stems = [word[:end] for end in range(len(word) - 1, SHORTEST_STEM - 1, -1)]
        for stem in (word, word.removesuffix("s"), *stems):
            yield from _icons_by_keyword().get(stem, ())
    yield from _table()["neutral"]


@cache
def _icons_by_keyword() -> dict[str, list[str]]:
    icons: dict[str, list[str]] = {}
    for icon, keywords in _table()["keywords"].items():
        for keyword in keywords.split():
            icons.setdefault(keyword, []).append(icon)
    return icons


@cache
def _table() -> dict[str, Any]:
    return read_toml(TEMPLATES / "icons.toml")
