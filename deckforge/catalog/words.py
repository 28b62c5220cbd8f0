"""The product's own phrases, in templates/words/LANGUAGE/AREA.toml, and a game's replacements."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any, cast

from deckforge.catalog.plurals import choose_form
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quote, suggest_name

WORDS = TEMPLATES / "words"


@dataclass(frozen=True)
class Words:
    """Call it with a key and its blanks. A table of plural forms follows the blank `count`."""

    phrases: Mapping[str, Any]
    language: str = "en"  # the phrases' own, which may not be the deck's

    def __call__(self, key: str, /, **blanks: object) -> str:
        phrase = self.phrases[key]
        if isinstance(phrase, dict):
            form = choose_form(self.language, cast("int", blanks["count"]))
            phrase = phrase.get(form, phrase["other"])
        return str(phrase).format_map(blanks)


def load_words(setup: Setup, area: str) -> Words:
    """The area's words in the deck's language, else in English, with the game's replacements."""
    replaced = {
        key.removeprefix(f"{area}."): phrase
        for key, phrase in setup.game.words.items()
        if key.startswith(f"{area}.")
    }
    language = setup.language if setup.language in list_languages(area) else "en"
    return Words(load_phrases("en", area) | load_phrases(language, area) | replaced, language)


def list_complete_languages() -> list[str]:
    """Those that have every phrase. Others have a few words on their cards, or none."""
    return list_languages("play")


@cache
def load_phrases(language: str, area: str) -> dict[str, Any]:
    """Those of the area's own file, and of its table in each file of LANGUAGE/games/."""
    if language not in list_languages(area):
        return {}
    shared = read_toml(WORDS / language / f"{area}.toml")
    return shared | {
        k: v for game in _load_games_words(language) for k, v in game.get(area, {}).items()
    }


@cache
def _load_games_words(language: str) -> list[dict[str, Any]]:
    return [read_toml(path) for path in sorted((WORDS / language).glob("games/*.toml"))]


@cache
def list_languages(area: str) -> list[str]:
    return sorted(path.parent.name for path in WORDS.glob(f"*/{area}.toml"))


def list_replaceable_words(language: str = "en") -> dict[str, Any]:
    """Every phrase by `area.key`: a text, or a table of its plural forms."""
    areas = sorted(path.stem for path in (WORDS / "en").glob("*.toml"))
    return {
        f"{area}.{key}": phrase
        for area in areas
        for key, phrase in (load_phrases("en", area) | load_phrases(language, area)).items()
        if isinstance(phrase, str) or (isinstance(phrase, dict) and "other" in phrase)
    }


def check_own_words(table: Mapping[str, Any]) -> dict[str, str]:
    words = dict(_flatten(table))
    known = list_replaceable_words() if words else {}
    for key, phrase in words.items():
        if key not in known:
            raise BadChoiceError(
                f"There is no phrase {quote(key)}.{suggest_name(key, known)} "
                "`deckforge template words` lists them all."
            )
        _check_blanks(key, phrase, known[key])
    return words


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `board.start = …` as a table within a table, and `"board.start"` as one key."""
    for key, value in table.items():
        if isinstance(value, dict) and not prefix and "." not in key:
            yield from _flatten(value, f"{key}.")
        else:
            yield prefix + key, value


def _check_blanks(key: str, phrase: object, original: str | dict[str, str]) -> None:
    if not isinstance(phrase, str):
        raise BadChoiceError(f"The phrase “{key}” must be one text in quotation marks.")
    forms = original.values() if isinstance(original, dict) else [original]
    allowed = {blank for form in forms for blank in _list_blanks(form)}
    allowed |= {"{" + blank.partition(":")[0].strip("{}") + "}" for blank in allowed}
    try:
        wrong = [blank for blank in _list_blanks(phrase) if blank not in allowed]
    except ValueError as error:
        raise BadChoiceError(
            f"The phrase “{key}” has a curly bracket without its pair. To print one, double it."
        ) from error
    if wrong:
        choices = f"It may use {', '.join(sorted(allowed))}" if allowed else "It takes no blanks"
        raise BadChoiceError(f"The phrase “{key}” has no blank {quote(wrong[0])}. {choices}.")


def _list_blanks(phrase: str) -> list[str]:
    return [
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _text, name, spec, conversion in Formatter().parse(phrase)
        if name is not None
    ]
