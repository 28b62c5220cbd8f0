"""What becomes of a saved match when its deck's file has changed."""

from dataclasses import replace

from deckforge.catalog.words import Words, words_for
from deckforge.games.match import Match
from deckforge.games.saved import SavedMatch
from deckforge.games.state import IllegalActionError
from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import open_deck
from deckforge.model.deck import Card, Deck
from deckforge.model.errors import DeckforgeError

_LISTED = 8  # card numbers in a message


def with_current_cards(request: DeckRequest, saved: SavedMatch, match: Match) -> tuple[Match, str]:
    """The match and an explanation. It takes the edits if they leave its course as it was."""
    words, old = words_for(saved.deck, "play"), saved.deck
    try:
        new = open_deck(replace(request, language=old.language))
    except DeckforgeError:
        return match, words("deck_changed_kept", changes=words("change_unusable"))
    if [category.id for category in new.categories] != [category.id for category in old.categories]:
        return match, words("deck_changed_kept", changes=words("change_categories"))
    changes = _changes(words, old, new)
    try:
        edited = saved.replayed(old.model_copy(update={"cards": new.cards}))
    except IllegalActionError:
        edited = match
    if edited is match or _course(edited) != _course(match):
        return match, words("deck_changed_kept", changes=changes)
    return edited, words("deck_changed_taken", changes=changes)


def _course(match: Match) -> list[object]:
    cards = [
        asked and asked.card.number for asked in (*(s.asked for s in match.history), match.asked)
    ]
    return [*cards, *(step.after for step in match.history)]


def _changes(words: Words, old: Deck, new: Deck) -> str:
    before, after = ({card.number: _content(card) for card in deck.cards} for deck in (old, new))
    numbers = {
        "change_edited": [n for n in before if n in after and before[n] != after[n]],
        "change_added": [n for n in after if n not in before],
        "change_removed": [n for n in before if n not in after],
    }
    changes = [
        words(key, count=len(cards), cards=_listed(cards))
        for key, cards in numbers.items()
        if cards
    ]
    return "; ".join(changes) or words("change_no_question")


def _content(card: Card) -> list[object]:
    """Without the cells, since a row inserted above a card does not change it."""
    return [question.model_dump(exclude={"source"}) for question in card.questions]


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_LISTED])) + (" …" if len(numbers) > _LISTED else "")
