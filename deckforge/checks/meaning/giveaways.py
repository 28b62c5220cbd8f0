"""Questions whose answer can be read in another question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckforge.checks.meaning.answers import mentions_a_wrong_variant, position
from deckforge.checks.meaning.gist import Gist, gists
from deckforge.checks.meaning.wording import DECIDING, NEGATION
from deckforge.model.draft import DraftQuestion

MOST_CANDIDATES = 100


class Giveaway(NamedTuple):
    spoiled: DraftQuestion
    teller: DraftQuestion


def giveaway_pairs(questions: Sequence[DraftQuestion], language: str) -> Iterator[Giveaway]:
    """In the order of the spoiled questions; one of them may have several tellers."""
    deck = gists(questions, language)
    mentions: defaultdict[str, list[Gist]] = defaultdict(list)
    for gist in deck:
        for stem in gist.asked.weights:
            mentions[stem].append(gist)
    for gist in deck:
        if gist.answer.stems and gist.asked.stems:
            for teller in min((mentions[s] for s in gist.answer.stems), key=len)[:MOST_CANDIDATES]:
                if teller is not gist and _tells(teller, gist):
                    yield Giveaway(gist.question, teller.question)


def _tells(teller: Gist, spoiled: Gist) -> bool:
    asked = spoiled.asked
    told = teller.asked.weights | teller.answer.weights
    if asked.weights.keys().isdisjoint(told) or NEGATION in asked.weights:
        return False
    missing = asked.missing_from(told)
    return (
        asked.weight(missing) <= 0.3 * asked.weight()
        and all(asked.weights[stem] < DECIDING for stem in missing)
        and position(spoiled.answer.stems, teller.asked.stems) is not None
        and position(spoiled.answer.stems, asked.stems) is None
        and not mentions_a_wrong_variant(spoiled, teller.asked)
    )
