"""Colours that players could not tell apart."""

from collections.abc import Iterator
from itertools import combinations

from deckforge.catalog.themes import apply_shades, is_bundled_color
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.color_vision import find_confusion
from deckforge.model.findings import Severity
from deckforge.model.place import NOWHERE
from deckforge.model.text import name_key, quote

_TO_WHOM = {
    "normal": "",
    "deuteranopia": " with red-green colour blindness (deuteranopia)",
    "protanopia": " with red-green colour blindness (protanopia)",
    "tritanopia": " with blue-yellow colour blindness (tritanopia)",
}


@check("close-colors", Severity.WARNING)
def close_colors(subject: Subject) -> Iterator[Fault]:
    """Two categories have colours that look alike, to everyone or to a colour-blind player.

    Example: one is #c0392b and another #b03a2e; or a red and a green are equally dark.

    Make one of them clearly lighter or darker, or empty its cell to get the theme's own.
    """
    written = subject.arrangement.draft.settings.colors
    places = {name_key(name): entry.place for name, entry in written.items() if entry.text}
    for one, other in combinations(apply_shades(subject.arrangement.setup).categories, 2):
        own = [
            c for c in (other, one) if name_key(c.name) in places or not is_bundled_color(c.color)
        ]
        if own and (vision := find_confusion(one.color, other.color)):
            yield Fault(
                f"The colours of {quote(one.name)} ({one.color}) and {quote(other.name)} "
                f"({other.color}) are hard to tell apart{_TO_WHOM[vision]}. Make one of them "
                "lighter or darker.",
                places.get(name_key(own[0].name), NOWHERE),
            )
