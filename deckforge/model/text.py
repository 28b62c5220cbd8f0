"""Text as people type it: emphasis, comparing names, and showing it safely."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

LETTERS = "abcd"
USUAL_VARIANTS = 3

_WITHOUT_STROKES = str.maketrans("ıłđø", "ildo")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    """Emphasis on `text[start:end]`."""

    start: int
    end: int
    bold: bool = False
    italic: bool = False


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without case, accents or punctuation: `Děti a mládež:` gives `deti a mladez`."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_WITHOUT_STROKES))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def printable(text: str) -> str:
    """The text with control characters replaced, so that a cell cannot steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def quoted(text: str, limit: int = 60) -> str:
    """A cell's text for a message: on one line, shortened, in quotation marks."""
    line = " ".join(text.split())
    return f"“{printable(line if len(line) <= limit else line[: limit - 1].rstrip() + '…')}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
