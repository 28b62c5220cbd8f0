"""Gathers what may share a cause."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from deckforge.checks.registry import Subject
from deckforge.model.draft import DraftQuestion

T = TypeVar("T")

MANY = 10  # more faults than this with one cause are one finding


def groups(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    found: dict[Hashable, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return list(found.values())


def sheets_of(subject: Subject) -> list[list[DraftQuestion]]:
    """Each sheet has its own columns, and its own way of marking answers."""
    return groups(subject.questions, lambda question: question.text.place.sheet)
