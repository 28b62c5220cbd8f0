"""A deck's language: from its code or name, or from the look of the questions."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import fold, quote, suggest_name

_TRUTH_KINDS = ("true_false", "yes_no")
_MARKED = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<rest>.*\S)\s*[(\[](?P<language>[^()\[\]]+)[)\]]",
        r"[(\[](?P<language>[^()\[\]]+)[)\]][\s:]*(?P<rest>.+)",
        r"(?P<rest>.+?)(?: in)?[\s_:./–—-]+(?P<language>[^\W\d_]+)",
        r"(?P<language>[^\W\d_]+)[\s_:./–—-]+(?P<rest>.+)",
    )
]
SAMPLED_QUESTIONS = 60
TELLING_SHARE = 0.3  # of the questions; fewer are only foreign names in them


def require_language(text: str) -> str:
    """The two-letter code of `cs`, `Czech`, `čeština` or `cs-CZ`."""
    name = fold(text)
    first_word = name.partition(" ")[0]
    for code, language in _load_languages().items():
        if {name, first_word} & {code, *map(fold, language["names"])}:
            return code
    if first_word in _load_table()["other_codes"].split():
        return first_word
    names = [language["names"][0] for language in _load_languages().values()]
    raise BadChoiceError(
        f"There is no language {quote(text)}.{suggest_name(text, names)} "
        "Write its name or its two-letter code, such as en, cs, pt, lv, lt, ro or tr."
    )


def find_language(text: str) -> str | None:
    """As `require_language`, but for a text that may well be something else."""
    name = fold(text)
    if len(name) == 2 and name.isascii() and not text.isascii():
        return None  # Vietnamese “số” is no code
    with_region = re.fullmatch("([a-z]{2})[-_][A-Za-z]{2}", text.strip())
    return _index_codes().get(with_region[1] if with_region else name)


def split_language(text: str) -> tuple[str, str] | None:
    """`question (pt)`, `A PT` and `pt: b` give `pt` and the rest."""
    for pattern in _MARKED:
        found = pattern.fullmatch(text)
        if found and (code := find_language(found["language"])):
            return code, found["rest"]
    return None


def name_language(code: str) -> str:
    return str(_load_languages()[code]["names"][0]) if code in _load_languages() else code


def detect_language(questions: Sequence[str]) -> str | None:
    """The language whose tell-tale letters or words are in the most questions."""
    sample = [text.lower() for text in questions[:: len(questions) // SAMPLED_QUESTIONS + 1]]
    words = [set(re.findall(r"\w+", text)) for text in sample]
    best, most = None, TELLING_SHARE * len(sample)
    for code, language in _load_languages().items():
        common, letters = language.get("words", "").split(), language.get("letters")
        has_letters = re.compile(letters).search if letters else lambda _text: None
        told = sum(
            not its_words.isdisjoint(common) or bool(has_letters(text))
            for text, its_words in zip(sample, words, strict=True)
        )
        if told > most:
            best, most = code, told
        if most > 0.9 * len(sample) and best == "en":
            break  # the usual case, which need not wait for the other patterns
    return best


@cache
def list_common_words() -> frozenset[str]:
    """The short words that most questions have, in all languages."""
    return frozenset(
        w for each in _load_languages().values() for w in each.get("words", "").split()
    )


def list_truth_pairs(kind: str) -> list[tuple[str, ...]]:
    """`true_false` or `yes_no` in each language, such as `("true", "false")`."""
    return [tuple(pair.split("/")) for pair in chain.from_iterable(_load_table()[kind].values())]


def find_pair_by_initials(initials: set[str], language: str | None) -> tuple[str, ...] | None:
    """`vrai/faux` for v and f, in the language or in English. None stands for any language."""
    for kind in _TRUTH_KINDS:
        for code, pairs in _load_table()[kind].items():
            for words in (pair.split("/") for pair in pairs):
                is_own = language is None or code in (language, "en")
                if is_own and len(initials) == 2 and initials == {word[0] for word in words}:
                    return tuple(words)
    return None


def get_truth_words(language: str) -> list[str]:
    """`True` and `False` in the language, or else in English."""
    listed = _load_table()["true_false"]
    return [word.capitalize() for word in listed.get(language, listed["en"])[0].split("/")]


def choose_truth_words(questions: Sequence[str], language: str | None = None) -> list[str]:
    """In the language of these questions, and for Chinese in their script too."""
    language = language or detect_language(questions) or "en"
    text = "".join(questions[:SAMPLED_QUESTIONS]) if language == "zh" else ""
    is_traditional = len(text.encode("big5", "ignore")) > len(text.encode("gb2312", "ignore"))
    return ["對", "錯"] if is_traditional else get_truth_words(language)


def find_truth(variants: Sequence[str], kinds: Sequence[str] = _TRUTH_KINDS) -> int | None:
    """For the two variants of a true-or-false or yes-or-no question, the affirming one's index."""
    if len(variants) != 2:
        return None
    pair = tuple(map(fold, variants))
    known = _fold_pairs(tuple(kinds))
    return 0 if pair in known else 1 if pair[::-1] in known else None


def is_true_or_false(variants: Sequence[str]) -> bool:
    return find_truth(variants) is not None


@cache
def _fold_pairs(kinds: tuple[str, ...]) -> set[tuple[str, ...]]:
    return {tuple(map(fold, pair)) for kind in kinds for pair in list_truth_pairs(kind)}


@cache
def _index_codes() -> dict[str, str]:
    names = {fold(name): code for code, each in _load_languages().items() for name in each["names"]}
    return names | {
        code: code for code in (*_load_languages(), *_load_table()["other_codes"].split())
    }


def _load_languages() -> dict[str, dict[str, Any]]:
    languages: dict[str, dict[str, Any]] = _load_table()["languages"]
    return languages


@cache
def _load_table() -> dict[str, Any]:
    return read_toml(TEMPLATES / "languages.toml")
