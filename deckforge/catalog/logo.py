"""A template's logo picture, checked now so that printing cannot fail on it later."""

import base64
import io
from pathlib import Path

from deckforge.model.errors import BadChoiceError

MOST_BYTES = 5_000_000
MOST_PIXELS_A_SIDE = 4000


def logo_picture(path: Path) -> str:
    """The file in base64."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadChoiceError(
            f"Cannot read {path}. Put the picture beside the template, and check its name."
        ) from error
    if len(content) > MOST_BYTES or _is_too_large(content, path):
        raise BadChoiceError(
            f"{path} is too large for a logo. Save it at no more than "
            f"{MOST_PIXELS_A_SIDE} pixels a side and {MOST_BYTES // 1_000_000} MB."
        )
    return base64.b64encode(content).decode("ascii")


def _is_too_large(content: bytes, path: Path) -> bool:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as picture:
            if max(picture.size) > MOST_PIXELS_A_SIDE:
                return True
            picture.load()
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        return True
    except (OSError, SyntaxError, ValueError) as error:
        raise BadChoiceError(
            f"{path} is not a PNG or JPEG picture, or it is damaged. Save it again as PNG."
        ) from error
    return False
