"""Checks a template's [words] against the real phrases, so that none can fail when it is used."""

from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from deckforge.catalog.suggesting import did_you_mean
from deckforge.catalog.words import WORDS, phrases
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted


def replaceable_words(language: str = "en") -> dict[str, Any]:
    """Every phrase by `area.key`: a text, or a table of its forms for one, few and other."""
    areas = sorted(path.stem for path in (WORDS / "en").glob("*.toml"))
    return {
        f"{area}.{key}": phrase
        for area in areas
        for key, phrase in (phrases("en", area) | phrases(language, area)).items()
        if isinstance(phrase, str) or (isinstance(phrase, dict) and "other" in phrase)
    }


def checked_words(table: Mapping[str, Any]) -> dict[str, str]:
    words = dict(_flattened(table))
    known = replaceable_words() if words else {}
    for key, phrase in words.items():
        if key not in known:
            raise BadChoiceError(
                f"There is no phrase {quoted(key)}.{did_you_mean(key, known)} "
                "`deckforge template words` lists them all."
            )
        _check_blanks(key, phrase, known[key])
    return words


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `board.start = …` as a table within a table, and `"board.start"` as one key."""
    for key, value in table.items():
        if isinstance(value, dict) and not prefix and "." not in key:
            yield from _flattened(value, f"{key}.")
        else:
            yield prefix + key, value


def _check_blanks(key: str, phrase: object, original: str | dict[str, str]) -> None:
    if not isinstance(phrase, str):
        raise BadChoiceError(f"The phrase “{key}” must be one text in quotation marks.")
    forms = original.values() if isinstance(original, dict) else [original]
    allowed = {blank for form in forms for blank in _blanks(form)}
    allowed |= {"{" + blank.partition(":")[0].strip("{}") + "}" for blank in allowed}
    try:
        wrong = [blank for blank in _blanks(phrase) if blank not in allowed]
    except ValueError as error:
        raise BadChoiceError(
            f"The phrase “{key}” has a curly bracket without its pair. To print one, double it."
        ) from error
    if wrong:
        choices = f"It may use {', '.join(sorted(allowed))}" if allowed else "It takes no blanks"
        raise BadChoiceError(f"The phrase “{key}” has no blank {quoted(wrong[0])}. {choices}.")


def _blanks(phrase: str) -> list[str]:
    return [
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _text, name, spec, conversion in Formatter().parse(phrase)
        if name is not None
    ]
