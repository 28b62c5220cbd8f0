"""Colours derived from the deck's own."""

import colorsys
from collections.abc import Callable
from functools import cache

BLACK = "#000000"
WHITE = "#ffffff"
GREY = "#6b6b6b"


@cache
def mix(color: str, other: str, share: float) -> str:
    """The colour with `share` (0 to 1) of the other stirred in."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def tint(color: str, strength: float) -> str:
    return mix(WHITE, color, strength)


@cache
def measure_luminance(color: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(color[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def measure_contrast(color: str, other: str) -> float:
    """As WCAG has it: from 1 to 21. Large type needs 3, and small type 4.5."""
    dark, light = sorted((measure_luminance(color), measure_luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def choose_legible_color(background: str, dark: str = BLACK, least: float = 3) -> str:
    """For large or bold type: white, or `dark` on a light background (black, if `dark` is not)."""
    if measure_contrast(WHITE, background) >= least:
        return WHITE
    return dark if measure_contrast(dark, background) >= 4.5 else BLACK


def choose_text_color(background: str, dark: str = BLACK) -> str:
    """For small type."""
    return choose_legible_color(background, dark, least=4.5)


def change_lightness(color: str, lightness: Callable[[float], float]) -> str:
    """It keeps its saturation, which white or black would wash out."""
    hue, light, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(color[1:])))
    changed = colorsys.hls_to_rgb(hue, lightness(light), saturation)
    return "#" + bytes(round(channel * 255) for channel in changed).hex()
