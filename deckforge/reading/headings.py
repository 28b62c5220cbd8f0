"""What a column's heading means. The words are in templates/words/LANGUAGE/headers.toml."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from deckforge.catalog.words import languages, phrases
from deckforge.model.text import fold

MARKERS = "abcdefgh"
_LONGEST = 200
_NUMBER_SIGN = re.compile(r"[#№]|^[čČ]\.?$")  # without its accent, Czech č. would be variant c
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z](?:[a-z]|$))|(?<=[^\W\d])(?=\d)")  # optionA, answer1
_REMARK = re.compile(r"\s[-–—]\s|[(\[\n]|(?<=\D\D)[:,/]")  # Question - max 120 characters


class Role(StrEnum):
    CARD = "card"
    NUMBER = "number"
    CATEGORY = "category"
    QUESTION = "question"
    VARIANT = "variant"
    ANSWER = "answer"  # all the variants, or the key: the other columns tell which
    CORRECT = "correct"
    WRONG = "wrong"
    EXPLANATION = "explanation"
    DIFFICULTY = "difficulty"
    IGNORE = "ignore"


class Heading(NamedTuple):
    role: Role | None = None
    letter: int | None = None  # the letter or number that it carries, from 0
    languages: tuple[str, ...] = ()


UNKNOWN = Heading()


@lru_cache(maxsize=2048)
def heading_of(text: str) -> Heading:
    if len(text) > _LONGEST:
        return UNKNOWN
    text = _NUMBER_SIGN.sub(" number ", text)
    for wording in (text, _JOINT.sub(" ", text), _REMARK.split(text, maxsplit=1)[0]):
        if (heading := _known(fold(wording).split())).role:
            return heading
    return UNKNOWN


def language_of_headings(headings: Iterable[Heading]) -> str | None:
    votes = Counter(language for heading in headings for language in heading.languages)
    return max(votes, key=lambda language: (votes[language], language == "en"), default=None)


def _known(words: list[str]) -> Heading:
    if len(words) == 1 and (index := _index(words[0])) is not None:
        return Heading(Role.VARIANT, index)
    if (heading := _listed(words)).role:
        return heading
    for marker, rest in ((words[-1:], words[:-1]), (words[:1], words[1:])):
        if (index := _index("".join(marker))) is None:
            continue
        heading = _listed(rest)
        if heading.role is Role.ANSWER:
            return Heading(Role.VARIANT, index, heading.languages)
        if heading.role not in (None, Role.CARD, Role.NUMBER):
            return heading._replace(letter=index)
    return UNKNOWN


def _index(marker: str) -> int | None:
    found = max(MARKERS.find(marker), "12345678".find(marker)) if len(marker) == 1 else -1
    return found if found >= 0 else None


def _listed(words: list[str]) -> Heading:
    """English first, so that most files need not wait for the other lists."""
    phrase = " ".join(words)
    spoken = ["en"] if phrase in _roles("en") else languages("headers")
    spoken = [language for language in spoken if phrase in _roles(language)]
    return Heading(_roles(spoken[0])[phrase], None, tuple(spoken)) if spoken else UNKNOWN


@cache
def _roles(language: str) -> dict[str, Role]:
    listed = phrases(language, "headers")
    return {fold(word): role for role in Role for word in listed.get(role, ())}
