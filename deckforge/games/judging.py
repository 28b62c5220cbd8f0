"""Suggests a verdict on a typed answer. The table has the last word."""

import re
import unicodedata
from typing import Literal, NamedTuple

from deckforge.catalog.numbers import parse_number_words
from deckforge.games.table import Precision
from deckforge.model.question import Question
from deckforge.model.text import fold

_ARTICLES = re.compile(r"^(the|an|a) ")
_NUMBERS = re.compile(r"(?:(?<!\w)[-−–])?\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"(?<=\d)[ ,\u00a0\u202f](?=\d{3}\b)")
_RAISED = re.compile("[¹²³⁰-ⁿʰ-ʸˡ-ˣᵃ-ᵛᶜᶠᶻ]+")
_FRACTION = re.compile("[¼-¾⅐-⅞]")
# What folding would drop, though it counts: a power, the signs of C++, A+ and B♭, and the marks
# that are part of a letter in India's scripts, Thai and Japanese.
_SIGNS = re.compile(r"\d\^|[^\W\d_][+#♭]+(?!\w)|[\u0900-\u0963\u0971-\u0eff\u3041-\u30fa]")
_ASKS_FOR_A_YEAR = re.compile(r"\b(year|when|rok|roce|roku|kdy)\b")
_ASKS_FOR_AN_AMOUNT = re.compile(r"\b(how|kolik\w*|jak)\b")
_BEFORE_OUR_ERA = re.compile(r"\b(bce?|pr n l|pr kr)\b")
_REGNAL_NUMBER = re.compile(r"[IVX]+\.?")
_ASKS_FOR_A_THING = re.compile(
    r"^(where|kde)\b|^(\w+ )?(which|what|kter\w+|jak\w+) (film|movie|book|novel|song|album|band"
    r"|city|country|state|island|river|ocean|sea|building|knih.|mest.|zem.|rek.)"
    r" (?!\w+(or|er|ist)\b|s )"
)
_PARTICLES = {
    *("da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "la", "le"),
    *("van", "von", "ten", "ter", "zu", "al", "el", "bin", "ben", "ibn", "y", "e"),
}
_LONGEST_NAME = 4  # words
_MOST_BESIDE_A_YEAR = 2  # words: “in the” 1960s, but no “1989 Ford Explorer XLT”


class Suggestion(NamedTuple):
    right: bool
    reason: Literal["same", "surname", "year", "different"]


def suggest(said: str, question: Question, precision: Precision) -> Suggestion | None:
    """None when nothing was typed, because the answer was said aloud."""
    said = said.strip()
    if not said:
        return None
    keys = (question.answer, *question.accepted)
    suggestions = (_compare(said, key, question, precision) for key in keys)
    return next((each for each in suggestions if each.right), Suggestion(False, "different"))


def _compare(said: str, key: str, question: Question, precision: Precision) -> Suggestion:
    others = [variant for variant in question.variants if variant not in (key, question.answer)]
    # Punctuation counts only where it alone tells two variants apart, as in C and C++.
    if said.casefold() == key.casefold() or _fits_only(said, key, others):
        return Suggestion(True, "same")
    may_be_person = precision.surname_alone and not _ASKS_FOR_A_THING.search(fold(question.text))
    surnames = may_be_person and _list_surnames(key).difference(*map(_list_surnames, others))
    if surnames and fold(said) in surnames and fold(said) not in map(fold, others):
        return Suggestion(True, "surname")
    if _is_near_year(said, question, others, precision.year_tolerance):
        return Suggestion(True, "year")
    return Suggestion(False, "different")


def _fits_only(said: str, key: str, others: list[str]) -> bool:
    for reduce in (_reduce, _reduce_to_digits):
        gist = reduce(said)
        if gist[0] and gist == reduce(key) and gist not in map(reduce, others):
            return True
    return False


def _reduce_to_digits(text: str) -> tuple[str, list[str]]:
    parsed = parse_number_words(_ARTICLES.sub("", text.lower()))
    return _reduce(f"{parsed[0]} {parsed[1]}" if parsed else text)


def _reduce(text: str) -> tuple[str, list[str]]:
    """The bare letters, and the numbers, with the signs and decimal points that count."""
    text = _spell_as_typed(_THOUSANDS.sub("", text))
    numbers = [re.sub("[−–]", "-", number.replace(",", ".")) for number in _NUMBERS.findall(text)]
    signs = _SIGNS.findall(text.lower().replace("♯", "#"))
    return _ARTICLES.sub("", fold(text)).replace(" ", ""), numbers + signs


def _spell_as_typed(text: str) -> str:
    """`2ⁿ` gives `2^n`, `H₂O` gives `H2O`, and `1½` gives `1 1⁄2`."""
    return unicodedata.normalize("NFKC", _FRACTION.sub(r" \g<0>", _RAISED.sub(r"^\g<0>", text)))


def _list_surnames(name: str) -> set[str]:
    """`Vasco da Gama` gives `da gama` and `gama`; what does not look like a name gives none."""
    words = name.split()
    if not 1 < len(words) <= _LONGEST_NAME or _REGNAL_NUMBER.fullmatch(words[-1]):
        return set()
    if not (words[0][0].isupper() and words[-1][0].isupper()) or _ARTICLES.match(fold(name)):
        return set()
    if any(word.isalpha() and word.islower() and word not in _PARTICLES for word in words):
        return set()  # Castle of Light
    return {fold(" ".join(words[start:])) for start in range(1, len(words))}


def _is_near_year(said: str, question: Question, others: list[str], tolerance: int) -> bool:
    year, guess = _parse_year(question.answer), _parse_year(said)
    if year is None or guess is None or year in map(_parse_year, others):
        return False
    own, added = _list_words_beside_year(question.answer), _list_words_beside_year(said)
    if len(own) > _MOST_BESIDE_A_YEAR or (own - added and added - own):  # May 1862, June 1862
        return False
    wording = fold(question.text)
    looks_like_a_year = 1000 <= year <= 2100 and not _ASKS_FOR_AN_AMOUNT.search(wording)
    is_year = looks_like_a_year or bool(_ASKS_FOR_A_YEAR.search(wording))
    return is_year and abs(year - guess) <= tolerance


def _list_words_beside_year(text: str) -> set[str]:
    return set(_BEFORE_OUR_ERA.sub("", fold(_NUMBERS.sub(" ", text))).split())


def _parse_year(text: str) -> int | None:
    numbers = _NUMBERS.findall(text)
    if len(numbers) != 1 or not re.fullmatch(r"\d{3,4}", numbers[0]):
        return None
    return -int(numbers[0]) if _BEFORE_OUR_ERA.search(fold(text)) else int(numbers[0])
