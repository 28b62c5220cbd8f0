"""The lines of a notes file, and the fingerprint by which they name a question."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import Field

from deckforge.model.base import Frozen
from deckforge.model.deck import Question


def fingerprint(text: str, variants: Iterable[str], correct: int | None) -> str:
    """What was proofread: the wording and the key, but not where the question stands."""
    content = "\0".join((text, *variants, str(correct)))
    return sha256(content.encode("utf-8", "replace")).hexdigest()[:16]


def fingerprint_of(question: Question) -> str:
    return fingerprint(question.text, question.variants, question.correct_index)


class Progress(Frozen):
    step: Literal["read", "unread"]
    questions: tuple[str, ...]  # fingerprints


class Flag(Frozen):
    """It keeps the question as it was, so that the note makes sense after any edit."""

    step: Literal["flag"] = "flag"
    id: str
    note: str
    date: str
    question: Question


class Closing(Frozen):
    step: Literal["close"] = "close"
    id: str


Step = Annotated[Progress | Flag | Closing, Field(discriminator="step")]
