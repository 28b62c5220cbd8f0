"""Warnings about one question's variants."""

from collections.abc import Iterator

from deckforge.checks.meaning.answers import is_all_or_none
from deckforge.checks.meaning.gist import gists
from deckforge.checks.meaning.giveaways import tells_its_own_answer
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.text import quoted


@check("answer-in-question", Severity.WARNING)
def answer_in_question(subject: Subject) -> Iterator[Fault]:
    """The question contains its own answer, and none of the wrong variants.

    Players can answer without knowing anything.

    Example: “Which mouse does Tom chase in Tom and Jerry?”, answered “Jerry”.

    Reword the question without the answer. If it is a trick question, write `answer-in-question`
    in the row's `ignore` column.
    """
    for gist in gists(subject.questions, subject.arrangement.setup.language):
        if tells_its_own_answer(gist):
            text = gist.question.text
            yield Fault(
                f"The answer, {quoted(gist.answer_text)}, stands in the question itself: "
                f"{quoted(text.text, 120)}. Reword the question without it.",
                text.place,
                gist.question,
            )


@check("all-or-none-variant", Severity.WARNING)
def all_or_none_variant(subject: Subject) -> Iterator[Fault]:
    """A variant says “all of the above”, “none of these” or the like.

    Authors mostly offer “all of these” when it is true, and players know that. Such a variant also
    stops making sense when the variants change places, or when the question is asked without them.

    Example: “Who directed Jaws?” with “a) George Lucas, b) Ridley Scott, c) None of the above”.

    Put a real answer in its place.
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        for variant in question.variants:
            if is_all_or_none(variant.text, language):
                yield Fault(
                    f"The variant {quoted(variant.text)} only points at the other variants. "
                    "Put a real answer in its place.",
                    variant.place,
                    question,
                )
                break
