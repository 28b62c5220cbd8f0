"""Set phrases, such as “none of the above”: the [phrases] of a language's advice.toml."""

import re
from functools import cache, lru_cache
from string import punctuation

from deckforge.catalog.words import load_phrases
from deckforge.checks.meaning.lexicon import strip_accents

_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def is_phrase(text: str, kind: str, language: str) -> bool:
    return bool(_compile_phrases(kind, language).fullmatch(_fold_quickly(text)))


def opens_with_phrase(text: str, kind: str, language: str) -> bool:
    return bool(_compile_phrases(kind, language).match(_fold_quickly(text)))


def has_phrase(text: str, kind: str, language: str) -> bool:
    return bool(_compile_phrases(kind, language).search(_fold_quickly(text)))


@cache
def _compile_phrases(kind: str, language: str) -> re.Pattern[str]:
    """It opens with a space, not a word boundary, since a search can skip to a known character."""
    known = load_phrases(language, "advice") or load_phrases("en", "advice")
    return re.compile(rf" (?:{'|'.join(known['phrases'].get(kind, ['(?!)']))})\b")


@lru_cache(maxsize=1 << 17)
def _fold_quickly(text: str) -> str:
    """As `fold` after a space, but quick enough for every cell of a deck."""
    words = text.encode("utf-8", "replace").translate(_SPACES).decode().lower().split()
    return " " + " ".join(words if text.isascii() else map(strip_accents, words))
