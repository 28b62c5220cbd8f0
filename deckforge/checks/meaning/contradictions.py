"""Questions that ask the same and answer differently."""

from collections.abc import Iterator, Sequence

from deckforge.checks.meaning.answers import rejects
from deckforge.checks.meaning.duplicates import Repeat
from deckforge.checks.meaning.gist import Gist, gists
from deckforge.model.draft import DraftQuestion


def contradicting_pairs(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    """At most one pair for each later question, in the questions' order."""
    firsts: dict[tuple[str, ...], Gist] = {}
    for gist in gists(questions, language):
        first = firsts.setdefault(gist.asked.stems, gist)
        if (
            first is not gist
            and gist.asked.stems
            and (rejects(first, gist) or rejects(gist, first))
        ):
            yield Repeat(first.question, gist.question)
