"""Phrases that `new` and `deal` share."""

from pathlib import Path

from deckforge.model.deck import Setup


def game_in_words(setup: Setup) -> str:
    if setup.game.rule_set == "none":
        return "a deck without a board (a board takes five or six categories)"
    return f"a deck for the {setup.game.name} game"


def as_argument(path: Path) -> str:
    """Double quotes work in every shell, Windows' included."""
    plain = all(character.isalnum() or character in "._-/\\:" for character in str(path))
    return str(path) if plain else f'"{path}"'
