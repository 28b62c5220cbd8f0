"""A square of 28 spaces, with a diagonal spoke from each corner to the centre."""

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.model.game import RingBoard

CATEGORIES = 6
SIDE = CATEGORIES + 1  # steps from one corner to the next
CENTRE = "centre"

# Clockwise from the top left corner.
RING = tuple(
    f"side-{corner}-{step}" if step else f"corner-{corner}"
    for corner in range(1, 5)
    for step in range(SIDE)
)
CORNERS = RING[::SIDE]


def ring_board(template: RingBoard) -> Board:
    spaces = []
    tracks = []
    for side, (outer, inner) in enumerate(template.spokes):
        track = (CORNERS[side], f"spoke-{side + 1}-1", f"spoke-{side + 1}-2", CENTRE)
        tracks.append(track)
        exits = (*_beside(side * SIDE), track[1])
        spaces.append(Space(track[0], SpaceKind.CORNER, *_turn(0, 0, side), exits, number=side + 1))
        for step in range(1, SIDE):
            index = side * SIDE + step
            x, y = _turn(step, 0, side)
            spaces.append(Space(RING[index], SpaceKind.CATEGORY, x, y, _beside(index), step - 1))
        for depth, category in ((1, outer), (2, inner)):
            x, y = _turn(depth, depth, side)
            onward = (track[depth + 1],)
            spaces.append(Space(track[depth], SpaceKind.SPOKE, x, y, onward, category - 1))
    spaces.append(Space(CENTRE, SpaceKind.CENTRE, 3, 3, (), width=2, height=2))
    return Board(SIDE + 1, SIDE + 1, {space.id: space for space in spaces}, tuple(tracks))


def _beside(index: int) -> tuple[str, str]:
    """The clockwise neighbour, then the anticlockwise one."""
    return RING[(index + 1) % len(RING)], RING[index - 1]


def _turn(x: int, y: int, quarters: int) -> tuple[int, int]:
    for _ in range(quarters):
        x, y = SIDE - y, x
    return x, y
