"""A question reduced to what it asks and what it answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from deckforge.checks.meaning.wording import Wording, reader
from deckforge.model.draft import DraftQuestion


@dataclass(slots=True, eq=False)
class Gist:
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


def gists(questions: Iterable[DraftQuestion], language: str) -> list[Gist]:
    """Questions without a text or a known answer are left out: an error reports those."""
    read = reader(language)
    return [
        Gist(question, read(question.text.text), read(answer), answer, correct, read)
        for question in questions
        if question.text.text
        and (correct := question.correct) is not None
        and correct < len(question.variants)
        and (answer := question.variants[correct].text)
    ]


def likeliest(gist: Gist, candidates: Iterable[Gist]) -> list[Gist]:
    """Of a crowd, the two that share the most words with the question: comparing is slow."""
    shared = set(gist.asked.weights).intersection
    return sorted(candidates, key=lambda other: -len(shared(other.asked.weights)))[:2]
