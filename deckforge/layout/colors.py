"""Colours derived from the deck's own."""

from functools import cache

BLACK = "#000000"
WHITE = "#ffffff"
GREY = "#6b6b6b"


@cache
def mixed(color: str, other: str, share: float) -> str:
    """The colour with `share` (0 to 1) of the other stirred in."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def tint(color: str, strength: float) -> str:
    return mixed(WHITE, color, strength)


@cache
def luminance(color: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(color[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def legible_on(background: str, dark: str = BLACK) -> str:
    """White, or `dark` on a light background (black, if `dark` is not)."""
    if luminance(background) < 0.33:
        return WHITE
    return dark if luminance(dark) < 0.1 else BLACK
