"""Tells a deck's categories from misspellings, and gives each an id, colour, icon and code."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count
from typing import Any

from deckforge.catalog.games import load_bundled_game
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.deck import Category
from deckforge.model.game_template import CategoryTemplate, GameTemplate
from deckforge.model.text import find_nearest, fold, name_key, to_capitals

_LABEL = re.compile(r"\d+|\b(?:[a-z]|[ivx]{2,4})$")
_TOO_MANY = 40  # so far past any game's count that the deck is refused whatever the rest are

CategoryUse = tuple[str, int | None]  # a question's category as typed, and its card


def find_right_spelling(name: str, names: Iterable[str]) -> str | None:
    """`Telvize` is a misspelling of `Televize`, but `Topic 2` is none of `Topic 1`."""
    labels = _LABEL.findall(fold(name))
    alike = (other for other in names if _LABEL.findall(fold(other)) == labels)
    return find_nearest(name, alike, likeness=0.74)


@dataclass(eq=False)
class Usage:
    """How one category is used in the file."""

    key: str
    spellings: Counter[str] = field(default_factory=Counter)
    cards: set[int] = field(default_factory=set)

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def name(self) -> str:
        """The most used spelling; of equals, one in mixed case, and then the first."""
        return max(self.spellings, key=lambda s: (self.spellings[s], s.upper() != s != s.lower()))


def find_real_categories(
    rows: Sequence[CategoryUse], key: Callable[[str], str] = name_key
) -> list[Usage]:
    """In the order in which they, or their misspellings, first appear."""
    cards_by_name = defaultdict(list)
    for name, card in rows:
        cards_by_name[name].append(card)
    usages: dict[str, Usage] = {}
    for name, cards in cards_by_name.items():
        if name:
            usage = usages.setdefault(key(name), Usage(key(name)))
            usage.spellings[name] = len(cards)
            usage.cards.update([card for card in cards if card is not None])
    ranked = sorted(usages.values(), key=lambda usage: -usage.count)
    card_count = len({card for _name, card in rows} - {None})
    real: list[Usage] = []
    meant: dict[Usage, Usage] = {}
    for usage in ranked:
        if len(real) < _TOO_MANY and (original := _find_original(usage, real, card_count)):
            meant[usage] = original
        elif not _is_rare(usage, ranked[0]):
            real.append(usage)
            meant[usage] = usage
    return list(dict.fromkeys(meant[usage] for usage in usages.values() if usage in meant))


def _find_original(usage: Usage, real: list[Usage], card_count: int) -> Usage | None:
    """The commoner category that this one is a slip for."""
    with_room = [
        other
        for other in real
        if usage.count + other.count <= (card_count or real[0].count)
        and usage.cards.isdisjoint(other.cards)
    ]
    much_commoner = [other for other in real if usage.count * 4 <= other.count]
    suspects = {other.name: other for other in with_room + much_commoner}
    if suspects and (name := find_right_spelling(usage.name, suspects)):
        return suspects[name]
    # Under any name, it is a slip if it fills exactly the gaps of another category.
    for other in with_room:
        if len(usage.cards | other.cards) == card_count > 0:
            return other
    return None


def _is_rare(usage: Usage, commonest: Usage) -> bool:
    return usage.count * 10 <= commonest.count or (usage.count == 1 and commonest.count >= 4)


_ARABIC_ARTICLE = "ال"
SHORTEST_STEM = 5  # a shorter keyword must be the whole word: `art` is not in `artillery`


def complete_categories(
    categories: Sequence[CategoryTemplate], template: GameTemplate, language: str
) -> tuple[Category, ...]:
    names = [category.name for category in categories]
    ids = _pick_distinct([c.id for c in categories], map(_propose_ids, names))
    codes = _pick_distinct(
        [c.code for c in categories], (_propose_codes(n, language) for n in names)
    )
    colors = _pick_distinct(
        [c.color or _get_at(template.colors, index) for index, c in enumerate(categories)],
        (_propose_colors() for _name in names),
    )
    icons = _pick_distinct(
        [c.icon or _get_at(template.icons, index) for index, c in enumerate(categories)],
        map(_propose_icons, names),
    )
    return tuple(
        Category(id=id_, name=name, color=color, icon=icon, code=code)
        for id_, name, color, icon, code in zip(ids, names, colors, icons, codes, strict=True)
    )


def _get_at(values: Sequence[str], index: int) -> str | None:
    return values[index] if index < len(values) else None


def _pick_distinct(given: list[str | None], candidates: Iterable[Iterator[str]]) -> list[str]:
    """Each value that was given, or else the first of its candidates that no other has."""
    taken = set(given)
    values = []
    for value, choices in zip(given, candidates, strict=True):
        values.append(value or next(choice for choice in choices if choice not in taken))
        taken.add(values[-1])
    return values


def _propose_ids(name: str) -> Iterator[str]:
    stem = fold(name).replace(" ", "-") or "category"
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def _propose_codes(name: str, language: str) -> Iterator[str]:
    words = [
        word.removeprefix(_ARABIC_ARTICLE) or word
        for word in re.findall(r"[^\W_]+", to_capitals(name, language))
    ]
    letters = "".join(words)
    if len(words) > 1:
        yield words[0][0] + (words[-1][-2:] if words[-1].isdigit() else words[-1][0])
    yield from (letters[0] + letter for letter in letters[1:])
    yield from (f"{letters[:1]}{number}" for number in count(1))


def _propose_colors() -> Iterator[str]:
    yield from load_bundled_game("cards").template.colors


def _propose_icons(name: str) -> Iterator[str]:
    for word in fold(name).split():
        stems = [word[:end] for end in range(len(word) - 1, SHORTEST_STEM - 1, -1)]
        for stem in (word, word.removesuffix("s"), *stems):
            yield from _index_icons().get(stem, ())
    yield from _load_icon_table()["neutral"]


@cache
def _index_icons() -> dict[str, list[str]]:
    icons: dict[str, list[str]] = {}
    for icon, keywords in _load_icon_table()["keywords"].items():
        for keyword in keywords.split():
            icons.setdefault(keyword, []).append(icon)
    return icons


@cache
def _load_icon_table() -> dict[str, Any]:
    return read_toml(TEMPLATES / "icons.toml")
