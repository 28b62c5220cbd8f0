"""Lets slow work far below a command say how far it is, without a parameter on every call."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Advance = Callable[[int, int], None]  # done, and in all
_Item = TypeVar("_Item")

# Given a label, it shows a bar. A command sets it; a program that imports deckforge sees nothing.
SHOW_PROGRESS: ContextVar[Callable[[str], AbstractContextManager[Advance]]] = ContextVar(
    "show_progress", default=lambda _label: nullcontext(lambda _done, _total: None)
)


def with_progress(items: Collection[_Item], label: str) -> Iterator[_Item]:
    with SHOW_PROGRESS.get()(label) as advance:
        for done, item in enumerate(items):
            advance(done, len(items))
            yield item
