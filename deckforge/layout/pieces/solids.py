"""Pictures of the pieces as they stand when glued."""

from deckforge.layout.colors import BLACK, WHITE, luminance, mixed
from deckforge.layout.drawing import Group, Item, Matrix, Shape, Stroke, placed
from deckforge.layout.pieces.nets import Panel
from deckforge.layout.shapes import polygon
from deckforge.typeset.outlines import Point

# Where a millimetre along the front, along the right side and straight down lands on the page.
ACROSS, AWAY, DOWN = (0.92, 0.17), (0.5, -0.36), (0.0, 0.95)


def cuboid(front: Panel, side: Panel, top: Panel) -> list[Item]:
    """Seen from the right and above, with the front's top left corner at the origin."""
    width, depth = front.box.width, side.box.width
    return [
        seen(top, (*ACROSS, -AWAY[0], -AWAY[1], *along(AWAY, depth))),
        seen(side, (*AWAY, *DOWN, *along(ACROSS, width))),
        seen(front, (*ACROSS, *DOWN, 0, 0)),
    ]


def along(direction: Point, distance: float) -> Point:
    return direction[0] * distance, direction[1] * distance


def seen(panel: Panel, matrix: Matrix) -> Item:
    """The panel with its box's top left corner as the origin, and its edges catching the light."""
    color = panel.color
    edge = Stroke(mixed(color, BLACK if luminance(color) > 0.6 else WHITE, 0.4), 0.3, rounded=True)
    items = [panel.painted, Shape(polygon(panel.outline), stroke=edge)]
    return Group([placed(items, -panel.box.x, -panel.box.y)], matrix)
