"""Two questions that repeat, contradict or give away one another."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.text import quote

# The searches are imported where they are used, since a print looks only for errors.
if TYPE_CHECKING:
    from deckforge.checks.meaning.duplicates import Repeats

QUOTED_LENGTH = 100  # enough to judge the pair without opening the spreadsheet


@check("duplicate-question", Severity.WARNING)
def duplicate_question(subject: Subject) -> Iterator[Fault]:
    """A question repeats an earlier one, in the same or in other words.

    Players who meet it twice get a point for free, and the box holds one question fewer than it
    says. The warning stands on the later row and names the earlier.

    Example: “Who directed Jaws?” and “Who was the director of the film Jaws?”, both answered
    “Steven Spielberg”.

    Replace one of the two. If they do ask different things, write `duplicate-question` in the
    later row's `ignore` column.
    """
    for earlier, later in _find_repeats(subject).sure:
        same_words = earlier.text.text == later.text.text
        original = "word for word" if same_words else f"({_quote_text(earlier)})"
        yield Fault(
            f"{_quote_text(later)} repeats {_name_place(earlier)} {original}, with the same "
            f"answer, {_quote_answer(later)}. Replace one of them.",
            later.text.place,
            later,
            other=earlier,
        )


@check("possible-duplicate", Severity.HINT)
def possible_duplicate(subject: Subject) -> Iterator[Fault]:
    """A question has the same answer as an earlier one, and most of its words.

    The two are less alike than a `duplicate-question`, so they may ask for different facts. The
    hint stands on the later row and names the earlier.

    Example: “Which Ottoman admiral drew a famous world map in 1513?” and “Who was the Ottoman
    admiral behind the world map of 1513?”, both answered “Piri Reis”.

    Read the two side by side, and replace one if they ask the same.
    """
    for earlier, later in _find_repeats(subject).possible:
        yield Fault(
            f"{_quote_text(later)} may repeat {_name_place(earlier)} ({_quote_text(earlier)}), "
            f"which has the same answer, {_quote_answer(later)}. Replace one of them if they ask "
            "the same.",
            later.text.place,
            later,
            other=earlier,
        )


@lru_cache(maxsize=1)
def _find_repeats(subject: Subject) -> "Repeats":
    """One search serves two checks."""
    from deckforge.checks.meaning.duplicates import find_repeats

    return find_repeats(subject.questions, subject.arrangement.setup.language)


@check("contradicting-answers", Severity.WARNING)
def contradicting_answers(subject: Subject) -> Iterator[Fault]:
    """The same question is asked twice, with different correct answers.

    One of the two is marked wrongly, or the question has more than one true answer. Either way, a
    player who is right will be told otherwise. The warning stands on the later row and names the
    earlier.

    Example: “In which year did Jaws open?” is answered “1975” on one card and “1977” on another.

    Look the fact up, keep the question that is right and replace the other.
    """
    from deckforge.checks.meaning.contradictions import list_contradictions

    language = subject.arrangement.setup.language
    for earlier, later in list_contradictions(subject.questions, language):
        yield Fault(
            f"{_quote_text(later)} is answered {_quote_answer(later)} here, but "
            f"{_quote_answer(earlier)} in {_name_place(earlier)}. Check which is right, and "
            "replace the other question.",
            later.text.place,
            later,
            other=earlier,
        )


@check("giveaway", Severity.WARNING)
def giveaway(subject: Subject) -> Iterator[Fault]:
    """Another question tells this question's answer.

    Whoever has heard the other question no longer needs to know this one. The warning stands on
    the question that is spoiled, and names the one that tells.

    Example: “In which year did Jaws open?” is given away by “Who directed the 1975 film Jaws?”

    Take the telling detail out of the other question, or replace one of the two. In a large deck
    the two may seldom meet: to accept that, write `giveaway` in this row's `ignore` column.
    """
    from deckforge.checks.meaning.giveaways import list_giveaways

    reported = set()
    for spoiled, teller in list_giveaways(subject.questions, subject.arrangement.setup.language):
        if spoiled not in reported:
            reported.add(spoiled)
            yield Fault(
                f"The answer to {_quote_text(spoiled)}, {_quote_answer(spoiled)}, is told by "
                f"{_name_place(teller)}: {_quote_text(teller)}. Reword that question, or replace "
                "one of the two.",
                spoiled.text.place,
                spoiled,
                other=teller,
            )


def _quote_text(question: DraftQuestion) -> str:
    return quote(question.text.text, QUOTED_LENGTH)


def _quote_answer(question: DraftQuestion) -> str:
    return quote(question.variants[question.correct or 0].text)


def _name_place(question: DraftQuestion) -> str:
    place = question.text.place
    return str(place) if place.row else f"card {question.card}"
