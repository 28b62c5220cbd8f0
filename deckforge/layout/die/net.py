"""The faces in a cross, with a tab on each of the cube's seven open edges."""

from deckforge.layout.die.faces import EDGE, die_faces
from deckforge.layout.drawing import Box
from deckforge.layout.look import Look
from deckforge.layout.pieces.nets import BOTTOM, LEFT, RIGHT, TOP, Net, glue_tab, wall

_TAB = 7
# Each face's column, row and tabs. The first is opposite the last, and so on inward.
# The last has no tabs: it closes the cube like a lid, on three tabs that are already in place.
_CROSS = (
    (1, 1, ()),
    (1, 0, (TOP,)),
    (0, 1, (TOP, BOTTOM, LEFT)),
    (2, 1, (TOP, BOTTOM, RIGHT)),
    (1, 2, ()),
    (1, 3, ()),
)


def die_net(look: Look) -> Net:
    panels = []
    for face, (column, row, tabs) in zip(die_faces(look), _CROSS, strict=True):
        square = wall(face.name, Box(column * EDGE, row * EDGE, EDGE, EDGE))
        panels.append(face._replace(outline=square.outline))
        panels += [glue_tab(square.edges[side], _TAB, _TAB + 0.5) for side in tabs]
    return Net(panels)
