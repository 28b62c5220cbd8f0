"""Embeds a PNG or JPEG."""

import io

from PIL import Image

from deckforge.render.pdf.objects import Entries, PdfFile, Reference

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}


def add_picture(file: PdfFile, content: bytes) -> Reference:
    image = decoded(content)
    mask = {} if is_opaque(image) else {"SMask": add_image(file, image.getchannel("A"))}
    return add_image(file, image.convert("RGB"), mask)


def decoded(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content)) as opened:
        return opened.convert("RGBA")


def is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def add_image(file: PdfFile, image: Image.Image, entries: Entries | None = None) -> Reference:
    """A one-bit image becomes a stencil, which hides where it is white."""
    kind: Entries = {"ImageMask": "true", "BitsPerComponent": 1}
    if image.mode != "1":
        kind = {"ColorSpace": _SPACES[image.mode], "BitsPerComponent": 8}
    size = {"Width": image.width, "Height": image.height}
    return file.add_stream(
        image.tobytes(), {"Subtype": "/Image", **size, **kind, **(entries or {})}
    )
