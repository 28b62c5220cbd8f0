"""Seeded luck, and the shuffled pile of cards.

Both rest on `random()` alone, the one stream that Python promises never to change, so a seed and a
saved match mean the same in every Python release.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def pick(self, outcomes: Sequence[T]) -> T:
        return outcomes[int(self.fraction() * len(outcomes))]

    def shuffle(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.fraction())


class Pile:
    """The cards, as indexes into the deck. It remembers which questions were asked."""

    def __init__(self, size: int, categories: int, chance: Chance, *, cards_return: bool) -> None:
        self._size = size
        self._chance = chance
        self._cards_return = cards_return
        self._asked: list[set[int]] = [set() for _ in range(categories)]
        self.cards = chance.shuffle(range(size))  # from the bottom up

    def draw(self, category: int) -> int:
        """The lowest card whose question in this category is still unasked."""
        asked = self._asked[category]
        if len(asked) == self._size:
            asked.clear()
        card = self._take(lambda card: card not in asked)
        asked.add(card)
        return card

    def draw_to_pick_from(self) -> int:
        """The lowest card with any unasked question. Name the one picked with `ask`."""
        if all(len(asked) == self._size for asked in self._asked):
            self._asked = [set() for _ in self._asked]
        return self._take(lambda card: bool(self.list_unasked(card)))

    def list_unasked(self, card: int) -> list[int]:
        return [category for category, asked in enumerate(self._asked) if card not in asked]

    def ask(self, card: int, category: int) -> None:
        self._asked[category].add(card)

    def _take(self, wanted: Callable[[int], bool]) -> int:
        card = next(filter(wanted, self.cards), None)
        if card is None:
            self.cards = self._chance.shuffle(range(self._size))
            card = next(filter(wanted, self.cards))
        self.cards.remove(card)
        if self._cards_return:
            self.cards.append(card)
        return card
