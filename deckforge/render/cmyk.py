"""Turns a picture into process inks within the ink limit, and its transparency into a stencil."""

import io
from functools import reduce
from typing import Any

from PIL import Image, ImageMath

from deckforge.render.inks import Separation
from deckforge.storage.pictures import Pixels, encode_picture, is_photo, load_picture, to_srgb

_STENCIL_PIXELS = 1200  # a stencil's edge is hard, so a small picture's must be finer than it
_STENCIL_FINENESS = 4  # at most
# A quality, and the per cent of ink left for what compression adds. Half of all photos fail the
# first, and a higher quality makes them half as large again, so a wider margin is tried before it.
_JPEG_ATTEMPTS = ((90, 6), (90, 12), (96, 6), (100, 6))


def prepare_cmyk(separation: Separation, content: bytes, pixels: Pixels) -> bytes:
    """A CMYK JPEG or TIFF. A TIFF's second page is a stencil, white where the picture is not."""
    source = Image.open(io.BytesIO(content))
    fineness = 1.0
    if source.has_transparency_data:
        fineness = min(_STENCIL_FINENESS, max(1, _STENCIL_PIXELS / max(pixels)))
    fine = round(pixels[0] * fineness), round(pixels[1] * fineness)
    image, stencils = load_picture(source, fine), []
    if image.mode == "RGBA":
        stencils.append(_make_stencil(image.getchannel("A").resize(fine)))
    if fineness > 1 and image.width > pixels[0]:
        image = image.resize(pixels, Image.Resampling.LANCZOS)
    photo = is_photo(source, image)
    inks = _separate(image, separation, photo)
    inks.info = {}  # a title could give an answer away
    if photo:
        for quality, margin in _JPEG_ATTEMPTS:
            limited = _limit_inks(inks, separation.limit - margin)
            jpeg = encode_picture(limited, "JPEG", quality=quality, subsampling=0)
            if measure_ink(Image.open(io.BytesIO(jpeg))) <= separation.limit:
                return jpeg
    inks = _limit_inks(inks, separation.limit)
    return encode_picture(
        inks, "TIFF", compression="tiff_adobe_deflate", save_all=True, append_images=stencils
    )


def measure_ink(image: Image.Image) -> float:
    """The most C + M + Y + K at any pixel, in per cent."""
    channels = dict(zip("cmyk", image.split(), strict=True))
    total = ImageMath.lambda_eval(lambda a: a["c"] + a["m"] + a["y"] + a["k"], **channels)
    return float(total.getextrema()[1] * 100 / 255)


def _separate(image: Image.Image, separation: Separation, photo: bool) -> Image.Image:
    """A CMYK picture keeps its inks, unless they pass the limit or are another press's."""
    if image.mode == "CMYK" and measure_ink(image) <= separation.limit:
        own = image.info.get("icc_profile")
        if not own or not separation.icc or own == separation.icc.content:
            return image
    return separation.separate_picture(to_srgb(image).convert("RGB"), is_photo=photo)


def _limit_inks(image: Image.Image, limit: float) -> Image.Image:
    """As `inks.limit_inks`, for every pixel."""
    if measure_ink(image) <= limit:
        return image
    allowed = int(limit * 255 / 100)

    def limit_channels(a: dict[str, Any]) -> list[Image.Image]:
        least, most = a["min"], a["max"]
        excess = most(a["c"] + a["m"] + a["y"] + a["k"] - allowed, 0)
        grey = reduce(least, [a["c"], a["m"], a["y"], excess / 2, (excess + 255 - a["k"]) / 3])
        colors, black = [a[name] - grey for name in "cmy"], a["k"] + grey
        total = colors[0] + colors[1] + colors[2]
        black = least(black + most(total + black - allowed, 0) / 3, 255)
        room, divisor = least(allowed - black, total), most(total, 1)
        inks = [*(ink * room / divisor for ink in colors), black]
        return [a["convert"](ink, "L").im for ink in inks]

    channels = dict(zip("cmyk", image.split(), strict=True))
    return Image.merge("CMYK", ImageMath.lambda_eval(limit_channels, **channels))


def _make_stencil(alpha: Image.Image) -> Image.Image:
    half = max(level for level, count in enumerate(alpha.histogram()) if count) / 2
    return alpha.point(lambda level: 255 * (level <= half), "1")
