"""A text as the stems that carry its meaning, each with a weight.

Weights come from the kind of word, not from how rare it is in the deck, so a pair of questions is
judged alike among twelve and among twenty thousand.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from deckforge.checks.meaning.lexicon import Lexicon, lexicon, plain

LIGHT, ORDINARY, DECIDING, NAME = 0.3, 1.0, 1.4, 1.5
NEGATION = "¬"

_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3400-\u9fff]+|[ぁ-ゟ]+|[ァ-ヿ]+")
_HIRAGANA = re.compile("[ぁ-ゟ]")
_BREAKS = r"""\s.?!:,;"'“”„‘’‚«»‹›()\[\]{}\-–—…/\\_&%°、。「」『』・？！，：（）؟،¿¡+*×÷=<>^"""
_TOKEN = re.compile(
    rf"(?<![^\s(])[-−]?\d+(?:[.,/:]\d+|\s\d{{3}}\b)*(?![^{_BREAKS}])"  # a number
    r"|(?:[A-Z]\.){2,}"  # U.S.A.
    rf"|[^{_BREAKS}]+(?:['’][^{_BREAKS}]+|\++(?!\w))?"  # a word, with its 's or ++
    r"|[.?!+*×÷=<>^]"
)
_THOUSANDS = re.compile(r"[,.\s](?=\d{3}\b)")
_ROMAN = re.compile("(?=..|[VX])X{0,3}(?:IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_SENTENCE_END = ("", 0.0, 0.0)

Word = tuple[str, float, float]  # its stem, its weight, and its weight when it opens a sentence


class Wording(NamedTuple):
    stems: tuple[str, ...]  # in the text's order
    weights: dict[str, float]

    def weight(self, stems: Iterable[str] | None = None) -> float:
        return sum(self.weights.values() if stems is None else map(self.weights.__getitem__, stems))

    def missing_from(self, other: dict[str, float]) -> list[str]:
        """The stems that the other text has in no form."""
        spare = [stem for stem in other if stem not in self.weights]
        return [
            stem
            for stem in self.weights
            if stem not in other and not any(_akin(stem, another) for another in spare)
        ]


@cache
def reader(language: str) -> Callable[[str], Wording]:
    """A function from text to Wording. It remembers, because several checks read each text."""
    known = lexicon(language)

    @lru_cache(maxsize=1 << 16)
    def word(token: str) -> Word | None:
        return _word(token, known)

    @lru_cache(maxsize=1 << 16)
    def read(text: str) -> Wording:
        stems, weights = [], {}
        opening = True
        for found in map(word, tokens(text)):
            if found and found[0]:
                stem, weight = found[0], found[2 if opening else 1]
                if weight:
                    stems.append(stem)
                    if stem not in weights or weight == NAME:
                        weights[stem] = weight
            opening = found is _SENTENCE_END
        return Wording(tuple(stems), weights)

    return read


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text if text.isascii() else _UNSPACED.sub(_spaced, text))


def _spaced(run: re.Match[str]) -> str:
    """Without spaces to go by, each pair of characters is a word. Katakana spells whole words."""
    text = run[0]
    if len(text) == 1 or "ァ" <= text[0] <= "ヿ":
        return f" {text} "
    return f" {' '.join(text[start : start + 2] for start in range(len(text) - 1))} "


def _word(token: str, known: Lexicon) -> Word | None:
    if token in ".?!":
        return _SENTENCE_END
    if not token.isalpha() or token.isupper():
        if token.lstrip("-−")[0].isdigit():
            return _THOUSANDS.sub("", token.lower()).replace("−", "-").replace(",", "."), NAME, NAME
        if _ROMAN.fullmatch(token):
            return str(_roman_value(token)), NAME, NAME
        token = token.replace("’", "'").replace(".", "")
    lower = token.lower()
    if plain(lower) in known.negations:
        return NEGATION, NAME, NAME
    head, _, tail = lower.partition("'")
    lower = tail if len(head) == 1 and len(tail) > 2 else head  # O'Neill, but Ankara'da
    if plain(lower) in known.grammar:
        # Vitamin A, World War I
        return (lower, NAME, 0.0) if len(token) == 1 and token.isupper() else None
    stem = known.stem(lower)
    weight = _weight(lower, stem, known)
    return stem, NAME if token[0].isupper() and weight != LIGHT else weight, weight


def _weight(word: str, stem: str, known: Lexicon) -> float:
    if stem in known.deciding or stem[:1].isdigit():
        return DECIDING
    if stem in known.light or _HIRAGANA.match(word):
        return LIGHT
    return ORDINARY


def _roman_value(numeral: str) -> int:
    units = numeral.lstrip("X")
    return 10 * (len(numeral) - len(units)) + _ROMAN_UNITS.index(units)


def _akin(one: str, other: str) -> bool:
    """Stems that differ only at the very end, as in `Americ-a`, `Americ-an`."""
    shared = max(4, min(len(one), len(other)) - 1, max(len(one), len(other)) - 3)
    return one[:shared] == other[:shared] and one.isalpha()
