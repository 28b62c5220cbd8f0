"""Embeds a picture in process inks and without transparency, which PDF/X-1a forbids."""

from PIL import ImageFilter, ImageOps

from deckforge.render.pdf.objects import PdfFile, Reference
from deckforge.render.pdf.pictures import add_image, decoded, is_opaque
from deckforge.render.press.separation import Separation, limited

_STENCIL_PIXELS = 1200  # a stencil's edge is hard, so it must be fine
_TABLE_STEPS = 17
_ROUNDING = 1  # per cent that four rounded channels can add


def add_press_picture(file: PdfFile, content: bytes, separation: Separation) -> Reference:
    image, mask = decoded(content), {}
    if not is_opaque(image):
        if max(image.size) < _STENCIL_PIXELS:
            image = ImageOps.contain(image, (_STENCIL_PIXELS,) * 2)
        alpha = image.getchannel("A")
        half = max(alpha.tobytes()) / 2
        mask["Mask"] = add_image(file, alpha.point(lambda a: 255 * (a <= half), "1"))
    return add_image(file, image.convert("RGB").filter(_table(separation)), mask)


def _table(separation: Separation) -> ImageFilter.Color3DLUT:
    """Between colours that keep the ink limit, every mixture keeps it too."""

    def inks(*rgb: float) -> tuple[float, ...]:
        within = limited(separation.mix(rgb), separation.limit - _ROUNDING)
        return tuple(ink / 100 for ink in within)

    return ImageFilter.Color3DLUT.generate(_TABLE_STEPS, inks, channels=4, target_mode="CMYK")
