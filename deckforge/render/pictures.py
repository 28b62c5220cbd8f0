"""Prepares a PNG or JPEG for a file."""

import io

from PIL import Image, ImageFilter, ImageOps

from deckforge.render.inks import Separation, limit_inks

_STENCIL_PIXELS = 1200  # a stencil's edge is hard, so it must be fine
_TABLE_STEPS = 17
_ROUNDING = 1  # per cent that four rounded channels can add


def decode(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content)) as opened:
        return opened.convert("RGBA")


def is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def separate(content: bytes, separation: Separation) -> tuple[Image.Image, Image.Image | None]:
    """The picture in CMYK, and a stencil that is white where it is transparent."""
    image, stencil = decode(content), None
    if not is_opaque(image):
        if max(image.size) < _STENCIL_PIXELS:
            image = ImageOps.contain(image, (_STENCIL_PIXELS,) * 2)
        alpha = image.getchannel("A")
        half = max(alpha.tobytes()) / 2
        stencil = alpha.point(lambda a: 255 * (a <= half), "1")
    return image.convert("RGB").filter(_table(separation)), stencil


def _table(separation: Separation) -> ImageFilter.Color3DLUT:
    """Between colours that keep the ink limit, every mixture keeps it too."""

    def inks(*rgb: float) -> tuple[float, ...]:
        within = limit_inks(separation.mix(rgb), separation.limit - _ROUNDING)
        return tuple(ink / 100 for ink in within)

    return ImageFilter.Color3DLUT.generate(_TABLE_STEPS, inks, channels=4, target_mode="CMYK")
