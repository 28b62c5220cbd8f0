"""Which questions should not share a card."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckforge.checks.meaning.gist import gists
from deckforge.checks.meaning.giveaways import Giveaway, giveaway_pairs
from deckforge.dealing.sifting import is_accepted
from deckforge.model.draft import DraftQuestion

MOST_MENTIONS = 30  # an answer that more questions mention is a common word, and tells nothing


def giveaways(questions: Sequence[DraftQuestion], language: str) -> list[Giveaway]:
    pairs = giveaway_pairs(questions, language)
    return [pair for pair in pairs if not is_accepted("giveaway", pair.spoiled)]


def mentions(questions: Sequence[DraftQuestion], language: str) -> Iterator[Giveaway]:
    """Questions that merely hold another's answer.

    Most such pairs are harmless, so `validate` is silent on them, but parting them costs nothing.
    """
    deck = gists(questions, language)
    holding = defaultdict(list)
    for gist in deck:
        for stem in gist.asked.weights:
            holding[stem].append(gist)
    for gist in deck:
        answer = gist.answer.weights.keys()
        rarest = min((holding[stem] for stem in answer), key=len, default=[])
        for other in rarest if len(rarest) <= MOST_MENTIONS else ():
            if other is not gist and answer <= other.asked.weights.keys():
                yield Giveaway(gist.question, other.question)
