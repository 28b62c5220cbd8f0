"""Comparing variants with one another, and finding them in a question's text."""

from deckforge.checks.meaning.gist import Gist
from deckforge.checks.meaning.lexicon import LIGHT
from deckforge.checks.meaning.phrases import is_phrase
from deckforge.checks.meaning.wording import Wording


def is_all_or_none(variant: str, language: str) -> bool:
    return is_phrase(variant, "all_or_none", language)


def says_nothing_alone(variant: str, language: str) -> bool:
    """True of “yes” and “all of these”, which any two questions may share."""
    return is_all_or_none(variant, language) or is_phrase(variant, "yes_or_no", language)


def same_answer(one: Gist, other: Gist) -> bool:
    """Also “K. Zeman” and “Karel Zeman”, unless either question offers the other's as wrong."""
    if one.answer_text == other.answer_text:
        return True
    if rejects(one, other) or rejects(other, one):
        return False
    shorter, longer = sorted(
        (_without_initials(one.answer), _without_initials(other.answer)), key=len
    )
    if not shorter:
        return one.answer_text.casefold() == other.answer_text.casefold()
    return shorter <= longer and (
        _numbers(shorter) == _numbers(longer) and telling_stems(one) & telling_stems(other) != set()
    )


def rejects(one: Gist, other: Gist) -> bool:
    """Whether the first question counts the other's answer as wrong."""
    answer = other.answer_text
    if answer in one.wrong_texts:
        return True
    return (
        bool(other.answer.stems)
        and other.answer.stems != one.answer.stems
        and any(one.read(wrong).stems == other.answer.stems for wrong in one.wrong_texts)
    )


def telling_stems(gist: Gist) -> set[str]:
    """What sets the answer apart: `Pacific`, among three oceans."""
    stems = _without_initials(gist.answer)
    for wrong in gist.wrong_texts:
        stems -= gist.read(wrong).weights.keys()
    return stems


def mentions_a_wrong_variant(gist: Gist, text: Wording) -> bool:
    for wrong in map(gist.read, gist.wrong_texts):
        own = _without_initials(wrong) - gist.answer.weights.keys()
        own = {stem for stem in own if wrong.weights[stem] > LIGHT} or own
        if own and own <= text.weights.keys():
            return True
    return False


def position(part: tuple[str, ...], whole: tuple[str, ...]) -> int | None:
    """Where the stems stand side by side in a text."""
    for start, stem in enumerate(whole if part[0] in whole else ()):
        if stem == part[0] and whole[start : start + len(part)] == part:
            return start
    return None


def _without_initials(variant: Wording) -> set[str]:
    stems = variant.stems
    return {
        stem for stem in stems[:-1] if len(stem) > 1 or not stem.isascii() or stem.isdigit()
    } | set(stems[-1:])


def _numbers(stems: set[str]) -> set[str]:
    return {stem for stem in stems if stem[0].isdigit()}
