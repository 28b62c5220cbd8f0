"""Splits a word at the end of a line: a last resort, to save a face from overflowing."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from deckforge.typeset.lines import Splitter
from deckforge.typeset.typesetter import Typesetter, Word

_AFTER_DASH = re.compile(r"(?<=\w\w[-–—/])(?=\w\w)")
_LETTERS = re.compile(r"[^\W\d_]{6,}")


def hyphenator(typesetter: Typesetter, longest: float = math.inf) -> Splitter:
    """A word of more than `longest` ems, such as a web address, may split at any character."""

    def split(word: Word, room: float) -> tuple[Word, Word] | None:
        if word.weight is None:
            return None
        # No character is narrower than a tenth of an em; a huge word would take quadratic time.
        start = word.text[: int(room * 10) + 30]
        breaks = sorted(_breaks(start, typesetter.language), reverse=True)
        if word.width > longest:
            breaks += [(index, "") for index in range(len(start) - 1, 0, -1)]
        for index, hyphen in breaks:
            head = typesetter.word(word.text[:index] + hyphen, word.weight)
            if head.width <= room:
                tail = typesetter.word(word.text[index:], word.weight)
                return replace(head, space=None, advance=head.width), tail
        return None

    return split


def _breaks(text: str, language: str) -> Iterator[tuple[int, str]]:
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
