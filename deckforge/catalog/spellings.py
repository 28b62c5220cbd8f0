"""Tells a deck's real categories from slips in its category column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from deckforge.catalog.suggesting import nearest
from deckforge.model.text import fold

_SIGNS = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and "})  # C, C++ and C# differ
_LABEL = re.compile(r"\d+|\b(?:[a-z]|[ivx]{2,4})$")
_TOO_MANY = 40  # so far past any game's count that the deck is refused whatever the rest are

Row = tuple[str, int | None]  # a question's category as typed, and its card


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or punctuation."""
    return fold(name.translate(_SIGNS)).replace(" ", "") or name.strip()


def misspelling_of(name: str, names: Iterable[str]) -> str | None:
    """`Telvize` is a misspelling of `Televize`, but `Topic 2` is none of `Topic 1`."""
    labels = _LABEL.findall(fold(name))
    alike = (other for other in names if _LABEL.findall(fold(other)) == labels)
    return nearest(name, alike, likeness=0.74)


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


def real_categories(rows: Sequence[Row], key: Callable[[str], str] = name_key) -> list[Usage]:
    """In the order in which they, or their misspellings, first appear."""
    usages: dict[str, Usage] = {}
    for name, card in rows:
        if name:
            usage = usages.get(key(name)) or usages.setdefault(key(name), Usage(key(name)))
            usage.spellings[name] += 1
            if card is not None:
                usage.cards.add(card)
    ranked = sorted(usages.values(), key=lambda usage: -usage.count)
    card_count = len({card for _name, card in rows} - {None})
    real: list[Usage] = []
    meant: dict[Usage, Usage] = {}
    for usage in ranked:
        if len(real) < _TOO_MANY and (original := _original_of(usage, real, card_count)):
            meant[usage] = original
        elif not _is_rare(usage, ranked[0]):
            real.append(usage)
            meant[usage] = usage
    return list(dict.fromkeys(meant[usage] for usage in usages.values() if usage in meant))


def _original_of(usage: Usage, real: list[Usage], card_count: int) -> Usage | None:
    """The commoner category that this one is a slip for."""
    with_room = [
        other
        for other in real
        if usage.count + other.count <= (card_count or real[0].count)
        and usage.cards.isdisjoint(other.cards)
    ]
    much_commoner = [other for other in real if usage.count * 4 <= other.count]
    suspects = {other.name: other for other in with_room + much_commoner}
    if suspects and (name := misspelling_of(usage.name, suspects)):
        return suspects[name]
    # Under any name, it is a slip if it fills exactly the gaps of another category.
    for other in with_room:
        if len(usage.cards | other.cards) == card_count > 0:
            return other
    return None


def _is_rare(usage: Usage, commonest: Usage) -> bool:
    return usage.count * 10 <= commonest.count or (usage.count == 1 and commonest.count >= 4)
