"""Embeds a PNG or JPEG."""

import io

from PIL import Image

from deckforge.render.pdf.objects import PdfFile, Reference


def add_picture(file: PdfFile, content: bytes) -> Reference:
    with Image.open(io.BytesIO(content)) as opened:
        image = opened.convert("RGBA")
    common = {
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "BitsPerComponent": 8,
    }
    entries = common | {"ColorSpace": "/DeviceRGB"}
    if image.getchannel("A").getextrema() != (255, 255):
        mask = image.getchannel("A").tobytes()
        entries["SMask"] = file.add_stream(mask, common | {"ColorSpace": "/DeviceGray"})
    return file.add_stream(image.convert("RGB").tobytes(), entries)
