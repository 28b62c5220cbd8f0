"""Five columns of five levels, climbing to the shared double and triple spaces."""

from deckforge.games.board import Board, Space, SpaceKind

COUNTRIES = 5  # the deck's first five categories; a sixth belongs to the logo
DOUBLE = "double"
TRIPLE = "triple"


def pathways_board(slots: int) -> Board:
    """A level is a flag, the numbered slots and the logo slot; all carry the level's country."""
    steps = [
        (SpaceKind.FLAG, "flag", None),
        *((SpaceKind.SLOT, f"slot-{number}", number) for number in range(1, slots)),
        (SpaceKind.LOGO, "logo", None),
    ]
    climb = [(level, *step) for level in range(COUNTRIES) for step in steps]
    height = len(climb) + 2
    spaces = []
    tracks = []
    for column in range(COUNTRIES):
        ids = [f"column-{column + 1}-level-{level + 1}-{name}" for level, _, name, _ in climb]
        track = (*ids, DOUBLE, TRIPLE)
        tracks.append(track)
        for index, (level, kind, _, number) in enumerate(climb):
            country = (column + level) % COUNTRIES
            y = height - 1 - index
            spaces.append(Space(ids[index], kind, column, y, (track[index + 1],), country, number))
    spaces.append(Space(DOUBLE, SpaceKind.DOUBLE, 0, 1, (TRIPLE,), width=COUNTRIES))
    spaces.append(Space(TRIPLE, SpaceKind.TRIPLE, 0, 0, (), width=COUNTRIES))
    return Board(COUNTRIES, height, {space.id: space for space in spaces}, tuple(tracks))
