"""Where a line may break: at spaces, in Chinese and Japanese, and inside a word."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

WITHOUT_SPACES = "\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

# An initial never ends a line, so it joins the next word; in some languages, so does a preposition.
_INITIAL = r"[A-ZÀ-Ž]\. "
_PREPOSITION = r"[(„\"]?[aikosuvwzAIKOSUVWZ] "
_JOINING_LANGUAGES = {"cs", "sk", "pl"}

_AFTER_DASH = re.compile(r"(?<=\w\w[-–—/])(?=\w\w)")
_LETTERS = re.compile(r"[^\W\d_]{6,}")

_examples: dict[object, str] = {}


def word_pattern(language: str) -> re.Pattern[str]:
    """Matches each stretch between spaces where a line may break, and each forced break."""
    joined = f"{_INITIAL}|{_PREPOSITION}" if language in _JOINING_LANGUAGES else _INITIAL
    return re.compile(rf"\n|(?:{joined}){{0,4}}[^ \t\r\n]+")


def word_splitter(language: str) -> Callable[[str], list[str]]:
    """What the pattern finds. Most texts need only be split at their spaces, which is quicker."""
    find = word_pattern(language).findall
    if language in _JOINING_LANGUAGES:
        return find
    return lambda text: text.split() if text.isprintable() and ". " not in text else find(text)


def pieces_of(word: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Chinese and Japanese break without spaces, by Unicode's line breaking algorithm."""
    inner = []
    if re.search(f"[{WITHOUT_SPACES}]", word[0]):
        alike = "".join(map(_example_of, word[0]))
        inner = [
            word.start() + index
            for index in range(1, len(alike))
            if _may_break(alike[max(0, index - 2) : index], alike[index])
        ]
    return pairwise([word.start(), *inner, word.end()])


@cache
def _example_of(character: str) -> str:
    """The first character seen that breaks alike.

    uniseg takes 0.1 ms a character, so each neighbourhood of classes is worked out only once.
    """
    from uniseg.linebreak import line_break

    properties = line_break, unicodedata.east_asian_width, unicodedata.category
    return _examples.setdefault(tuple(each(character) for each in properties), character)


@cache
def _may_break(before: str, after: str) -> bool:
    from uniseg.linebreak import line_break_boundaries

    return len(before) in line_break_boundaries(before + after)


def breaks_in_word(text: str, language: str) -> Iterator[tuple[int, str]]:
    """Each place where the word may be split, with the hyphen that it needs there, if any."""
    for match in _AFTER_DASH.finditer(text):
        yield match.start(), ""
    if dictionary := _dictionary(language):
        for match in _LETTERS.finditer(text):
            for position in dictionary.positions(match[0]):
                if not position.data:  # such a break would also change the spelling
                    yield match.start() + position, "-"


@cache
def _dictionary(language: str) -> Any:
    import pyphen

    known = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=known, left=3, right=3) if known else None
