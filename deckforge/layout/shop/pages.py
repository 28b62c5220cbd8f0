"""Pages with a trim and a bleed."""

from collections.abc import Sequence

from deckforge.layout.drawing import Box, Drawing, Item, Size, placed
from deckforge.model.profile import Profile


def bled_page(items: Sequence[Item], size: Size, profile: Profile) -> Drawing:
    """The items' origin is the top left corner of the cut piece."""
    bleed = profile.bleed
    page = Size(size.width + 2 * bleed, size.height + 2 * bleed)
    return Drawing(page, [placed(items, bleed, bleed)], Box(bleed, bleed, *size))
