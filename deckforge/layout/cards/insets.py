"""The room that a picture takes: in its question's band, or on a picture card of its own."""

from typing import NamedTuple

from deckforge.layout.cards.design import CardDesign
from deckforge.layout.drawing import Box, Size
from deckforge.model.picture import QuestionPicture

LEAST_SIDE = 25  # mm, of the shorter side

_SHARP_DPI = 200  # a picture is enlarged no further than this, once it has its least size
_PADDING = 0.9  # mm above and below a picture
_TAG = Size(12.5, 3.6)  # on a poker card
_HEADER = 5.6
_MAT = 1.5  # around the picture of a picture card, unless it needs the room


class Inset(NamedTuple):
    """What a band holds after its text: the picture, or the tag of its picture card."""

    picture: QuestionPicture
    size: Size
    is_below: bool = False  # rather than beside the text
    tag: str = ""

    @property
    def narrowing(self) -> float:
        """What it takes from the text's width."""
        return 0 if self.is_below else self.size.width + 1.5

    @property
    def height(self) -> float:
        return self.size.height + (0.8 if self.tag else 2 * _PADDING)

    def add_to(self, text_height: float) -> float:
        return text_height + self.height if self.is_below else max(text_height, self.height)


def name_tag(card: int, position: int) -> str:
    """By its card, so that a change to one card renumbers no other's pictures."""
    return f"{card}.{position}"


def measure_tag(design: CardDesign) -> Size:
    return Size(*(side * max(1, design.scale) for side in _TAG))


def list_sizes(picture: QuestionPicture, design: CardDesign) -> list[Size]:
    """Those that it may have within a band, rising. None if the band is too narrow."""
    shorter = min(picture.width, picture.height)
    sides = range(LEAST_SIDE, int(max(_measure_largest_side(picture), LEAST_SIDE)) + 1, 3)
    sizes = (Size(picture.width * n / shorter, picture.height * n / shorter) for n in sides[:10])
    return [size for size in sizes if size.width <= design.text.width]


def split_picture_card(design: CardDesign) -> tuple[Box, Box]:
    """The band that heads it, and the panel below."""
    whole, height = design.bands, _HEADER * design.scale
    rest = whole.height - height - design.gap
    return whole._replace(height=height), whole._replace(y=whole.bottom - rest, height=rest)


def measure_on_picture_card(picture: QuestionPicture, design: CardDesign) -> Size:
    room, shorter = split_picture_card(design)[1], min(picture.width, picture.height)
    sharp = max(_measure_largest_side(picture), LEAST_SIDE) / shorter
    matted, whole = (
        min(box.width / picture.width, box.height / picture.height)
        for box in (room.inset(_MAT * design.scale), room)
    )
    scale = min(max(matted, LEAST_SIDE / shorter), whole, sharp)
    return Size(picture.width * scale, picture.height * scale)


def _measure_largest_side(picture: QuestionPicture) -> float:
    return min(picture.width, picture.height) / _SHARP_DPI * 25.4
