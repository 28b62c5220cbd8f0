"""The product's own words in a deck's language: templates/words/LANGUAGE/AREA.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from deckforge.catalog.bundled import TEMPLATES
from deckforge.catalog.templates import read_toml
from deckforge.model.deck import Setup

WORDS = TEMPLATES / "words"


@dataclass(frozen=True)
class Words:
    """Call it with a key and its blanks. A table of one/few/other follows the blank `count`."""

    phrases: Mapping[str, Any]

    def __call__(self, key: str, /, **blanks: object) -> str:
        phrase = self.phrases[key]
        if isinstance(phrase, dict):
            count = blanks["count"]
            form = "one" if count == 1 else "few" if count in (2, 3, 4) else "other"
            phrase = phrase.get(form, phrase["other"])
        return str(phrase).format_map(blanks)


def words_for(setup: Setup, area: str) -> Words:
    """The area's words in the deck's language, else in English, with the game's replacements."""
    replaced = {
        key.removeprefix(f"{area}."): phrase
        for key, phrase in setup.game.words.items()
        if key.startswith(f"{area}.")
    }
    return Words(phrases("en", area) | phrases(setup.language, area) | replaced)


@cache
def phrases(language: str, area: str) -> dict[str, Any]:
    known = language in languages(area)
    return read_toml(WORDS / language / f"{area}.toml") if known else {}


@cache
def languages(area: str) -> list[str]:
    return sorted(path.parent.name for path in WORDS.glob(f"*/{area}.toml"))
