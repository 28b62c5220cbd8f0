"""Applies the Settings sheet and the command's options to a Setup."""

from collections.abc import Callable, Mapping
from typing import Any

from deckforge.catalog.colors import color_named
from deckforge.catalog.icons import icon_named
from deckforge.catalog.mistakes import written_in
from deckforge.catalog.rule_options import with_rule
from deckforge.catalog.spellings import name_key
from deckforge.catalog.suggesting import did_you_mean
from deckforge.model.deck import Setup
from deckforge.model.draft import Entry, Settings
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import PathwaysGame
from deckforge.model.text import quoted


def with_settings(setup: Setup, settings: Settings, slots: Mapping[str, int]) -> Setup:
    """`slots` gives a category's index for the `name_key` of each of its names."""
    texts = {"title": settings.title, "credits": settings.credits, "card_size": settings.card_size}
    changes: dict[str, Any] = {key: e.text for key, e in texts.items() if e and e.text}
    categories = list(setup.categories)
    readers: dict[str, tuple[Mapping[str, Entry], Callable[[str], str]]] = {
        "color": (settings.colors, color_named),
        "icon": (settings.icons, icon_named),
    }
    for key, (entries, read) in readers.items():
        for name, entry in entries.items():
            if entry.text:
                with written_in(entry.place):
                    slot = _slot(name, slots, setup)
                    categories[slot] = categories[slot].model_copy(update={key: read(entry.text)})
    return setup.model_copy(update=changes | {"categories": tuple(categories)})


def with_rules(setup: Setup, written: Mapping[str, Entry], options: Mapping[str, str]) -> Setup:
    """`written` are the Settings sheet's rules; `options` win over them."""
    game = setup.game
    for key, entry in written.items():
        if entry.text:
            with written_in(entry.place):
                game = with_rule(game, key, entry.text)
    for key, value in options.items():
        game = with_rule(game, key, value)
    asks_sixth = isinstance(game, PathwaysGame) and game.options.logo_asks == "sixth"
    if asks_sixth and len(setup.categories) < 6:
        raise BadChoiceError(
            "The rule logo_asks=sixth needs a sixth category, and this deck has five. "
            "Add one, or choose logo_asks=country."
        )
    return setup.model_copy(update={"game": game})


def _slot(name: str, slots: Mapping[str, int], setup: Setup) -> int:
    if name_key(name) in slots:
        return slots[name_key(name)]
    names = [category.name for category in setup.categories]
    raise BadChoiceError(
        f"The deck has no category {quoted(name)}.{did_you_mean(name, names)} "
        f"Choose from {', '.join(names)}."
    )
