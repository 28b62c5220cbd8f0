"""Whether a picture has the pixels for its size on paper."""

import math

from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import collapse_if_many
from deckforge.layout.cards.insets import measure_on_picture_card
from deckforge.model.findings import Severity

_LEAST_DPI = 150


@check("small-picture", Severity.WARNING)
def small_picture(subject: Subject) -> list[Fault]:
    """A picture has too few pixels to print sharply.

    On paper its shorter side is at least 25 mm, which takes about 150 pixels.

    Example: a thumbnail of 60 × 40 pixels, copied from a list of search results.

    Use a larger copy of the picture, or crop it less.
    """
    faults = []
    for card, front, _back in subject.fitted:
        for question, text in zip(card.questions, front.texts, strict=True):
            if not (question and (inset := text.inset) and (file := inset.picture.file)):
                continue
            picture = inset.picture
            size = measure_on_picture_card(picture, front.design) if inset.tag else inset.size
            width, height = (math.ceil(side / 25.4 * _LEAST_DPI) for side in size)
            if picture.width < width:
                message = (
                    f"The picture has {picture.width} × {picture.height} pixels, and will look "
                    f"blurred on paper. Use a copy with at least {width} × {height}."
                )
                faults.append(Fault(message, file.place, question))
    return collapse_if_many(faults, subject, "{count} pictures will look blurred on paper.")
