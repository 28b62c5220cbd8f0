"""Settles the categories, the game and the card's design, and has the dealer deal for them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from deckforge.catalog.games import game_named
from deckforge.catalog.setups import draft_setup
from deckforge.catalog.spellings import name_key
from deckforge.dealing.categories import Choice, category_sizes, likely_categories, named_categories
from deckforge.dealing.dealer import Dealer
from deckforge.dealing.reasons import LeftOver, Reason, tally
from deckforge.dealing.settings import Banks, inherited_settings
from deckforge.dealing.variants import usual_count
from deckforge.jobs.dealing.request import Deal, DealRequest
from deckforge.jobs.design import card_design
from deckforge.jobs.request import DeckRequest
from deckforge.model.draft import Draft, DraftQuestion, Entry, Settings
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted


def dealt(request: DealRequest, banks: Banks, heap: list[DraftQuestion]) -> Deal:
    """A category that nobody asked for is passed over if it has nothing to give."""
    sizes = category_sizes(heap)
    game = game_named(request.game).template if request.game else None
    notes: list[str] = []
    while True:
        wishes = request.categories
        choice = named_categories(wishes, sizes) if wishes else likely_categories(sizes, game)
        deal, lacks = _attempt(request, banks, heap, choice)
        if deal.cards:
            return replace(deal, notes=[*notes, *_choice_notes(request, sizes, choice)])
        notes += lacks.values()
        if wishes or game or not lacks.keys() <= choice.keys() or len(sizes) - len(lacks) < 2:
            raise BadChoiceError(
                f"No whole card can be dealt. {' '.join(notes)} Mend those questions, add another "
                "bank, or choose other categories with --category."
            )
        sizes = Counter({name: size for name, size in sizes.items() if name not in lacks})


def _attempt(
    request: DealRequest, banks: Banks, heap: list[DraftQuestion], choice: Choice
) -> tuple[Deal, dict[str, str]]:
    """With a sentence on each category that has no usable question."""
    path, settings = Path(request.out), _settings(request, banks, choice)
    homes = {name_key(theirs): name for name, gathered in choice.items() for theirs in gathered}
    chosen = [question for question in heap if name_key(question.category.text) in homes]
    draft = Draft(path.stem, chosen, settings, header_language=banks[0][1].header_language)
    setup, slots = draft_setup(draft, [(name, 1) for name in choice], language=request.language)
    heaps: list[list[DraftQuestion]] = [[] for _ in setup.categories]
    others = []
    for question in heap:
        home = homes.get(name_key(question.category.text))
        if home and name_key(home) in slots:
            heaps[slots[name_key(home)]].append(question)
        else:
            others.append(LeftOver(question, Reason.OTHER_CATEGORY))
    fitting = DeckRequest(banks[0][0], card_size=request.card_size, fonts=request.fonts)
    variants = request.variants or usual_count(chosen)
    dealer = Dealer(heaps, card_design(fitting, setup), variants, request.seed)
    cards = dealer.deal(request.cards)
    names = [category.name for category in setup.categories]
    usable = {name: len(pile) for name, pile in zip(names, dealer.piles, strict=True)}
    lacks = {
        name: _lack(name, set(questions), dealer.left_over)
        for name, questions in zip(names, heaps, strict=True)
        if not usable[name]
    }
    return Deal(path, setup, settings, cards, dealer.left_over + others, usable), lacks


def _settings(request: DealRequest, banks: Banks, choice: Choice) -> Settings:
    settings = inherited_settings(banks, choice)
    if request.game:
        settings = replace(settings, game=Entry(request.game), rules={})
    if request.title and request.title.strip():
        settings = replace(settings, title=Entry(request.title.strip()))
    if request.card_size:
        settings = replace(settings, card_size=Entry(request.card_size))
    return settings


def _lack(name: str, questions: set[DraftQuestion], left_over: list[LeftOver]) -> str:
    reasons = tally(left for left in left_over if left.question in questions)
    causes = ", ".join(f"{reason.lower()}: {count}" for reason, count in reasons.items())
    return f"{quoted(name)} has no usable question{f' ({causes})' if causes else ''}."


def _choice_notes(request: DealRequest, sizes: Counter[str], choice: Choice) -> Iterator[str]:
    for name, gathered in choice.items():
        if gathered != [name]:
            yield f"{quoted(name)} is dealt from {', '.join(map(quoted, gathered))}."
    if not request.categories and (passed := len(sizes) - sum(map(len, choice.values()))):
        yield f"Of {len(sizes)} categories, {passed} are not dealt. Choose with --category."
