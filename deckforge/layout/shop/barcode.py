"""An EAN-13 barcode at its nominal size.

ReportLab has one, but it draws on its own canvas, in a font that it does not embed.
"""

import re

from deckforge.layout.colors import BLACK, WHITE
from deckforge.layout.drawing import Box, Item, Shape, Size
from deckforge.layout.lettering import Lettering, Type
from deckforge.layout.shapes import join_paths, rectangle

SIZE = Size(41, 30)  # with its quiet zones

_MODULE = 0.33
_LEFT, _TOP, _BAR, _GUARD = 5.6, 2, 22.85, 24.5
_GUARDS = {0, 2, 46, 48, 92, 94}  # the modules at which a longer bar starts
_ODD = (
    *("0001101", "0011001", "0010011", "0111101", "0100011"),
    *("0110001", "0101111", "0111011", "0110111", "0001011"),
)
_RIGHT = tuple(code.translate(str.maketrans("01", "10")) for code in _ODD)
# The first digit has no bars: it says which of the next six are written backward.
_BACKWARD = (
    *("000000", "001011", "001101", "001110", "010011"),
    *("011001", "011100", "010101", "010110", "011010"),
)


def draw_barcode(number: str, lettering: Lettering) -> list[Item]:
    """Black on white, whatever the game's colours. The origin is its top left corner."""
    first, *digits = map(int, number)
    left = (
        _RIGHT[digit][::-1] if backward == "1" else _ODD[digit]
        for digit, backward in zip(digits[:6], _BACKWARD[first], strict=True)
    )
    modules = f"101{''.join(left)}01010{''.join(_RIGHT[digit] for digit in digits[6:])}101"
    bars = (
        Box(
            _LEFT + bar.start() * _MODULE,
            _TOP,
            len(bar[0]) * _MODULE,
            _GUARD if bar.start() in _GUARDS else _BAR,
        )
        for bar in re.finditer("1+", modules)
    )
    places = [-5, *(6.5 + 7 * n for n in range(6)), *(53.5 + 7 * n for n in range(6))]
    kind = Type(9, BLACK, align="centre")
    return [
        Shape(rectangle(Box(0, 0, *SIZE)), WHITE),
        Shape(join_paths(map(rectangle, bars)), BLACK),
        *(
            lettering.label(digit, _LEFT + place * _MODULE, _TOP + _BAR + 1.9, kind)
            for digit, place in zip(number, places, strict=True)
        ),
    ]
