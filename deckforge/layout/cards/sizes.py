"""Card sizes by name or in millimetres."""

import re

from deckforge.layout.drawing import Size
from deckforge.model.errors import BadChoiceError

NAMED_SIZES = {"poker": Size(88, 63), "bridge": Size(89, 57), "tarot": Size(120, 70)}
_SHORTEST, _LONGEST = 40, 190
_MILLIMETRES = re.compile(r"(\d+(?:[.,]\d+)?)\s*[x×]\s*(\d+(?:[.,]\d+)?)(?:\s*mm)?")


def parse_card_size(text: str) -> Size:
    """`poker`, `poker-portrait` or `63x88` (width by height)."""
    wanted = text.strip().lower()
    name, *way_up = re.split(r"[-\s,:]+", wanted)
    if name in NAMED_SIZES and way_up in ([], ["landscape"], ["portrait"]):
        width, height = NAMED_SIZES[name]
        return Size(height, width) if way_up == ["portrait"] else Size(width, height)
    if match := _MILLIMETRES.fullmatch(wanted):
        size = Size(*(float(side.replace(",", ".")) for side in match.groups()))
        if all(_SHORTEST <= side <= _LONGEST for side in size):
            return size
    raise BadChoiceError(
        f"“{text}” is not a card size. Choose {', '.join(NAMED_SIZES)} (add -portrait to stand "
        f"it upright), or give width and height from {_SHORTEST} to {_LONGEST} mm, such as 63x88."
    )
