"""A text as the stems that carry its meaning, each with a weight.

Weights come from the kind of word, not from how rare it is in the deck, so a pair of questions is
judged alike among twelve and among twenty thousand.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

from deckforge.checks.meaning.lexicon import (
    LIGHT,
    NAME,
    ORDINARY,
    RELATION,
    Lexicon,
    load_lexicon,
    strip_accents,
)
from deckforge.checks.meaning.tokens import spell_number, split_chunks, split_tokens

NEGATION = "¬"

_UNSPACED_GRAMMAR = re.compile("[ぁ-ゟ的是哪什么麼个個了吗嗎呢何]")


@dataclass(slots=True)
class Word:
    stem: str
    weight: float
    opening_weight: float  # a capital letter means nothing at the start of a sentence


_GRAMMAR = Word("", 0, 0)
_SENTENCE_END = Word("", 0, 0)


@dataclass(slots=True)
class Wording:
    words: list[Word]
    stems: tuple[str, ...]  # in the text's order, without grammar
    weights: dict[str, float]

    def weigh(self, stems: Iterable[str] | None = None) -> float:
        return sum(self.weights.values() if stems is None else map(self.weights.__getitem__, stems))

    def measure_share_without(self, stems: Iterable[str]) -> float:
        return 1 - self.weigh(stems) / self.weigh()

    def weigh_heaviest(self, stems: Iterable[str]) -> float:
        return max(map(self.weights.__getitem__, stems), default=0)

    def find_neighbours(self, stem: str) -> tuple[Word, Word]:
        """The words just before and just after the stem's first use."""
        words = [_GRAMMAR, *self.words, _GRAMMAR]
        index = [word.stem for word in words].index(stem)
        return words[index - 1], words[index + 1]

    def list_missing_from(self, other: dict[str, float]) -> list[str]:
        """The stems that the other text has in no form."""
        spare = other.keys() - self.weights.keys()
        starts = {stem[:2] for stem in spare}
        return [
            stem
            for stem in self.weights
            if stem not in other
            and not (stem[:2] in starts and any(_are_akin(stem, another) for another in spare))
        ]


@cache
def make_reader(language: str) -> Callable[[str], Wording]:
    """A function from text to Wording. It remembers, because several checks read each text."""
    known = load_lexicon(language)

    @lru_cache(maxsize=1 << 17)
    def words_in(chunk: str) -> list[Word]:
        if chunk.isalnum() or (parts := split_tokens(chunk)) == [chunk]:
            return [_read_word(chunk, known)]
        return [*chain.from_iterable(map(words_in, parts))]

    @lru_cache(maxsize=1 << 17)
    def read(text: str) -> Wording:
        words = [*chain.from_iterable(map(words_in, split_chunks(text)))]
        stems, weights = [], {}
        previous = _SENTENCE_END
        for word in words:
            if weight := word.opening_weight if previous is _SENTENCE_END else word.weight:
                stems.append(word.stem)
                if weight == NAME or word.stem not in weights:
                    weights[word.stem] = weight
            previous = word
        return Wording(words, tuple(stems), weights)

    return read


def is_year(stem: str) -> bool:
    return len(stem) == 4 and stem.isdigit()


def _read_word(token: str, known: Lexicon) -> Word:
    if not token.isalpha() or token.isupper():
        if token in ".?!":
            return _SENTENCE_END
        if digits := spell_number(token):
            # A Czech sentence that opens with V is not about five.
            return Word(digits, NAME, 0 if token.lower() in known.grammar else NAME)
        token = token.replace("’", "'").replace(".", "")
    lower = token.replace("İ", "i").lower()
    bare = strip_accents(lower)
    if bare in known.negations:
        return Word(NEGATION, NAME, NAME)
    if "'" in lower:
        head, _, tail = lower.partition("'")
        lower = tail if len(head) == 1 and len(tail) > 2 else head  # O'Neill, but Ankara'da
        bare = strip_accents(lower)
    if bare in known.grammar:
        # Vitamin A, World War I
        return Word(lower, NAME, 0) if len(token) == 1 and token.isupper() else _GRAMMAR
    stem = known.stem(lower)
    weight = known.weights.get(stem) or _weigh_unlisted(lower, known)
    if token[0].isupper():
        return Word(stem, RELATION if weight < ORDINARY else NAME, weight)
    return Word(stem, weight, weight)


def _weigh_unlisted(word: str, known: Lexicon) -> float:
    if known.has_word_list:
        return ORDINARY
    # Where no list says which words are grammar, the shortest are the likeliest.
    is_grammar = (len(word) <= 3 and word.islower()) or _UNSPACED_GRAMMAR.search(word)
    return LIGHT if is_grammar else ORDINARY


def _are_akin(one: str, other: str) -> bool:
    """Stems that differ at the very end, as America and American do, or by a dropped letter."""
    if one[:2] != other[:2] or not one.isalpha():
        return False
    short, long = sorted((one, other), key=len)
    shared = max(4, len(short) - 1, len(long) - 3)
    return short[:shared] == long[:shared] or (
        len(short) >= 5 and any(long[:cut] + long[cut + 1 :] == short for cut in range(len(long)))
    )
