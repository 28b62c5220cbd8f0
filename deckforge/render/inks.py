"""Turns screen colours into cyan, magenta, yellow and black.

No ICC profile is used: a press profile cannot be shipped under this project's licence, and it
would print black text in four inks.
"""

import math
from collections.abc import Mapping, Sequence

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.layout.colors import luminance
from deckforge.model.profile import Profile

Inks = tuple[float, ...]  # C, M, Y and K in per cent

BLACK_INK: Inks = (0, 0, 0, 100)
SMALL_TYPE = 14  # points; below it, plates that are slightly out of register blur the letters
HEAVY = 200  # per cent of ink that small type cannot carry

_NEARLY_GREY = 0.15  # of the range between the weakest and the strongest channel
_DARK = 0.1  # luminance


class Separation:
    """The inks that a profile gives each colour."""

    def __init__(self, profile: Profile) -> None:
        self.limit = profile.ink_limit
        self._own: Mapping[str, Inks] = profile.inks
        chosen = read_toml(TEMPLATES / "inks.toml") | profile.inks
        self._corrections = [
            (rgb := _rgb(color), [a - b for a, b in zip(inks, _estimate(rgb), strict=True)])
            for color, inks in chosen.items()
        ]

    def area_inks(self, color: str) -> Inks:
        """In whole per cents, within the ink limit."""
        inks = self._own.get(color) or self.mix(_rgb(color))
        return tuple(math.floor(ink + 0.01) for ink in limit_inks(inks, self.limit))

    def text_inks(self, color: str, size: float) -> Inks:
        """Small type is black ink alone, unless its colour is bright enough to be the point."""
        inks, rgb = self.area_inks(color), _rgb(color)
        if size >= SMALL_TYPE:
            return inks
        if luminance(color) < _DARK or sum(inks) > HEAVY:
            return BLACK_INK
        if max(rgb) - min(rgb) < _NEARLY_GREY:
            black = round(_estimate([sum(rgb) / 3] * 3)[3])
            return (0, 0, 0, black if black > 15 else 0)
        return inks

    def mix(self, rgb: Sequence[float]) -> Inks:
        """An estimate, corrected as the nearest chosen colours are, so that shades stay in step."""
        # Greys pull too, and towards no correction: they stay black ink alone.
        weights = [_weight(rgb, [sum(rgb) / 3] * 3)]
        totals = [0.0] * 4
        for chosen, correction in self._corrections:
            weights.append(_weight(rgb, chosen))
            totals = [total + weights[-1] * c for total, c in zip(totals, correction, strict=True)]
        return tuple(
            min(100, max(0, ink + total / sum(weights)))
            for ink, total in zip(_estimate(rgb), totals, strict=True)
        )


def limit_inks(inks: Inks, limit: float) -> Inks:
    """Takes what is over the limit from the three colours, and keeps the depth with black."""
    *colors, black = inks
    excess = sum(inks) - limit
    if excess <= 0:
        return inks
    black = min(100, black + excess / 3)
    return (*(ink * (limit - black) / sum(colors) for ink in colors), black)


def _estimate(rgb: Sequence[float]) -> Inks:
    """The constants were fitted to the same soft proof as the chosen colours."""
    densities = [1 - channel**1.25 for channel in rgb]
    saturation = 1 - min(densities) / max(densities) if any(densities) else 0
    # Black would dull a light, clear colour; and a dark one needs more colour to show through it.
    black = min(densities) * (1 - 0.8 * saturation * max(rgb))
    return (*(100 * (density - black) / (1 - 0.85 * black) for density in densities), 100 * black)


def _weight(rgb: Sequence[float], other: Sequence[float]) -> float:
    return 1 / (math.dist(rgb, other) ** 4 + 1e-18)


def _rgb(color: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(color[1:])]
