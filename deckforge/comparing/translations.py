"""Where the first language changed between two versions, and a translation did not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckforge.catalog.languages import is_true_or_false, name_language
from deckforge.comparing.changes import Change
from deckforge.deck.matching import PlacedQuestion, list_questions
from deckforge.model.draft import Arrangement
from deckforge.model.question import Question
from deckforge.model.text import LETTERS, join_words, name_key, quote


class StaleTranslation(NamedTuple):
    language: str
    placed: PlacedQuestion  # the translation
    parts: list[str]  # `text`, a variant's letter, or `explanation`

    @property
    def message(self) -> str:
        question = self.placed.question
        parts = [f"{part})" if part in tuple(LETTERS) else f"the {part}" for part in self.parts]
        return (
            f"{name_language(self.language)}, card {self.placed.card}, {question.place}: "
            f"{join_words(parts)} changed in the first language, not in {quote(question.text)}."
        )

    def as_json(self) -> dict[str, object]:
        question = self.placed.question
        where = {"card": self.placed.card, "category": question.category}
        return {
            "language": self.language,
            **where,
            **question.place.as_json(),
            "fields": self.parts,
        }


def list_stale(
    changes: Sequence[Change], old: Arrangement, new: Arrangement
) -> Iterator[StaleTranslation]:
    """`changes` are the first language's. `old` and `new` are one edition at those two times."""
    before, after = ({_locate(each): each for each in list_questions(it)} for it in (old, new))
    for change in changes:
        was = change.old and before.get(_locate(change.old))
        now = change.new and after.get(_locate(change.new))
        if change.old and change.new and was and now and now.question.text:
            first = _list_changed(change.old.question, change.new.question)
            own = _list_changed(was.question, now.question, exactly=True)
            if parts := [
                part for part in first if part not in own and _list_parts(now.question).get(part)
            ]:
                yield StaleTranslation(new.setup.language, now, parts)


def _locate(placed: PlacedQuestion) -> tuple[int | None, str]:
    return placed.card, placed.question.category


def _list_changed(old: Question, new: Question, *, exactly: bool = False) -> list[str]:
    """Unless `exactly`, a change of case, accents or punctuation is none."""
    before, key = _list_parts(old), str if exactly else _fold_wording
    return [
        part for part, text in _list_parts(new).items() if key(text) != key(before.get(part, ""))
    ]


def _fold_wording(text: str) -> str:
    return text if any(map(str.isdigit, text)) and len(text.split()) < 3 else name_key(text)


def _list_parts(question: Question) -> dict[str, str]:
    variants = () if is_true_or_false(question.variants) else question.variants
    lettered = dict(zip(LETTERS, variants, strict=False))
    return {"text": question.text, **lettered, "explanation": question.explanation or ""}
