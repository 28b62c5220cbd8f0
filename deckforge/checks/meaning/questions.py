"""What a question asks and answers, and comparing one question's answer with another's."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from deckforge.checks.meaning.lexicon import LIGHT
from deckforge.checks.meaning.phrases import is_phrase
from deckforge.checks.meaning.wording import Wording, make_reader
from deckforge.model.draft import DraftQuestion
from deckforge.model.progress import with_progress


@dataclass(slots=True, eq=False)
class Meaning:
    question: DraftQuestion
    asked: Wording
    answer: Wording
    answer_text: str
    correct: int
    read: Callable[[str], Wording]

    @property
    def wrong_texts(self) -> list[str]:
        variants = enumerate(self.question.variants)
        return [
            variant.text for index, variant in variants if index != self.correct and variant.text
        ]


def read_meanings(questions: Collection[DraftQuestion], language: str) -> list[Meaning]:
    """Questions without a text or a known answer are left out: an error reports those."""
    read = make_reader(language)
    return [
        Meaning(question, read(question.text.text), read(answer), answer, correct, read)
        for question in with_progress(questions, "Reading the words")
        if question.text.text
        and (correct := question.correct) is not None
        and correct < len(question.variants)
        and (answer := question.variants[correct].text)
    ]


def split_by_picture(questions: Iterable[DraftQuestion]) -> Iterable[list[DraftQuestion]]:
    """“Whose flag is this?” is a new question with each new picture."""
    groups: dict[object, list[DraftQuestion]] = {}
    for question in questions:
        groups.setdefault(question.picture or question.picture_fault, []).append(question)
    return groups.values()


def pick_likeliest(meaning: Meaning, candidates: Iterable[Meaning]) -> list[Meaning]:
    """Of a crowd, the two that share the most words with the question: comparing is slow."""
    shared = set(meaning.asked.weights).intersection
    return sorted(candidates, key=lambda other: -len(shared(other.asked.weights)))[:2]


def is_all_or_none(variant: str, language: str) -> bool:
    return is_phrase(variant, "all_or_none", language)


def says_nothing_alone(variant: str, language: str) -> bool:
    """True of “yes” and “all of these”, which any two questions may share."""
    return is_all_or_none(variant, language) or is_phrase(variant, "yes_or_no", language)


def have_same_answer(one: Meaning, other: Meaning) -> bool:
    """Also “K. Zeman” and “Karel Zeman”, unless either question offers the other's as wrong."""
    if one.answer_text == other.answer_text:
        return True
    if rejects(one, other) or rejects(other, one):
        return False
    shorter, longer = sorted((_drop_initials(one.answer), _drop_initials(other.answer)), key=len)
    if not shorter:
        return one.answer_text.casefold() == other.answer_text.casefold()
    return shorter <= longer and (
        _list_numbers(shorter) == _list_numbers(longer)
        and find_telling_stems(one) & find_telling_stems(other) != set()
    )


def rejects(one: Meaning, other: Meaning) -> bool:
    """Whether the first question counts the other's answer as wrong."""
    answer = other.answer_text
    if answer in one.wrong_texts:
        return True
    return (
        bool(other.answer.stems)
        and other.answer.stems != one.answer.stems
        and any(one.read(wrong).stems == other.answer.stems for wrong in one.wrong_texts)
    )


def find_telling_stems(meaning: Meaning) -> set[str]:
    """What sets the answer apart: `Pacific`, among three oceans."""
    stems = _drop_initials(meaning.answer)
    for wrong in meaning.wrong_texts:
        stems -= meaning.read(wrong).weights.keys()
    return stems


def mentions_a_wrong_variant(meaning: Meaning, text: Wording) -> bool:
    for wrong in map(meaning.read, meaning.wrong_texts):
        own = _drop_initials(wrong) - meaning.answer.weights.keys()
        own = {stem for stem in own if wrong.weights[stem] > LIGHT} or own
        if own and own <= text.weights.keys():
            return True
    return False


def find_stems(part: tuple[str, ...], whole: tuple[str, ...]) -> int | None:
    """Where the stems stand side by side in a text."""
    for start, stem in enumerate(whole if part[0] in whole else ()):
        if stem == part[0] and whole[start : start + len(part)] == part:
            return start
    return None


def _drop_initials(variant: Wording) -> set[str]:
    stems = variant.stems
    return {
        stem for stem in stems[:-1] if len(stem) > 1 or not stem.isascii() or stem.isdigit()
    } | set(stems[-1:])


def _list_numbers(stems: set[str]) -> set[str]:
    return {stem for stem in stems if stem[0].isdigit()}
