"""Which form of a phrase a number takes, by the rules of Unicode's CLDR."""

from collections.abc import Callable
from functools import cache


def choose_form(language: str, count: int) -> str:
    """`zero`, `one`, `few` or `other`."""
    if language in ("en", "cs"):  # loading Babel would add a twentieth of a second to a print
        is_few = language == "cs" and count in (2, 3, 4)
        return "one" if count == 1 else "few" if is_few else "other"
    return _load_rule(language)(count)


def choose_locale(language: str) -> str:
    """Our Portuguese is Portugal's, where 0 is plural. CLDR's plain `pt` is Brazil's."""
    return "pt-PT" if language == "pt" else language


@cache
def _load_rule(language: str) -> Callable[[int], str]:
    from babel import Locale

    return Locale.parse(choose_locale(language), sep="-").plural_form
