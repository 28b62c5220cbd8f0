"""The pathways game's board, from the ground up."""

from deckforge.games.pathways.board import DOUBLE, TRIPLE
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import frame, sunburst, title
from deckforge.layout.board.pathways.levels import column_levels
from deckforge.layout.board.plan import Plan
from deckforge.layout.drawing import Box, Group, Item
from deckforge.layout.shapes import rectangle


def pathways_items(art: BoardArt, plan: Plan) -> list[Item]:
    sky = rectangle(Box(0, 0, *plan.size).inset(5.5), 6)
    items = [*sunburst(art, plan.boxes[TRIPLE].centre, 390, sky), frame(art, plan.size)]
    for track in plan.board.tracks:
        items += column_levels(art, plan, track)
    for space in (DOUBLE, TRIPLE):
        box = plan.boxes[space]
        caption = art.heading(art.words(space), box.inset(3), 28, art.on_trim)
        items.append(Group([art.area(rectangle(box), art.trim), *caption], name=space))
    room = Box(60, plan.size.height - 36, 260, 26)
    return [*items, *title(art, room, 56, art.on_ground, art.ground)]
