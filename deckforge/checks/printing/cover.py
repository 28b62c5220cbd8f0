"""A cover that would print blurred."""

import base64
from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.place import NOWHERE

_LEAST = (1200, 700)  # pixels: about 140 dpi on a shop's box and on the board


@check("small-cover", Severity.WARNING)
def small_cover(subject: Subject) -> Iterator[Fault]:
    """The cover has too few pixels to print sharply on the board and the box.

    Example: a picture of 600 × 400 pixels, saved from a web page.

    Give the original picture. One of 2,600 × 1,700 pixels is sharp on every piece.
    """
    if not (cover := subject.arrangement.setup.game.cover):
        return
    from deckforge.storage.pictures import measure_picture

    width, height = measure_picture(base64.b64decode(cover))
    if width < _LEAST[0] or height < _LEAST[1]:
        entry = subject.arrangement.draft.settings.look.get("cover")
        yield Fault(
            f"The cover has {width} × {height} pixels, and will print blurred. Give one of at "
            f"least {_LEAST[0]} × {_LEAST[1]}.",
            entry.place if entry else NOWHERE,
        )
