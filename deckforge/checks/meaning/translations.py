"""Compares a translation with its original by what translating keeps: numbers, names, length.

It knows no language, so it cannot judge ordinary words, such as three colours.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from math import log, sqrt
from typing import NamedTuple

from deckforge.checks.meaning.tokens import spell_number
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.text import LETTERS, fold

# Chosen on the ambassadors sample, with benchmarks/accuracy/translations.py.
SURE = 2.75  # by so much an order must beat the others, against the first language alone
SURE_TOGETHER = 5.5  # or against it and the other translations
SAME_VARIANTS = 8  # a score that shows the row to be the right one
BETTER_ROW = 2.0  # times its own original's share of pieces
SAME_ROW = 0.13
SURELY_SAME_ROW = 0.4  # below it, the other translations must agree
COMMON = 12  # a piece that more rows than this have points at none of them

_NUMBER = re.compile(r"\d+(?:[.,\s]\d{3}(?!\d))*(?:[.,]\d+(?![.,]?\d))?|\b[IVX]+\b")
_SOUNDS = str.maketrans("wyjıcqzx", "viiikkss", "h")  # Latvian and Lithuanian respell names
_DOUBLED = re.compile(r"(\D)\1")

Order = tuple[int, ...]


class Comparison(NamedTuple):
    """At most one fault is named, the gravest."""

    question: DraftQuestion
    is_judged: bool = True
    belongs_to: DraftQuestion | None = None  # the original that it translates, if not its own
    order: Order = ()  # for each of the original's variants, the one that translates it
    numbers: tuple[Entry, Entry] | None = None  # the original's text, and the translation's


class _Variant(NamedTuple):
    """Its lengths are logarithms, less the mean of its question's."""

    pieces: frozenset[str]
    letters: float
    words: float


def compare_translations(questions: Sequence[DraftQuestion], language: str) -> list[Comparison]:
    """For the questions of the edition in this language."""
    pairs = [(q.original, q) for q in questions if q.original and q.is_translated]
    rows = _Rows([q.original or q for q in questions], [own for _first, own in pairs])
    return [_compare(first, own, language, rows) for first, own in pairs]


def _compare(first: DraftQuestion, own: DraftQuestion, language: str, rows: "_Rows") -> Comparison:
    count = sum(bool(variant.text) for variant in first.variants[: len(LETTERS)])
    scores = _score_orders(first, own, count)
    plain = tuple(range(count))
    is_same = max(scores.values()) >= SAME_VARIANTS
    is_same = is_same and not _numbers_differ(first.text.text, own.text.text)
    if not is_same and (home := rows.find_original(own, first, language)):
        return Comparison(own, belongs_to=home)
    order, is_judged = _find_order(scores, own, language)
    if order != plain:
        return Comparison(own, order=order)
    for texts in zip((first.text, *first.variants), (own.text, *own.variants), strict=True):
        if _numbers_differ(texts[0].text, texts[1].text):
            return Comparison(own, numbers=texts)
    return Comparison(own, is_judged=is_judged)


def _find_order(
    scores: Mapping[Order, float], own: DraftQuestion, language: str
) -> tuple[Order, bool]:
    """The variants' order, and whether it is clear. `scores` are against the first language."""
    assert own.original
    plain, best = min(scores), max(scores, key=scores.__getitem__)
    if _measure_lead(scores, plain) >= SURE or scores[best] - scores[plain] >= 2 * SURE:
        return best, True
    # Latvian shows what English cannot: which of three Lithuanian words is the wolf.
    others = [
        _score_orders(other, own, len(plain))
        for code, other in own.original.translations.items()
        if code != language
        and sum(bool(v.text) for v in other.variants[: len(plain)]) == len(plain)
    ]
    theirs = {order: sum(each[order] for each in others) for order in scores}
    if scores[best] - scores[plain] >= SURE and theirs[best] >= theirs[plain]:
        return best, True
    together = {order: scores[order] + theirs[order] for order in scores}
    best = max(together, key=together.__getitem__)
    if together[best] - together[plain] >= SURE_TOGETHER:
        return best, True
    return plain, _measure_lead(together, plain) >= SURE_TOGETHER


def _measure_lead(scores: Mapping[Order, float], order: Order) -> float:
    return scores[order] - max((s for other, s in scores.items() if other != order), default=0)


def _score_orders(model: DraftQuestion, own: DraftQuestion, count: int) -> dict[Order, float]:
    ours, theirs = (_describe(tuple(v.text for v in q.variants[:count])) for q in (model, own))
    table = [[_measure_likeness(one, other) for other in theirs] for one in ours]
    return {
        order: sum(row[index] for row, index in zip(table, order, strict=True))
        for order in permutations(range(count))
    }


@lru_cache(maxsize=20_000)
def _describe(texts: tuple[str, ...]) -> list[_Variant]:
    """What all the variants share, such as a unit, tells none from another."""
    pieces = list(map(_split_pieces, texts))
    shared = frozenset.intersection(*pieces) if len(pieces) > 1 else frozenset()
    letters = [log(len(text) + 1) for text in texts]
    words = [log(len(text.split()) + 1) for text in texts]
    return [
        _Variant(own - shared, length - sum(letters) / len(texts), count - sum(words) / len(texts))
        for own, length, count in zip(pieces, letters, words, strict=True)
    ]


def _measure_likeness(one: _Variant, other: _Variant) -> float:
    """The weights are those of a logistic regression on the order."""
    shared = 2 * len(one.pieces & other.pieces) / (len(one.pieces) + len(other.pieces) or 1)
    lengths = 1.5 * abs(one.letters - other.letters) + 1.2 * abs(one.words - other.words)
    return 6 * max(shared - 0.15, 0) + 4.5 * min(shared, 0.5) - lengths


def _split_pieces(text: str) -> frozenset[str]:
    """Its numbers, and the runs of two and three letters in its words, spelt as they sound."""
    numbers = (f"{n}#{weight}" for n in _list_numbers(text) for weight in range(6))
    return frozenset(numbers).union(*(_split_runs(word, (2, 3)) for word in _list_words(text)))


@lru_cache(maxsize=20_000)
def _split_runs(word: str, sizes: tuple[int, ...]) -> frozenset[str]:
    sounds = " " + _DOUBLED.sub(r"\1", word.replace("ph", "f").translate(_SOUNDS))
    return frozenset(sounds[i : i + n] for n in sizes for i in range(len(sounds) - n + 1))


def _list_words(text: str) -> list[str]:
    return fold(_NUMBER.sub(" ", text)).split()


def _list_numbers(text: str) -> set[str]:
    found = (spell_number("".join(match.split())) for match in _NUMBER.findall(text))
    return {each.lstrip("0") or "0" for each in found if each}


def _numbers_differ(one: str, other: str) -> bool:
    """A number may be written as a word, and the 1960s as the 60s, so each must have its own."""
    ours, theirs = _list_numbers(one), _list_numbers(other)
    if not (ours - theirs and theirs - ours):
        return False
    digits = [sorted(re.findall(r"[1-9]\d*", text)) for text in (one, other)]  # of a date
    decades = {n[2:] for n in ours | theirs if len(n) == 4 and n.endswith("0")}
    return (digits[0] != digits[1] or not digits[0]) and decades.isdisjoint(ours | theirs)


class _Rows:
    """Finds the original that shares the most rare pieces with a translation."""

    def __init__(self, originals: list[DraftQuestion], translations: list[DraftQuestion]) -> None:
        self._pieces = {question: _split_row(question) for question in (*originals, *translations)}
        self._index: dict[str, list[DraftQuestion]] = {}
        for question in originals:
            for piece in self._pieces[question]:
                self._index.setdefault(piece, []).append(question)
        self._translations = {question.original: question for question in translations}
        self._uses = Counter(piece for q in translations for piece in self._pieces[q])

    def find_original(
        self, own: DraftQuestion, first: DraftQuestion, language: str
    ) -> DraftQuestion | None:
        """None unless it fits far better than `first`, and has no better translation itself."""
        shares = self._measure_shares(own)
        best = max(shares, key=shares.__getitem__, default=first)
        if shares.get(best, 0) < max(SAME_ROW, BETTER_ROW * shares.get(first, 0)):
            return None
        if shares[best] < SURELY_SAME_ROW:
            here, there = (self._match_others(own, each, language) for each in (first, best))
            if here > there:
                return None
        rival = self._translations.get(best)
        return None if rival and self._measure_shares(rival).get(best, 0) > shares[best] else best

    def _match_others(self, own: DraftQuestion, original: DraftQuestion, language: str) -> float:
        """How alike it is to the original's translations into other languages."""
        rare = {piece for piece in self._pieces[own] if self._uses[piece] <= COMMON}
        others = (each for code, each in original.translations.items() if code != language)
        return sum(len(rare & (its := _split_row(each))) / sqrt(len(its) or 1) for each in others)

    def _measure_shares(self, own: DraftQuestion) -> dict[DraftQuestion, float]:
        weights: dict[DraftQuestion, float] = {}
        for piece in sorted(self._pieces[own]):  # so that every run adds up alike
            having = self._index.get(piece, ())
            if 0 < (uses := max(len(having), self._uses[piece])) <= COMMON:
                for question in having:
                    weights[question] = weights.get(question, 0) + log(1 + COMMON / uses)
        size = len(self._pieces[own])
        return {q: weight / sqrt(size * len(self._pieces[q])) for q, weight in weights.items()}


def _split_row(question: DraftQuestion) -> frozenset[str]:
    text = " ".join(entry.text for entry in (question.text, *question.variants))
    numbers = (f"{n}#{weight}" for n in _list_numbers(text) for weight in range(len(n)))
    return frozenset(numbers).union(*(_split_runs(word, (4,)) for word in _list_words(text)))
