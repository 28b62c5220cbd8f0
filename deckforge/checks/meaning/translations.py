"""Compares a translation with its original by what survives translating: numbers and names.

It knows no language, so it cannot judge ordinary words, such as three colours.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import log, sqrt
from typing import NamedTuple

from deckforge.checks.meaning.tokens import number
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.text import LETTERS, fold

# The thresholds were chosen with benchmarks/accuracy/translations.py.
ALIKE = 0.3  # two texts this alike hold the same name or number
CHANCE = 0.15  # any two texts may be this alike
BETTER_ORDER = 0.25
BETTER_ROW = 2.0
SAME_ROW = 0.13
COMMON = 12  # letters that more rows than this have point at none of them

_NUMBER = re.compile(r"\d+(?:[.,\s]\d{3}(?!\d))*(?:[.,]\d+(?![.,]?\d))?|\b[IVX]+\b")
_SOUNDS = str.maketrans("wyjıcqzx", "viiikkss", "h")  # Latvian and Lithuanian respell names
_DOUBLED = re.compile(r"(\D)\1")


class Comparison(NamedTuple):
    """At most one fault is named, the gravest."""

    question: DraftQuestion
    is_judged: bool = True
    belongs_to: DraftQuestion | None = None  # the original that it translates, if not its own
    order: tuple[int, ...] = ()  # for each of the original's variants, the one that translates it
    numbers: tuple[Entry, Entry] | None = None  # the original's text, and the translation's


def compare_translations(questions: Sequence[DraftQuestion]) -> list[Comparison]:
    """For an edition's questions."""
    pairs = [(q.original, q) for q in questions if q.original and q.is_translated]
    rows = _Rows([q.original or q for q in questions], [own for _first, own in pairs])
    return [_compare(first, own, rows) for first, own in pairs]


def _compare(first: DraftQuestion, own: DraftQuestion, rows: "_Rows") -> Comparison:
    table = _likenesses(first, own)
    plain = sum(row[index] for index, row in enumerate(table))
    order, best = _best_order(table)
    is_sure = best >= 2 * ALIKE and not _numbers_differ(first.text.text, own.text.text)
    if not is_sure and (other := rows.find_original(own, first)):
        return Comparison(own, belongs_to=other)
    if best - plain >= BETTER_ORDER:
        return Comparison(own, order=order)
    for texts in zip((first.text, *first.variants), (own.text, *own.variants), strict=True):
        if _numbers_differ(texts[0].text, texts[1].text):
            return Comparison(own, numbers=texts)
    return Comparison(own, is_judged=plain + CHANCE >= ALIKE)


def _likenesses(first: DraftQuestion, own: DraftQuestion) -> list[list[float]]:
    """What all the variants share, such as a unit, tells none from another."""
    ours, theirs = (_distinctive(q.variants[: len(LETTERS)]) for q in (first, own))
    return [[max(_dice(one, other) - CHANCE, 0) for other in theirs] for one in ours]


def _distinctive(variants: Sequence[Entry]) -> list[frozenset[str]]:
    pieces = [_pieces(variant.text) for variant in variants]
    shared = frozenset.intersection(*pieces) if len(pieces) > 1 else frozenset()
    return [each - shared for each in pieces]


def _dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _best_order(table: list[list[float]]) -> tuple[tuple[int, ...], float]:
    scores = {
        order: sum(row[index] for row, index in zip(table, order, strict=True))
        for order in permutations(range(len(table)))
    }
    return max(scores.items(), key=lambda each: each[1])


def _pieces(text: str) -> frozenset[str]:
    """Its numbers, and the runs of two and three letters in its words, spelt as they sound."""
    numbers = (f"{n}#{weight}" for n in _numbers(text) for weight in range(6))
    return frozenset(numbers).union(*map(_runs, fold(_NUMBER.sub(" ", text)).split()))


@lru_cache(maxsize=20_000)
def _runs(word: str) -> frozenset[str]:
    sounds = " " + _DOUBLED.sub(r"\1", word.replace("ph", "f").translate(_SOUNDS))
    return frozenset(sounds[i : i + n] for n in (2, 3) for i in range(len(sounds) - n + 1))


def _numbers(text: str) -> set[str]:
    found = (number("".join(match.split())) for match in _NUMBER.findall(text))
    return {each.lstrip("0") or "0" for each in found if each}


def _numbers_differ(one: str, other: str) -> bool:
    """A number may be written as a word, and the 1960s as the 60s, so each must have its own."""
    ours, theirs = _numbers(one), _numbers(other)
    if not (ours - theirs and theirs - ours):
        return False
    digits = [sorted(re.findall(r"[1-9]\d*", text)) for text in (one, other)]  # of a date
    decades = {n[2:] for n in ours | theirs if len(n) == 4 and n.endswith("0")}
    return (digits[0] != digits[1] or not digits[0]) and decades.isdisjoint(ours | theirs)


class _Rows:
    """Finds the original that shares the most rare pieces with a translation."""

    def __init__(self, originals: list[DraftQuestion], translations: list[DraftQuestion]) -> None:
        self._pieces = {question: _row_pieces(question) for question in (*originals, *translations)}
        self._index: dict[str, list[DraftQuestion]] = {}
        for question in originals:
            for piece in self._pieces[question]:
                self._index.setdefault(piece, []).append(question)
        self._uses = Counter(piece for q in translations for piece in self._pieces[q])
        self._count = len(originals)

    def find_original(self, own: DraftQuestion, first: DraftQuestion) -> DraftQuestion | None:
        scores: Counter[DraftQuestion] = Counter()
        weights: dict[DraftQuestion, float] = {}
        for piece in self._pieces[own]:
            having = self._index.get(piece, ())
            if 0 < (uses := max(len(having), self._uses[piece])) <= COMMON:
                for question in having:
                    weights[question] = weights.get(question, 0) + log(1 + COMMON / uses)
        del scores
        size = len(self._pieces[own])
        shares = {q: weight / sqrt(size * len(self._pieces[q])) for q, weight in weights.items()}
        best = max(shares, key=shares.__getitem__, default=first)
        is_better = shares.get(best, 0) >= max(SAME_ROW, BETTER_ROW * shares.get(first, 0))
        return best if is_better else None


def _row_pieces(question: DraftQuestion) -> frozenset[str]:
    text = " ".join(entry.text for entry in (question.text, *question.variants))
    numbers = (f"{n}#{weight}" for n in _numbers(text) for weight in range(len(n)))
    return frozenset(numbers).union(*map(_long_runs, fold(_NUMBER.sub(" ", text)).split()))


@lru_cache(maxsize=20_000)
def _long_runs(word: str) -> frozenset[str]:
    sounds = " " + _DOUBLED.sub(r"\1", word.replace("ph", "f").translate(_SOUNDS))
    return frozenset(sounds[i : i + 4] for i in range(len(sounds) - 3))
