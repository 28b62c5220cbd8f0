"""What happened to each question between two versions, and which of its words differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Literal, NamedTuple

from deckforge.deck.matching import PlacedQuestion, match_questions
from deckforge.model.picture import QuestionPicture
from deckforge.model.question import Question, format_detail
from deckforge.model.text import name_key

_WORDING = ("text", "variants", "correct")
_PLACE = ("category", "source")
# A word, or one character of anything else. Chinese and Japanese have no spaces between words.
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|.", re.DOTALL)
_NUMBER = re.compile(r"[-−]?\d+")


class Kind(StrEnum):
    """The gravest first."""

    REKEYED = "rekeyed"  # the correct answer is another one
    REWORDED = "reworded"  # the text or a variant
    REORDERED = "reordered"  # a variant has another letter
    MOVED = "moved"  # to another card or category
    AMENDED = "amended"  # any other field, such as the explanation
    ADDED = "added"
    REMOVED = "removed"

    @property
    def label(self) -> str:
        return "key changed" if self is Kind.REKEYED else self.value


class Piece(NamedTuple):
    state: Literal["same", "removed", "added"]
    text: str


class Difference(NamedTuple):
    """`field` is `text`, a variant's letter, or the name of another field."""

    field: str
    old: str
    new: str

    @property
    def pieces(self) -> list[Piece]:
        """Both texts in one, word by word."""
        old, new = _WORD.findall(self.old), _WORD.findall(self.new)
        spans: list[tuple[bool, str, str]] = []
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            before, after = "".join(old[start:end]), "".join(new[new_start:new_end])
            # A space alone between two changes would cut a changed phrase into its words.
            is_same = tag == "equal" and not (before == " " and start and end < len(old))
            if spans and not is_same and not spans[-1][0]:
                _, earlier, later = spans.pop()
                before, after = earlier + before, later + after
            spans.append((is_same, before, after))
        pieces = []
        for is_same, before, after in spans:
            changed = [Piece("removed", before), Piece("added", after)]
            pieces += [Piece("same", before)] if is_same else changed
        return [piece for piece in pieces if piece.text]


class Change(NamedTuple):
    kinds: tuple[Kind, ...]
    old: PlacedQuestion | None
    new: PlacedQuestion | None
    differences: Sequence[Difference] = ()

    @property
    def latest(self) -> PlacedQuestion:
        placed = self.new or self.old
        assert placed
        return placed

    def as_json(self) -> dict[str, object]:
        return {
            "kinds": [kind.value for kind in self.kinds],
            "old": self.old and _dump_question(self.old),
            "new": self.new and _dump_question(self.new),
            "differences": [
                each._asdict() | {"words": [piece._asdict() for piece in each.pieces]}
                for each in self.differences
            ],
        }


def list_changes(old: Sequence[PlacedQuestion], new: Sequence[PlacedQuestion]) -> list[Change]:
    """Card by card. Where a question stands in its file is no change."""
    pairs = match_questions(old, new)
    earlier = {later: old[index] for index, later in pairs.items()}
    changes = [Change((Kind.REMOVED,), q, None) for i, q in enumerate(old) if i not in pairs]
    changes += [
        _compare(earlier[index], placed)
        if index in earlier
        else Change((Kind.ADDED,), None, placed)
        for index, placed in enumerate(new)
    ]
    return sorted((c for c in changes if c.kinds), key=lambda change: change.latest.card or 0)


def describe_key(question: Question) -> str:
    """`b) Lima`, or nothing while a faulty question's key is in doubt."""
    answer = _get_answer(question)
    return answer if question.is_open or not answer else f"{question.correct}) {answer}"


def _compare(old: PlacedQuestion, new: PlacedQuestion) -> Change:
    one, other = old.question, new.question
    wording = [Difference("text", one.text, other.text)] * (one.text != other.text)
    wording += _compare_variants(one.variants, other.variants)
    others = [
        Difference(name, _describe(one, name), _describe(other, name))
        for name in Question.model_fields
        if name not in _WORDING + _PLACE and _differs(one, other, name)
    ]
    shared = set(one.variants) & set(other.variants)
    found = {
        Kind.REKEYED: _is_rekeyed(one, other),
        Kind.REWORDED: bool(wording),
        Kind.REORDERED: any(one.variants.index(v) != other.variants.index(v) for v in shared),
        Kind.MOVED: (old.card, one.category) != (new.card, other.category),
        Kind.AMENDED: bool(others),
    }
    return Change(tuple(kind for kind, holds in found.items() if holds), old, new, wording + others)


def _compare_variants(old: Sequence[str], new: Sequence[str]) -> list[Difference]:
    """A new variant is set against the lost one at its letter, or else against the first."""
    lost = {index: text for index, text in enumerate(old) if text not in new}
    gained = {index: text for index, text in enumerate(new) if text not in old}
    pairs = [(index, lost.pop(index), gained.pop(index)) for index in lost.keys() & gained.keys()]
    pairs += [(i, lost.pop(min(lost)) if lost else "", text) for i, text in gained.items()]
    pairs += [(index, text, "") for index, text in lost.items()]
    return [Difference(chr(ord("a") + index), *texts) for index, *texts in sorted(pairs)]


def _is_rekeyed(old: Question, new: Question) -> bool:
    """Any change in the answer but one of case, accents or punctuation: Iran is nearly Iraq."""
    before, after = _get_answer(old), _get_answer(new)
    if before == after:
        return False
    is_retyped = name_key(before) == name_key(after) and after not in old.variants
    return not is_retyped or _NUMBER.findall(before) != _NUMBER.findall(after)


def _get_answer(question: Question) -> str:
    index = ord(question.correct) - ord("a") if question.correct else len(question.variants)
    return question.variants[index] if index < len(question.variants) else ""


def _differs(old: Question, new: Question, name: str) -> bool:
    if name == "emphasis" and old.text != new.text:  # it shifts with any edit before it
        return _describe(old, name) != _describe(new, name)
    return bool((getattr(old, name) or None) != (getattr(new, name) or None))


def _describe(question: Question, name: str) -> str:
    value = getattr(question, name)
    if name == "emphasis":
        return "; ".join(
            f"{'bold ' * e.bold}{'italic ' * e.italic}{question.text[e.start : e.end]}"
            for e in value
        )
    if isinstance(value, QuestionPicture):
        return f"picture {value.id[:6]}"
    return format_detail(value or "")


def _dump_question(placed: PlacedQuestion) -> dict[str, object]:
    question = placed.question
    return {
        "card": placed.card,
        "category": question.category or None,
        **question.place.as_json(),
        "text": question.text,
        "variants": question.variants,
        "correct": question.correct,
    }
