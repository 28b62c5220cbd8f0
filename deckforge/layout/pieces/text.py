"""Text that a piece can do without, if the user's words are too long for its place."""

from deckforge.layout.board.captions import fitted
from deckforge.layout.drawing import Box, Item
from deckforge.layout.lettering import Lettering, Type

SMALLEST_TYPE = 6


def caption(lettering: Lettering, text: str, box: Box, kind: Type) -> list[Item]:
    """The whole text, as large as fits up to `kind.size`, or nothing."""
    return list(fitted(lettering, text, box, kind) or ())
