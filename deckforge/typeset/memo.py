"""A cache for what is looked up once per letter."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def memo(compute: Callable[[K], V]) -> Callable[[K], V]:
    """As `functools.cache`, at under half the cost: a hit is a plain look-up in a dict."""

    class Memo(dict[K, V]):
        def __missing__(self, key: K) -> V:
            value = self[key] = compute(key)
            return value

    return Memo().__getitem__
