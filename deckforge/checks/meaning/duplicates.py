"""Questions that ask the same and answer the same, however they are worded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckforge.checks.meaning.answers import same_answer, says_nothing_alone
from deckforge.checks.meaning.gist import Gist, gists
from deckforge.checks.meaning.wording import DECIDING, LIGHT, NEGATION, Wording
from deckforge.model.draft import DraftQuestion

# A question meets only this many others, so that one answer given thousands of times stays cheap.
MOST_CANDIDATES = 12


class Repeat(NamedTuple):
    earlier: DraftQuestion
    later: DraftQuestion


def duplicate_pairs(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    """At most one pair for each later question, in the questions' order."""
    originals: dict[tuple[str, str], Gist] = {}
    by_answer: defaultdict[str, list[Gist]] = defaultdict(list)
    for gist in gists(questions, language):
        original = originals.setdefault((gist.question.text.text, gist.answer_text), gist)
        anchors = dict.fromkeys(gist.answer.stems[:1] + gist.answer.stems[-1:])
        if original is gist:
            candidates = (o for anchor in anchors for o in by_answer[anchor][-MOST_CANDIDATES:])
            original = next((o for o in candidates if _repeats(o, gist, language)), gist)
        if original is gist:
            for anchor in anchors:
                by_answer[anchor].append(gist)
        else:
            yield Repeat(original.question, gist.question)


def _repeats(one: Gist, other: Gist, language: str) -> bool:
    return (
        _ask_the_same(one.asked, other.asked)
        and same_answer(one, other)
        and not says_nothing_alone(one.answer_text, language)
    )


def _ask_the_same(one: Wording, other: Wording) -> bool:
    if one.weights.keys().isdisjoint(other.weights):
        return False
    own, others = one.missing_from(other.weights), other.missing_from(one.weights)
    if NEGATION in own or NEGATION in others:
        return False
    heaviest = [max((w.weights[s] for s in m), default=0) for w, m in ((one, own), (other, others))]
    if min(heaviest) >= DECIDING:
        return False
    shares = sorted((1 - one.weight(own) / one.weight(), 1 - other.weight(others) / other.weight()))
    return shares[0] >= 0.45 and shares[1] >= (0.8 if min(heaviest) > LIGHT else 0.7)
