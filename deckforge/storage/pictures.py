"""Measures and shrinks picture files. Pillow is heavy: import this where a picture is met."""

import io
import os
import struct
import warnings
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import MAX_PIXELS, WHOLE, Framing, QuestionPicture
from deckforge.model.progress import with_progress

_Made = TypeVar("_Made")
Pixels = tuple[int, int]  # width and height

JPEG_QUALITY = 90
KEPT_PIXELS = (1200, 1200)  # fills a picture card at 300 dpi, or a screen

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")  # not EPS, for which Pillow runs a program
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)
_AGAIN = "Save it as a JPEG or PNG."
_MOST_THREADS = 4  # each holds a decoded original
_NEARLY = 0.9  # shrinking by less saves little, and blurs
_PHOTO_COLORS = 16_384  # a drawing, a flag or a screenshot has fewer
_TURNS = {  # by EXIF orientation; from 5 on, width and height change places
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def inspect_picture(content: bytes, framing: Framing = WHOLE, *, decode: bool = False) -> Pixels:
    """Its size as it is seen. Raises UnreadableFileError unless all of it can be read.

    A JPEG that has its end is taken for whole, unless it is to `decode`: that takes twenty times
    as long, which a deck of hundreds would feel.
    """
    too_large = f"it has over {MAX_PIXELS // 10**6} megapixels. Save it smaller."
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, or of faulty EXIF
            source = Image.open(io.BytesIO(content), formats=_FORMATS)
            if source.width * source.height > MAX_PIXELS:
                raise UnreadableFileError(too_large)
            width, height = _swap_if_sideways(
                source.size, _read_orientation(_turn(source, framing))
            )
            has_end = 0 < content.rfind(b"\xff\xda") < content.rfind(b"\xff\xd9")
            if decode or not (isinstance(source, JpegImageFile) and has_end):
                source.draft(None, (1, 1))
                source.load()
    except Image.DecompressionBombError:
        raise UnreadableFileError(too_large) from None
    except UnidentifiedImageError:
        kinds = "JPEG, PNG, GIF, WebP, BMP or TIFF"
        raise UnreadableFileError(f"it is no {kinds}, or it is damaged. {_AGAIN}") from None
    except _DAMAGE as error:
        raise UnreadableFileError(f"it is damaged or incomplete. {_AGAIN}") from error
    left, top, right, bottom = framing.crop
    size = max(1, round(width * (1 - left - right))), max(1, round(height * (1 - top - bottom)))
    return size[::-1] if framing.quarter_turns % 2 else size


def read_original(picture: QuestionPicture) -> bytes:
    """With its metadata and what was cropped away: never for a player or an export."""
    if not picture.file:
        raise UnreadableFileError("The picture is no longer in the deck.")
    try:
        return picture.file.read()
    except UnreadableFileError as error:
        place = picture.file.place
        raise UnreadableFileError(f"The picture in {place} cannot be used: {error}") from error


def read_picture(picture: QuestionPicture, within: Pixels = KEPT_PIXELS) -> bytes:
    """A JPEG or PNG that fits `within`: upright, cropped as its author did, without metadata."""
    content, file = read_original(picture), picture.file
    assert file
    scale = min(within[0] / picture.width, within[1] / picture.height)
    wanted = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    try:
        if file.framing == WHOLE:
            return shrink_picture(content, wanted)
        return _frame_picture(content, file.framing, wanted)
    except _DAMAGE as error:
        raise UnreadableFileError(f"The picture in {file.place} is damaged. {_AGAIN}") from error


def map_pictures(
    make: Callable[[QuestionPicture], _Made], pictures: Collection[QuestionPicture]
) -> Iterator[_Made]:
    """In order, on several cores: Pillow decodes without holding Python's lock."""
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        made = pool.map(make, pictures)
        yield from (next(made) for _picture in with_progress(pictures, "Preparing pictures"))
    finally:
        pool.shutdown(cancel_futures=True)


def detect_media_type(content: bytes) -> str:
    """Of what `read_picture` gives."""
    return "image/png" if content.startswith(b"\x89PNG") else "image/jpeg"


def choose_file_ending(content: bytes) -> str:
    source = Image.open(io.BytesIO(content))
    return ".jpg" if isinstance(source, JpegImageFile) else f".{source.format}".lower()


def encode_data_address(content: bytes) -> str:
    return f"data:{detect_media_type(content)};base64,{b64encode(content).decode()}"


def measure_picture(content: bytes) -> Pixels:
    """Its width and height when upright. A JPEG is not decoded for this."""
    with Image.open(io.BytesIO(content)) as opened:
        return _swap_if_sideways(opened.size, _read_orientation(opened))


def measure_in_millimetres(content: bytes) -> tuple[float, float]:
    """By the resolution that the file states, or else a screen's. LibreOffice crops by this."""
    width, height = inspect_picture(content)
    across, down = Image.open(io.BytesIO(content)).info.get("dpi", (0, 0))
    return width * 25.4 / (float(across) or 96), height * 25.4 / (float(down) or 96)


def shrink_picture(content: bytes, wanted: Pixels) -> bytes:
    """An upright sRGB file just large enough to cover `wanted`, and never enlarged.

    A JPEG or an opaque photo gives a JPEG, and anything else a PNG. Neither keeps the original's
    title, place or other metadata, which could give an answer away.
    """
    source = Image.open(io.BytesIO(content))
    image = to_srgb(load_picture(source, wanted))
    image.info = {}
    if image.format == "JPEG" and image.size == Image.open(io.BytesIO(content)).size:
        return encode_picture(image, "JPEG", quality="keep")
    return _encode_plainly(source, image)


def _frame_picture(content: bytes, framing: Framing, wanted: Pixels) -> bytes:
    source = _turn(Image.open(io.BytesIO(content)), framing)
    left, top, right, bottom = framing.crop
    width, height = wanted[::-1] if framing.quarter_turns % 2 else wanted
    whole = round(width / (1 - left - right)), round(height / (1 - top - bottom))
    image = to_srgb(load_picture(source, whole))
    x, y = int(left * image.width), int(top * image.height)
    end = round((1 - right) * image.width), round((1 - bottom) * image.height)
    image = image.crop((x, y, max(x + 1, end[0]), max(y + 1, end[1])))
    if framing.mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    image = image.rotate(-90 * framing.quarter_turns, expand=True)
    image.info = {}
    return _encode_plainly(source, image)


def _turn(source: Image.Image, framing: Framing) -> Image.Image:
    """Office stands a phone's photo upright by turning its frame, which must not be done twice."""
    if framing.quarter_turns:
        source.getexif().pop(ExifTags.Base.Orientation, None)
    return source


def _encode_plainly(source: Image.Image, image: Image.Image) -> bytes:
    if is_photo(source, image):
        return encode_picture(image, "JPEG", quality=JPEG_QUALITY)
    return encode_picture(image, "PNG", compress_level=3)


def load_picture(source: Image.Image, wanted: Pixels) -> Image.Image:
    """Decode a freshly opened file, upright and shrunk to cover `wanted`.

    The result is L, RGB or CMYK, or RGBA if some of it is transparent.
    """
    orientation = _read_orientation(source)
    width, height = _swap_if_sideways(wanted, orientation)
    scale = max(width / source.width, height / source.height)
    size = source.size
    if scale < _NEARLY:
        size = max(1, round(source.width * scale)), max(1, round(source.height * scale))
        source.draft(None, size)  # a JPEG then decodes at as little as an eighth of its size
    image = _to_plain_mode(source)
    if image.size != size:
        image = image.resize(size, Image.Resampling.LANCZOS)
    return image.transpose(_TURNS[orientation]) if orientation in _TURNS else image


def to_srgb(image: Image.Image) -> Image.Image:
    """By the picture's own ICC profile where it has a sound one, as a browser shows it."""
    if image.mode != "L" and (icc := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError, OSError):
            if transform := _build_srgb_transform(icc, image.mode):
                return transform.apply(image)
    return image.convert("RGB") if image.mode == "CMYK" else image


def is_photo(source: Image.Image, loaded: Image.Image) -> bool:
    """Whether JPEG suits what `load_picture` made of the source."""
    if isinstance(source, JpegImageFile):
        return True
    return loaded.mode != "RGBA" and loaded.getcolors(_PHOTO_COLORS) is None


def encode_picture(image: Image.Image, kind: str, **options: object) -> bytes:
    """The bytes of a file of this kind, with Pillow's options for it."""
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def _read_orientation(source: Image.Image) -> int:
    orientation = source.getexif().get(ExifTags.Base.Orientation)
    return int(orientation) if orientation in _TURNS else 1


def _swap_if_sideways(size: Pixels, orientation: int) -> Pixels:
    return (size[1], size[0]) if orientation >= 5 else size


def _to_plain_mode(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
        return image.convert("RGB") if image.getchannel("A").getextrema()[0] == 255 else image
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


@lru_cache(maxsize=8)
def _build_srgb_transform(icc: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if the profile is sRGB already."""
    profile = ImageCms.ImageCmsProfile(io.BytesIO(icc))
    if mode != "CMYK" and (profile.profile.profile_description or "").startswith("sRGB"):
        return None
    return ImageCms.buildTransform(
        profile,
        ImageCms.createProfile("sRGB"),
        mode,
        "RGB" if mode == "CMYK" else mode,
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
