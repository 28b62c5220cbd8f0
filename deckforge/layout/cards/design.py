"""Card sizes, and the measures of a face. From the left: the spine, the categories' tabs, the text.

A right-to-left deck's card is the mirror image: see `CardDesign.facing`.
"""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.drawing import Box, Size
from deckforge.layout.look import Look
from deckforge.model.errors import BadChoiceError

_SIZE_STEP = 0.25  # points

NAMED_SIZES = {"poker": Size(88, 63), "bridge": Size(89, 57), "tarot": Size(120, 70)}
_SHORTEST, _LONGEST = 40, 190
_MILLIMETRES = re.compile(r"(\d+(?:[.,]\d+)?)\s*[x×]\s*(\d+(?:[.,]\d+)?)(?:\s*mm)?")


@dataclass(frozen=True, eq=False)
class CardDesign:
    look: Look
    size: Size
    safe: float = 0  # a shop's least distance from the cut to anything that matters
    variants_on_front: bool = False
    explanations: bool = False  # on the back, where they fit

    @property
    def notes(self) -> list[str]:
        """What the user should know about how the cards were set."""
        fallbacks = self.look.typesetter.fonts.fallbacks
        used = f"Characters that the main font lacks are set in {', '.join(fallbacks)}."
        return [used] if fallbacks else []

    @cached_property
    def mirrored(self) -> bool:
        return self.look.typesetter.right_to_left

    def left_of(self, x: float, width: float = 0) -> float:
        """The left edge of something that starts x from the spine's side of the card."""
        return self.size.width - x - width if self.mirrored else x

    def facing(self, box: Box) -> Box:
        return box._replace(x=self.left_of(box.x, box.width))

    @cached_property
    def scale(self) -> float:
        """Type and ornament grow with the card."""
        return max(0.85, math.sqrt(math.prod(self.size) / math.prod(NAMED_SIZES["poker"])))

    @cached_property
    def margin(self) -> float:
        return max(self.look.style.margin, self.safe)

    @cached_property
    def spine_width(self) -> float:
        return self.margin + 4.4 * self.scale

    @cached_property
    def tab_width(self) -> float:
        return 6.5 * self.scale

    @cached_property
    def gap(self) -> float:
        """Between two bands."""
        return 0.5 * self.scale

    @cached_property
    def bands(self) -> Box:
        """The area that the bands share."""
        left = self.spine_width + self.gap
        width, height = self.size.width - left - self.margin, self.size.height - 2 * self.margin
        return Box(left, self.margin, width, height)

    @cached_property
    def text(self) -> Box:
        before, after = self.tab_width + 1.5 * self.scale, 0.9 * self.scale
        x, y, width, height = self.bands
        return Box(x + before, y, width - before - after, height)

    @cached_property
    def room(self) -> float:
        """The bands' heights add up to this."""
        return self.bands.height - self.gap * (len(self.look.setup.categories) - 1)

    @cached_property
    def type_sizes(self) -> list[float]:
        """From the largest to the smallest."""
        style = self.look.style
        spread = style.largest_type * max(1, self.scale) - style.smallest_type
        steps = int(spread / _SIZE_STEP)
        return [style.smallest_type + step * _SIZE_STEP for step in range(steps, -1, -1)]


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
