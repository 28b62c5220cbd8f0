"""What the checks that compare questions report, for both measuring scripts."""

from collections.abc import Sequence
from typing import NamedTuple

from deckforge.checks.meaning.contradictions import list_contradictions
from deckforge.checks.meaning.duplicates import find_repeats, list_duplicates
from deckforge.checks.meaning.giveaways import list_giveaways
from deckforge.model.draft import DraftQuestion, Entry, Mark


class Hit(NamedTuple):
    code: str
    question: DraftQuestion  # the one that gets the warning
    other: DraftQuestion


def question_of(text: str, answer: str, *wrong: str) -> DraftQuestion:
    variants = tuple(map(Entry, (answer, *wrong)))
    return DraftQuestion(None, Entry(""), Entry(text), variants, (Mark((0,)),))


def answer_to(question: DraftQuestion) -> str:
    return question.variants[question.correct or 0].text


def hits_in(questions: Sequence[DraftQuestion], language: str) -> list[Hit]:
    return [
        Hit(code, *pair[::order])
        for code, find, order in (
            ("duplicate-question", list_duplicates, -1),
            ("possible-duplicate", lambda *deck: find_repeats(*deck).possible, -1),
            ("contradicting-answers", list_contradictions, -1),
            ("giveaway", list_giveaways, 1),
        )
        for pair in find(questions, language)
    ]
