"""What a column's heading means.

The words are in templates/words/LANGUAGE/headers.toml, and in templates/headings.toml.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.catalog.words import list_languages, load_phrases
from deckforge.model.text import fold

MARKERS = "abcdefgh"
VAGUE = 50  # the rank of a word, such as `Clue`, that heads a question only for want of a better
REMARKED = 100  # added to the rank of a heading that is known only without its remark
_SERIES = (tuple(MARKERS), tuple("12345678"), ("i", "ii", "iii", "iv"))
_LONGEST = 200
_ORDINAL = re.compile(r"(?<=\b[1-8])(?:st|nd|rd|th)\b")
_NUMBER_SIGN = re.compile(r"[#№]|\b[čČ]\b")  # without its accent, Czech č. would be variant c
_JOINT = re.compile(  # optionA, answer1, 选项A, A选项, optiona
    r"(?<=[a-z])(?=[A-Z](?:[a-z]|$))|(?<=[^\W\d])(?=\d)"
    r"|(?<=[^\0-\u036f])(?=[A-Ha-h]$)|(?<=^[A-H])(?=[^\0-\u036f])|(?i:(?<=option|choice)(?=[a-h]$))"
)
_REMARK = re.compile(r"\s[-–—]\s|[(（\[\n]|(?<=\D\D)[:,/]")  # Question - max 120 characters


class Role(StrEnum):
    CARD = "card"
    NUMBER = "number"
    CATEGORY = "category"
    QUESTION = "question"
    VARIANT = "variant"
    ANSWER = "answer"  # all the variants, or the key: the other columns tell which
    CORRECT = "correct"
    WRONG = "wrong"
    ACCEPTED = "accepted"
    EXPLANATION = "explanation"
    DIFFICULTY = "difficulty"
    PICTURE = "picture"
    CREDIT = "credit"
    IGNORE = "ignore"


class Heading(NamedTuple):
    role: Role | None = None
    letter: int | None = None  # the letter or number that it carries, from 0
    languages: tuple[str, ...] = ()
    rank: int = 0  # of two for one role the lower counts: Category before Topic


UNKNOWN = Heading()


@lru_cache(maxsize=2048)
def read_heading(text: str) -> Heading:
    if len(text) > _LONGEST:
        return UNKNOWN
    for rank, head in ((0, text), (REMARKED, _REMARK.split(text, maxsplit=1)[0])):
        for wording in (head, _JOINT.sub(" ", head)):
            if (heading := _look_up(_split_words(wording))).role:
                return heading._replace(rank=heading.rank + rank)
    return UNKNOWN


def names_question(word: str) -> bool:
    """Whether it is a language's plain word for a question, and not `Text` or `Clue`."""
    heading = read_heading(word)
    return heading.role is Role.QUESTION and not heading.rank


def _split_words(text: str) -> list[str]:
    return fold(_NUMBER_SIGN.sub(" number ", _ORDINAL.sub("", text))).split()


def detect_heading_language(headings: Iterable[Heading]) -> str | None:
    votes = Counter(language for heading in headings for language in heading.languages)
    return max(votes, key=lambda language: (votes[language], language == "en"), default=None)


def _look_up(words: list[str]) -> Heading:
    if len(words) == 1 and (index := _find_index(words[0])) is not None:
        return Heading(Role.VARIANT, index)
    if (heading := _find_listed(words)).role:
        return heading
    if (
        words[2:] in (["text"], ["label"], ["id"])
        and (own := _look_up(words[:2])).role is Role.VARIANT
    ):
        return UNKNOWN if words[2] == "id" else own  # Option1_Text
    for marker, rest in ((words[-1:], words[:-1]), (words[:1], words[1:])):
        if marker in (["id"], ["no"]) and (heading := _find_listed(rest)).role is Role.QUESTION:
            return heading._replace(role=Role.NUMBER, rank=VAGUE - 1)  # and not its translation
        if marker == ["0"] and (heading := _find_listed(rest)).role is Role.WRONG:
            return heading._replace(letter=len(MARKERS))  # a program's, before `wrong 1`
        if (index := _find_index("".join(marker))) is None:
            continue
        heading = _find_listed(rest)
        if heading.role is Role.ANSWER:
            return Heading(Role.VARIANT, index, heading.languages)
        if heading.role not in (None, Role.CARD, Role.NUMBER):
            return heading._replace(letter=index)
    return UNKNOWN


def _find_index(marker: str) -> int | None:
    return next((series.index(marker) for series in _SERIES if marker in series), None)


def _find_listed(words: list[str]) -> Heading:
    """English first, so that most files need not wait for the other lists."""
    phrase = " ".join(words)
    spoken = ["en"] if phrase in _load_roles("en") else list_languages("headers")
    if spoken := [language for language in spoken if phrase in _load_roles(language)]:
        return _load_roles(spoken[0])[phrase]._replace(languages=tuple(spoken))
    return _load_further_roles().get(phrase, UNKNOWN)


@cache
def _load_roles(language: str) -> dict[str, Heading]:
    return _index_words(load_phrases(language, "headers"))


@cache
def _load_further_roles() -> dict[str, Heading]:
    roles: dict[str, Heading] = {}
    for language, listed in read_toml(TEMPLATES / "headings.toml").items():
        for phrase, heading in _index_words(listed).items():
            first = roles.get(phrase, heading)
            roles[phrase] = first._replace(languages=(*first.languages, language))
    return roles


def _index_words(listed: Mapping[str, Any]) -> dict[str, Heading]:
    vague = {fold(word): Heading(Role.QUESTION, rank=VAGUE) for word in listed.get("vague", ())}
    return vague | {
        " ".join(_split_words(word)): Heading(role, rank=rank)
        for role in Role
        for rank, word in enumerate(listed.get(role, ()))
    }
