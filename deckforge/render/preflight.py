"""Reads a written file back, with other libraries than wrote it, and tests it against a profile."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL import Image
from pypdf import PdfReader

from deckforge.layout.drawing import POINT
from deckforge.model.profile import SWOP, Profile
from deckforge.model.progress import with_progress
from deckforge.render.cmyk import measure_ink
from deckforge.render.pdfium import text_boxes
from deckforge.render.pdfx import STANDARD

_SLACK = 0.02  # for numbers that the file rounds
_SPACES = {b"rg": "RGB", b"RG": "RGB", b"g": "grey", b"G": "grey", b"k": "CMYK", b"K": "CMYK"}
_OPERATORS = {b"q", b"Q", b"cm", b"Tm", b"Tf", b"Do", *_SPACES}
_STRING = rb"\((?:[^\\)]++|\\.)*+\)"
_SHOWN = re.compile(rb"\[(?:[^(\]]++|%b)*+\]|%b" % (_STRING, _STRING), re.DOTALL)
_PICTURE_SPACES = {"/DeviceRGB": "RGB", "/DeviceGray": "grey", "/DeviceCMYK": "CMYK"}


class Verdict(NamedTuple):
    """Whether a file keeps one rule, and the measurement that says so."""

    rule: str
    holds: bool
    measured: str


def preflight(pdf: bytes, pictures: Mapping[str, bytes], profile: Profile) -> list[Verdict]:
    """`pictures` are the PDF's pages, where the shop wants those."""
    reader = PdfReader(io.BytesIO(pdf))
    art: dict[int, _Contents] = {}  # each form and picture, by its number
    contents = _read_contents(reader, art)
    verdicts = [_check_bleed(reader, profile)]
    if pictures:
        verdicts.append(_check_pixels(reader, pictures, profile))
    else:
        verdicts += [_check_fonts(reader), *_check_colors(reader, contents, profile)]
    if math.isfinite(size := contents.smallest_type):
        verdicts.append(Verdict("type", size >= profile.smallest_type - _SLACK, f"{size:.1f} pt"))
    if math.isfinite(clear := _least_clearance(reader, _with_text_only(reader, pdf, art))):
        verdicts.append(Verdict("safe zone", clear >= profile.safe - _SLACK, f"{clear:.1f} mm"))
    return verdicts


def _check_bleed(reader: PdfReader, profile: Profile) -> Verdict:
    if not all("/TrimBox" in page and "/BleedBox" in page for page in reader.pages):
        return Verdict("bleed", False, "no TrimBox or BleedBox")
    bleeds = [gap for page in reader.pages for gap in _gaps(page.trimbox, page.bleedbox)]
    on_paper = all(min(_gaps(page.bleedbox, page.mediabox)) > -_SLACK for page in reader.pages)
    holds = on_paper and all(abs(bleed - profile.bleed) < _SLACK for bleed in bleeds)
    return Verdict("bleed", holds, f"{min(bleeds):.1f} mm")


def _check_fonts(reader: PdfReader) -> Verdict:
    resources: list[Any] = [page["/Resources"] for page in reader.pages]
    fonts = {
        id(f): f for each in resources for r in each["/Font"].values() if (f := r.get_object())
    }
    inner = [font.get("/DescendantFonts", [font])[0].get_object() for font in fonts.values()]
    holds = all(
        "/FontDescriptor" in font and any("FontFile" in key for key in font["/FontDescriptor"])
        for font in inner
    )
    return Verdict("fonts", holds, "embedded" if holds else "not embedded")


def _check_colors(reader: PdfReader, contents: "_Contents", profile: Profile) -> Iterator[Verdict]:
    wanted = profile.color_space.upper()
    yield Verdict("colour", contents.spaces <= {wanted}, " and ".join(sorted(contents.spaces)))
    if wanted == "CMYK":
        ink = contents.most_ink
        yield Verdict("ink", ink <= profile.ink_limit + _SLACK, f"{ink:.0f}%")
        holds = (
            reader.metadata is not None
            and reader.metadata.get("/GTS_PDFXVersion") == STANDARD
            and "/OutputIntents" in reader.root_object
            and not contents.is_transparent
        )
        marked = "marked"
        if profile.output_condition != SWOP and not profile.icc_profile:
            marked += f" for {profile.output_condition} but in inks chosen for SWOP"
        yield Verdict("PDF/X-1a", holds, marked if holds else "not kept")


def _check_pixels(reader: PdfReader, pictures: Mapping[str, bytes], profile: Profile) -> Verdict:
    images = [Image.open(io.BytesIO(content)) for content in pictures.values()]
    holds = all(
        image.mode == "RGB"
        and [round(dpi) for dpi in image.info.get("dpi", ())] == [profile.dpi] * 2
        and image.size == tuple(round(side * profile.dpi / 72) for side in page.mediabox[2:])
        for image, page in zip(images, reader.pages, strict=True)
    )
    return Verdict("RGB", holds, f"{images[0].width} × {images[0].height} px at {profile.dpi} dpi")


def _with_text_only(reader: PdfReader, pdf: bytes, art: "Mapping[int, _Contents]") -> bytes:
    """With the other forms disabled: PDFium parses each anew for every page that shows it."""
    starts = sorted(reader.xref[0][n] for n, each in art.items() if math.isinf(each.smallest_type))
    whole, parts, end = memoryview(pdf), list[bytes | memoryview](), 0
    for start in starts:
        if (at := pdf.find(b"/Subtype /Form", start, pdf.find(b">>\nstream", start))) >= 0:
            parts += [whole[end:at], b"/Subtype /None"]
            end = at + len(parts[-1])
    return b"".join([*parts, whole[end:]])


def _least_clearance(reader: PdfReader, pdf: bytes) -> float:
    """From the cut to the nearest text. What stands beyond the bleed is a mark's label."""
    least, pages = math.inf, with_progress(list(reader.pages), "Checking the safe zone")
    for page, boxes in zip(pages, text_boxes(pdf), strict=True):
        top = page.bleedbox.top
        if printed := [box for box in boxes if box[1] < top]:
            left, bottom, right, top = zip(*printed, strict=True)
            around = min(left), min(bottom), max(right), max(top)
            least = min(least, *_gaps(around, page.trimbox))
    return least


def _gaps(inner: Any, outer: Any) -> list[float]:
    """In millimetres, on each side."""
    return [float(inner[side] - outer[side]) * POINT * (1 if side < 2 else -1) for side in range(4)]


@dataclass
class _Contents:
    """What a page, a form or a picture paints with."""

    spaces: set[str] = field(default_factory=set)
    most_ink: float = 0  # per cent
    smallest_type: float = math.inf  # points
    is_transparent: bool = False

    def add(self, other: "_Contents", scale: float = 1) -> None:
        self.spaces |= other.spaces
        self.most_ink = max(self.most_ink, other.most_ink)
        self.smallest_type = min(self.smallest_type, other.smallest_type * scale)
        self.is_transparent |= other.is_transparent


def _read_contents(reader: PdfReader, seen: dict[int, _Contents]) -> _Contents:
    found = _Contents()
    for page in with_progress(list(reader.pages), "Checking the inks and the type"):
        found.add(_read_stream(page["/Contents"], page["/Resources"], reader, seen))
    return found


def _read_stream(
    stream: Any, resources: Any, reader: PdfReader, seen: dict[int, _Contents]
) -> _Contents:
    """pypdf's own parser of operators takes 30 times as long, on text that no rule looks at."""
    found, scales, text_scale = _Contents(), [1.0], 1.0
    parts = stream if isinstance(stream, list) else [stream]
    tokens = _SHOWN.sub(b" ", b" ".join(part.get_object().get_data() for part in parts)).split()
    for at in [at for at, token in enumerate(tokens) if token in _OPERATORS]:
        operator = tokens[at]
        if operator == b"q":
            scales.append(scales[-1])
        elif operator == b"Q":
            scales.pop()
        elif operator == b"cm":
            scales[-1] *= math.hypot(float(tokens[at - 4]), float(tokens[at - 3]))
        elif operator == b"Tm":
            text_scale = math.hypot(float(tokens[at - 4]), float(tokens[at - 3]))
        elif operator == b"Tf":
            size = float(tokens[at - 1]) * text_scale * scales[-1]
            found.smallest_type = min(found.smallest_type, size)
        elif space := _SPACES.get(operator):
            found.spaces.add(space)
            if space == "CMYK":
                found.most_ink = max(found.most_ink, 100 * sum(map(float, tokens[at - 4 : at])))
        else:
            reference = resources["/XObject"].raw_get(tokens[at - 1].decode())
            if reference.idnum not in seen:
                seen[reference.idnum] = _read_object(reference.get_object(), reader, seen)
                # pypdf would keep two copies of every picture.
                reader.resolved_objects.pop((reference.generation, reference.idnum), None)
            found.add(seen[reference.idnum], scales[-1])
    return found


def _read_object(art: Any, reader: PdfReader, seen: dict[int, _Contents]) -> _Contents:
    if art["/Subtype"] == "/Form":
        return _read_stream(art, art["/Resources"], reader, seen)
    space = _PICTURE_SPACES.get(str(art["/ColorSpace"]), "other")
    ink = 0.0
    if space == "CMYK" and "/DCTDecode" in art["/Filter"]:
        ink = measure_ink(Image.open(io.BytesIO(art.get_data())))
    elif space == "CMYK":
        ink = measure_ink(Image.frombytes(space, (art["/Width"], art["/Height"]), art.get_data()))
    return _Contents({space}, ink, is_transparent="/SMask" in art)
