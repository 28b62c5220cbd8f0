"""Seeded luck. It rests on `random()` alone, the one stream that Python promises never to
change, so a seed and a saved match mean the same in every Python release."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def pick(self, outcomes: Sequence[T]) -> T:
        return outcomes[int(self.fraction() * len(outcomes))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.fraction())
