"""A text as the stems that carry its meaning, each with a weight.

Weights come from the kind of word, not from how rare it is in the deck, so a pair of questions is
judged alike among twelve and among twenty thousand.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from deckforge.checks.meaning.lexicon import Lexicon, lexicon, plain

# The kinds of word are explained in templates/words/en/advice.toml. Numbers weigh as names do.
LIGHT, RELATION, ORDINARY, DECIDING, NAME = 0.25, 0.5, 1.0, 1.4, 1.5
NEGATION = "¬"

_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3400-\u9fff]+|[ぁ-ゟ]+|[ァ-ヿ]+")
_UNSPACED_GRAMMAR = re.compile("[ぁ-ゟ的是哪什么麼个個了吗嗎呢何]")
_BREAKS = r"""\s.?!:,;"'“”„‘’‚«»‹›()\[\]{}\-–—…/\\_&%°、。「」『』・？！，：（）؟،¿¡+*×÷=<>^"""
_TOKEN = re.compile(
    rf"(?<![^\s(])[-−]?\d+(?:[.,/:]\d+|\s\d{{3}}\b)*(?![^{_BREAKS}])"  # a number
    r"|(?:[A-Z]\.){2,}"  # U.S.A.
    rf"|[^{_BREAKS}]+(?:['’][^{_BREAKS}]+|\++(?!\w))?"  # a word, with its 's or ++
    r"|[.?!+*×÷=<>^%]|(?<=\d )[-–/:](?= \d)|(?<=\d)[-–](?=\d)"  # a sentence's end, or a sign
)
_THOUSANDS = re.compile(r"[,.\s](?=\d{3}\b)")
_ROMAN = re.compile("(?=..|[VX])X{0,3}(?:IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Word(NamedTuple):
    stem: str
    weight: float
    opening_weight: float  # a capital letter means nothing at the start of a sentence


_GRAMMAR = Word("", 0, 0)
_SENTENCE_END = Word("", 0, 0)


class Wording(NamedTuple):
    words: list[Word]
    stems: tuple[str, ...]  # in the text's order, without grammar
    weights: dict[str, float]

    def weight(self, stems: Iterable[str] | None = None) -> float:
        return sum(self.weights.values() if stems is None else map(self.weights.__getitem__, stems))

    def share_without(self, stems: Iterable[str]) -> float:
        return 1 - self.weight(stems) / self.weight()

    def heaviest(self, stems: Iterable[str]) -> float:
        return max(map(self.weights.__getitem__, stems), default=0)

    def around(self, stem: str) -> tuple[Word, Word]:
        """The words just before and just after the stem's first use."""
        words = [_GRAMMAR, *self.words, _GRAMMAR]
        index = [word.stem for word in words].index(stem)
        return words[index - 1], words[index + 1]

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
    def word(token: str) -> Word:
        return _word(token, known)

    @lru_cache(maxsize=1 << 16)
    def read(text: str) -> Wording:
        words = list(map(word, tokens(text)))
        stems, weights = [], {}
        previous = _SENTENCE_END
        for current in words:
            if weight := current.opening_weight if previous is _SENTENCE_END else current.weight:
                stems.append(current.stem)
                if weight == NAME or current.stem not in weights:
                    weights[current.stem] = weight
            previous = current
        return Wording(words, tuple(stems), weights)

    return read


def is_year(stem: str) -> bool:
    return len(stem) == 4 and stem.isdigit()


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text if text.isascii() else _UNSPACED.sub(_spaced, text))


def _spaced(run: re.Match[str]) -> str:
    """Without spaces to go by, each pair of characters is a word. Katakana spells whole words."""
    text = run[0]
    if len(text) == 1 or "ァ" <= text[0] <= "ヿ":
        return f" {text} "
    return f" {' '.join(text[start : start + 2] for start in range(len(text) - 1))} "


def _word(token: str, known: Lexicon) -> Word:
    if token in ".?!":
        return _SENTENCE_END
    if not token.isalpha() or token.isupper():
        if number := _number(token):
            # A Czech sentence that opens with V is not about five.
            return Word(number, NAME, 0 if token.lower() in known.grammar else NAME)
        token = token.replace("’", "'").replace(".", "")
    lower = token.replace("İ", "i").lower()
    if plain(lower) in known.negations:
        return Word(NEGATION, NAME, NAME)
    if "'" in lower:
        head, _, tail = lower.partition("'")
        lower = tail if len(head) == 1 and len(tail) > 2 else head  # O'Neill, but Ankara'da
    if plain(lower) in known.grammar:
        # Vitamin A, World War I
        return Word(lower, NAME, 0) if len(token) == 1 and token.isupper() else _GRAMMAR
    stem = known.stem(lower)
    weight = _weight(lower, stem, known)
    if token[0].isupper():
        return Word(stem, RELATION if weight < ORDINARY else NAME, weight)
    return Word(stem, weight, weight)


def _weight(word: str, stem: str, known: Lexicon) -> float:
    if stem in known.deciding or stem[:1].isdigit():
        return DECIDING
    if stem in known.light or _UNSPACED_GRAMMAR.search(word):
        return LIGHT
    if stem in known.relations:
        return RELATION
    # Where no list says which words are grammar, the shortest are the likeliest.
    return LIGHT if not known.has_word_list and len(word) <= 3 and word.islower() else ORDINARY


def _number(token: str) -> str | None:
    """One spelling for 1,000 and 1 000, and for IV and 4."""
    if token.lstrip("-−")[:1].isdigit():
        return _THOUSANDS.sub("", token.lower()).replace("−", "-").replace(",", ".")
    if _ROMAN.fullmatch(token):
        units = token.lstrip("X")
        return str(10 * (len(token) - len(units)) + _ROMAN_UNITS.index(units))
    return None


def _akin(one: str, other: str) -> bool:
    """Stems that differ at the very end, as America and American do, or by a dropped letter."""
    if one[:2] != other[:2] or not one.isalpha():
        return False
    short, long = sorted((one, other), key=len)
    shared = max(4, len(short) - 1, len(long) - 3)
    return short[:shared] == long[:shared] or (
        len(short) >= 5 and any(long[:cut] + long[cut + 1 :] == short for cut in range(len(long)))
    )
