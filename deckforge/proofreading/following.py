"""Finds each flag's question again, after rows have moved or the question has been edited."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from deckforge.model.deck import Question
from deckforge.model.place import NOWHERE, Place
from deckforge.model.text import fold
from deckforge.proofreading.spots import Spot
from deckforge.proofreading.steps import Flag, fingerprint_of

LEAST_LIKENESS = 0.6  # shared words over all words of the two questions, variants included
MOST_CANDIDATES = 300  # so that a flag costs the same in a deck of any size


@dataclass(frozen=True)
class PlacedFlag:
    """An open flag. `spot` is None when nothing like its question is left in the deck."""

    flag: Flag
    spot: Spot | None

    @property
    def state(self) -> Literal["unchanged", "edited", "gone"]:
        if self.spot is None:
            return "gone"
        same = self.spot.fingerprint == fingerprint_of(self.flag.question)
        return "unchanged" if same else "edited"

    @property
    def place(self) -> Place:
        return self.spot.place if self.spot else NOWHERE

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.flag.id,
            "note": self.flag.note,
            "date": self.flag.date,
            "state": self.state,
            "question": (self.spot or self.flag.question).text,
            "flagged_question": self.flag.question.text,
            "sheet": self.place.sheet,
            "row": self.place.row,
            "cell": self.place.cell,
            "card": self.spot.card if self.spot else None,
            "category": self.spot.category if self.spot else None,
        }


def follow(
    flags: list[Flag], spots: list[Spot], was_there_before: Callable[[Spot, Flag], bool]
) -> list[PlacedFlag]:
    """A question that stood beside the flagged one cannot be its edited self, however alike."""
    finder = _Finder(spots)
    found = []
    for flag in flags:
        indexes = finder.same(flag.question) or [
            index
            for index in finder.alike(flag.question)
            if not was_there_before(spots[index], flag)
        ]
        found.append((finder.best(flag.question, indexes) if indexes else len(spots), flag))
    return [
        PlacedFlag(flag, spots[index] if index < len(spots) else None)
        for index, flag in sorted(found, key=lambda pair: pair[0])
    ]


class _Finder:
    """Its indexes are built only when a flag needs them."""

    def __init__(self, spots: list[Spot]) -> None:
        self.spots = spots

    def same(self, question: Question) -> list[int]:
        return self._by_fingerprint.get(fingerprint_of(question), [])

    def alike(self, question: Question) -> list[int]:
        words = _words(question)
        known = {word: len(self._by_word[word]) for word in words if word in self._by_word}
        rarest_first = sorted(known, key=lambda word: (known[word], word))
        sharing = (index for word in rarest_first for index in self._by_word[word])
        candidates = set(islice(sharing, MOST_CANDIDATES))
        return [index for index in sorted(candidates) if self._is_alike(question, words, index)]

    def best(self, question: Question, indexes: list[int]) -> int:
        words, place = _words(question), question.place

        def merit(index: int) -> tuple[float, bool, bool]:
            spot = self.spots[index]
            likeness = _likeness(words, _words(spot))
            return likeness, spot.place == place, spot.category == question.category

        return max(indexes, key=merit)

    def _is_alike(self, question: Question, words: set[str], index: int) -> bool:
        spot = self.spots[index]
        return (
            spot.text == question.text
            or (len(spot.variants) > 2 and set(spot.variants) == set(question.variants))
            or _likeness(words, self._words[index]) >= LEAST_LIKENESS
        )

    @cached_property
    def _by_fingerprint(self) -> dict[str, list[int]]:
        return _index([spot.fingerprint] for spot in self.spots)

    @cached_property
    def _words(self) -> list[set[str]]:
        return [_words(spot) for spot in self.spots]

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        return _index(self._words)


def _index(keys_by_spot: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    index = defaultdict(list)
    for position, keys in enumerate(keys_by_spot):
        for key in keys:
            index[key].append(position)
    return dict(index)


def _words(question: Question | Spot) -> set[str]:
    return {fold(word) or word for word in " ".join((question.text, *question.variants)).split()}


def _likeness(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second)
