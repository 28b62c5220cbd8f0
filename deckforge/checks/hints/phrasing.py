"""Hints about how a question is put."""

import re
from collections.abc import Iterator

from deckforge.checks.meaning.phrases import has_phrase
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.text import quoted

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


@check("needs-variants", Severity.HINT)
def needs_variants(subject: Subject) -> Iterator[Fault]:
    """The question cannot be answered without hearing its variants.

    A player may choose to answer outright, before the variants are read. With this question,
    nobody can.

    Example: “Which of these is a mammal?”

    Ask so that only one answer is possible: “Which is the only mammal that can fly?”
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        if has_phrase(question.text.text, "needs_variants", language):
            yield Fault(
                f"{quoted(question.text.text)} cannot be answered outright, without the variants. "
                "Ask so that only one answer is possible.",
                question.text.place,
                question,
            )


@check("may-go-stale", Severity.HINT)
def may_go_stale(subject: Subject) -> Iterator[Fault]:
    """The answer is true today, but may not stay so.

    A printed game is played for many years, and cannot be corrected.

    Example: “Who currently holds the 100 m world record?”

    Name the time: “Who set the 100 m world record in 2009?”
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        text = question.text.text
        if has_phrase(text, "may_go_stale", language) and not _YEAR.search(text):
            yield Fault(
                f"{quoted(text, 100)} depends on when it is asked. Name the year.",
                question.text.place,
                question,
            )
