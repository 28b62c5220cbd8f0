"""Colours as people write them: by name or as #rrggbb."""

import re
from functools import cache

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import fold, quote, suggest_name

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")


def find_color(text: str) -> str:
    """The colour as #rrggbb."""
    if digits := _HEX.fullmatch(text.strip().lower()):
        return "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    for color, names in _names().items():
        if fold(text) in map(fold, names):
            return color
    english = [names[0] for names in _names().values()]
    raise BadChoiceError(
        f"There is no colour {quote(text)}.{suggest_name(text, english)} "
        f"Write #rrggbb, such as #c8102e, or choose from {', '.join(english)}."
    )


@cache
def _names() -> dict[str, list[str]]:
    return read_toml(TEMPLATES / "colors.toml")
