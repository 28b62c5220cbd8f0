"""Lets slow work far below a command say how far it is, without a parameter on every call."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Advance = Callable[[int, int], None]  # done, and in all
_Item = TypeVar("_Item")

# A command sets it; a program that imports deckforge sees nothing.
DISPLAY: ContextVar[Callable[[str], AbstractContextManager[Advance]]] = ContextVar(
    "display", default=lambda _label: nullcontext(lambda _done, _total: None)
)


@contextmanager
def show_progress(label: str) -> Iterator[Advance]:
    """Around a block or a function that writes nothing to the terminal. Steps may be nested.

    A step that never calls `advance` is shown as busy.
    """
    with DISPLAY.get()(label) as advance:
        yield advance


def with_progress(items: Collection[_Item], label: str) -> Iterator[_Item]:
    with show_progress(label) as advance:
        for done, item in enumerate(items):
            advance(done, len(items))
            yield item
