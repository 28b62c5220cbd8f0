"""Text as people type it: emphasis, comparing and suggesting names, and showing it safely."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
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


def to_capitals(text: str, language: str) -> str:
    """Turkish and Azerbaijani keep the dot of i: İ."""
    return (text.replace("i", "İ") if language in ("tr", "az") else text).upper()


def make_printable(text: str) -> str:
    """The text with control characters replaced, so that a cell cannot steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def quote(text: str, limit: int = 60) -> str:
    """A cell's text for a message: on one line, shortened, in quotation marks."""
    line = " ".join(text.split())
    return f"“{make_printable(line if len(line) <= limit else line[: limit - 1].rstrip() + '…')}”"


def pluralize(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


_SIGNS = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and "})  # C, C++ and C# differ


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or punctuation."""
    return fold(name.translate(_SIGNS)).replace(" ", "") or name.strip()


def join_words(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def format_ranges(numbers: Iterable[int], limit: int = 12) -> str:
    """`3, 7–9, 12`, cut short after `limit` runs."""
    spans: list[list[int]] = []
    for number in sorted(set(numbers)):
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    shown = ", ".join(f"{low}–{high}" if high > low else str(low) for low, high in spans[:limit])
    return shown + ("…" if len(spans) > limit else "")


def find_nearest(name: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """`likeness` is the least share of letters that the two must have in common."""
    from difflib import get_close_matches

    folded = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(name)[:100], folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


def suggest_name(name: str, choices: Iterable[str]) -> str:
    """A sentence with a space before it, or nothing."""
    meant = find_nearest(name, choices)
    return f" Did you mean {quote(meant)}?" if meant else ""


class StyledRun(NamedTuple):
    text: str
    bold: bool
    italic: bool


def split_runs(text: str, emphasis: Sequence[Span]) -> Iterator[StyledRun]:
    edges = {min(edge, len(text)) for span in emphasis for edge in (span.start, span.end)}
    for start, end in pairwise(sorted(edges | {0, len(text)})):
        over = [span for span in emphasis if span.start <= start < span.end]
        yield StyledRun(text[start:end], any(s.bold for s in over), any(s.italic for s in over))


def quote_argument(path: Path | str) -> str:
    """Double quotes work in every shell, Windows' included."""
    plain = all(character.isalnum() or character in "._-/\\:" for character in str(path))
    return str(path) if plain else f'"{path}"'
