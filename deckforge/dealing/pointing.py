"""Words that point elsewhere, in any language: “all of the above”, “A and C”, “this flag”."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.checks.meaning.questions import is_all_or_none
from deckforge.model.text import fold
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.text.text_lines import find_role

_MOST_WORDS = 9
_FEWEST_WORDS = 6
_LONGEST_BARE = 130  # characters of a question that quotes nothing
_LABEL_WORD = re.compile(r"\b([^\W\d]{4,12}) \(?[1-5A-Ea-e]\b")
_LABELS = ("abcde", "12345", "абвгд")


class _Patterns(NamedTuple):
    how_many: re.Pattern[str]
    of_what: re.Pattern[str]
    alone: re.Pattern[str]
    idioms: re.Pattern[str]
    at_picture: re.Pattern[str]
    unspaced: re.Pattern[str]
    passage: re.Pattern[str]
    variants: re.Pattern[str]
    lists: list[re.Pattern[str]]  # of each series in _LABELS


def speaks_of_all(text: str, language: str, *, is_cut: bool) -> bool:
    """“Both” alone means the same in any place, so it counts only if variants are to be cut."""
    if len(text.split()) > _MOST_WORDS:
        return False
    patterns, words = _compile_patterns(), fold(text)
    if is_cut and patterns.alone.fullmatch(words):
        return True
    if (found := patterns.how_many.search(words)) and not patterns.idioms.search(words):
        rest = words[: found.start()] + words[found.end() :]
        if patterns.of_what.search(rest):
            return True
    return bool(patterns.unspaced.search(text)) or is_all_or_none(text, language)


def may_need_picture(question: str) -> bool:
    """A short one says too little to stand alone, and so does one in a script without spaces."""
    is_short = len(question.split()) < _FEWEST_WORDS
    return is_short or bool(_compile_patterns().at_picture.search(fold(question)))


def needs_passage(question: str) -> bool:
    """As “What is the main idea of the passage?” does, which is too short to hold one."""
    is_short = len(question) < _LONGEST_BARE and not re.search(r'[:"“«\n]..|[.?!] \w', question)
    return is_short and bool(_compile_patterns().passage.search(f" {fold(question)}"))


def needs_variants(question: str, answer: str) -> bool:
    """As “Which of the following is a metal?” does, unless it goes on to list them."""
    words = fold(question)
    lists_them = fold(answer) in words or ": " in question
    return bool(_compile_patterns().variants.search(words)) and not lists_them


def find_references(texts: Sequence[str]) -> dict[int, set[int]]:
    """The variants that each one names. Where all read “A and D”, the letters are vitamins."""
    found = {index: named for index, text in enumerate(texts) if (named := _find_named(text))}
    # Letters past the last variant name none, but may be a slip, so the order is kept for them.
    found = {
        index: named if max(named) < len(texts) else set()
        for index, named in found.items()
        if max(named) < len(texts) or not re.search(r"\d|\w{4}", texts[index])
    }
    return found if len(texts) - len(found) > 1 else {}


def _find_named(text: str) -> set[int]:
    if len(text.split()) > _MOST_WORDS:
        return set()
    if (word := _LABEL_WORD.search(text)) and find_role(word[1]) in (Role.VARIANT, Role.ANSWER):
        text = re.sub(rf"(?i)\b{word[1]} ", "", text)  # `Choice 2 and Choice 4`
    if re.search(r"\b[bcd]\b", text.lower()):
        text = re.sub(r"(?i)\bа\b", "a", re.sub(r"(?i)\bс$", "c", text))  # typed in Cyrillic
    for labels, pattern in zip(_LABELS, _compile_patterns().lists, strict=True):
        if (found := pattern.search(text.lower())) and not _names_other_things(text, found):
            words = re.findall(r"[a-zа-я\d]+", found[0])
            # Between two others, “a” and “e” are Czech and Italian for “and”.
            words = [words[0], *(w for w in words[1:-1] if w not in ("a", "e")), words[-1]]
            named = {labels.index(word) for word in words if word in tuple(labels)}
            if len(named) > 1 and named != {0, 4}:  # “a” and “e” are words too
                return named
    return set()


def _names_other_things(text: str, found: re.Match[str]) -> bool:
    """“Episodes 3 and 4”, and “T and A, C and G”."""
    rest, patterns = f"{text[: found.start()]} {text[found.end() :]}", _compile_patterns()
    if not re.search(r"\d", found[0]):
        return bool(re.search(r"\b[F-Z]\b", text[found.end() :]))
    is_pointing = patterns.how_many.search(fold(rest)) or patterns.of_what.search(fold(rest))
    return not is_pointing and bool(re.search(r"[^\W\d]{5}", rest))


@cache
def _compile_patterns() -> _Patterns:
    listed = read_toml(TEMPLATES / "pointing.toml")

    def any_word(name: str) -> re.Pattern[str]:
        words = (fold(word) + r"\w*" * word.endswith("*") for word in listed[name].split())
        return re.compile(rf"\b(?:{'|'.join(words)})\b")

    def any_list(labels: str) -> re.Pattern[str]:
        label = rf"(?<![a-zа-я\d])(?<!\d[.,])\(?[{labels}][.)]?(?![a-zа-я\d])"
        joiner = rf" ?(?:{'|'.join(listed['joiners'].split())}|&) ?"
        comma = " ?[,、] ?"
        last = f",?{joiner}" if labels.isdecimal() else f"(?:,?{joiner}|{comma})"
        return re.compile(f"{label}(?:(?:{comma}|{joiner}){label}){{0,3}}{last}{label}")

    unspaced = re.compile("|".join(listed["unspaced"]))
    how_many, of_what, alone = map(any_word, ("how_many", "of_what", "alone"))
    idioms = re.compile("|".join(listed["idioms"]))
    passage = "|".join(listed["names_passage"])
    return _Patterns(
        how_many,
        of_what,
        alone,
        idioms,
        any_word("at_picture"),
        unspaced,
        re.compile(rf"^(?: \w+)? (?:{passage})\b| (?:{passage})$"),
        re.compile("|".join(listed["names_variants"])),
        [*map(any_list, _LABELS)],
    )
