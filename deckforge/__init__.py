"""Check, print, export and play quiz board games. What this module exports is public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckforge.api import export as export
    from deckforge.api import load_deck as load_deck
    from deckforge.api import print_game as print_game
    from deckforge.api import validate as validate
    from deckforge.model.deck import Deck as Deck
    from deckforge.model.errors import DeckforgeError as DeckforgeError
    from deckforge.model.errors import FaultyDeckError as FaultyDeckError
    from deckforge.model.findings import Finding as Finding
    from deckforge.model.findings import Severity as Severity

__version__ = "1.1.0"

# Imported on first use, so that `deckforge --help` need not wait for them.
_HOMES = {
    "export": "api",
    "load_deck": "api",
    "print_game": "api",
    "validate": "api",
    "Deck": "model.deck",
    "DeckforgeError": "model.errors",
    "FaultyDeckError": "model.errors",
    "Finding": "model.findings",
    "Severity": "model.findings",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'deckforge' has no attribute '{name}'")
    return getattr(import_module(f"deckforge.{_HOMES[name]}"), name)
