"""Reads a PDF back, with other libraries than wrote it, and measures what a shop would check.

It knows no profile, so that a worker's process starts without importing one.
"""

import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pypdf import PdfReader

# Imported where a file is measured, which may be in a worker only.
LIBRARIES = ("pypdf", "deckforge.render.pdfium")

_POINT = 25.4 / 72
_SPACES = {b"rg": "RGB", b"RG": "RGB", b"g": "grey", b"G": "grey", b"k": "CMYK", b"K": "CMYK"}
_OPERATORS = {b"q", b"Q", b"cm", b"Tm", b"Tf", b"Do", *_SPACES}
_STRING = rb"\((?:[^\\)]++|\\.)*+\)"
_SHOWN = re.compile(rb"\[(?:[^(\]]++|%b)*+\]|%b" % (_STRING, _STRING), re.DOTALL)
_PICTURE_SPACES = {"/DeviceRGB": "RGB", "/DeviceGray": "grey", "/DeviceCMYK": "CMYK"}


Edges = Sequence[float]  # left, bottom, right and top, in points


@dataclass
class Contents:
    """What a page, a form or a picture paints with."""

    spaces: set[str] = field(default_factory=set)
    most_ink: float = 0  # per cent
    smallest_type: float = math.inf  # points
    is_transparent: bool = False

    def add(self, other: "Contents", scale: float = 1) -> None:
        self.spaces |= other.spaces
        self.most_ink = max(self.most_ink, other.most_ink)
        self.smallest_type = min(self.smallest_type, other.smallest_type * scale)
        self.is_transparent |= other.is_transparent


class Measures(NamedTuple):
    """Of a whole file. Lengths are in millimetres."""

    sizes: list[tuple[float, float]]  # of each page
    bleeds: set[float]  # on any side of any page; none if a page lacks its TrimBox or BleedBox
    least_margin: float  # from the bleed to the paper's edge
    least_clearance: float  # from the cut to the nearest text
    contents: Contents
    has_embedded_fonts: bool
    standard: str | None  # the PDF/X that it claims, if it also has an output intent


def measure_pdf(pdf: bytes) -> Measures:
    from pypdf import PdfReader

    from deckforge.render.pdfium import find_text_boxes

    reader = PdfReader(io.BytesIO(pdf))
    pages: list[Any] = list(reader.pages)
    art: dict[int, Contents] = {}  # each form and picture, by its number
    contents = Contents()
    for page in pages:
        contents.add(_read_stream(page["/Contents"], page["/Resources"], reader, art))
    is_boxed = all("/TrimBox" in page and "/BleedBox" in page for page in pages)
    boxes = [(tuple(page.trimbox), tuple(page.bleedbox), tuple(page.mediabox)) for page in pages]
    texts = find_text_boxes(_disable_forms_without_text(reader, pdf, art))
    claimed = reader.metadata and reader.metadata.get("/GTS_PDFXVersion")
    return Measures(
        sizes=[(paper[2] * _POINT, paper[3] * _POINT) for _, _, paper in boxes],
        bleeds={
            gap for trim, bleed, _ in set(boxes) if is_boxed for gap in _measure_gaps(trim, bleed)
        },
        least_margin=min(
            gap for _, bleed, paper in set(boxes) for gap in _measure_gaps(bleed, paper)
        ),
        least_clearance=min(
            _measure_clearance(runs, trim, bleed)
            for runs, (trim, bleed, _) in zip(texts, boxes, strict=True)
        ),
        contents=contents,
        has_embedded_fonts=_has_embedded_fonts(page["/Resources"] for page in pages),
        standard=str(claimed) if claimed and "/OutputIntents" in reader.root_object else None,
    )


def _has_embedded_fonts(resources: Iterable[Any]) -> bool:
    fonts = {
        id(f): f for each in resources for r in each["/Font"].values() if (f := r.get_object())
    }
    inner = [font.get("/DescendantFonts", [font])[0].get_object() for font in fonts.values()]
    return all(
        "/FontDescriptor" in font and any("FontFile" in key for key in font["/FontDescriptor"])
        for font in inner
    )


def _disable_forms_without_text(
    reader: "PdfReader", pdf: bytes, art: Mapping[int, Contents]
) -> bytes:
    """PDFium would parse each anew for every page that shows it."""
    starts = sorted(reader.xref[0][n] for n, each in art.items() if math.isinf(each.smallest_type))
    whole, parts, end = memoryview(pdf), list[bytes | memoryview](), 0
    for start in starts:
        if (at := pdf.find(b"/Subtype /Form", start, pdf.find(b">>\nstream", start))) >= 0:
            parts += [whole[end:at], b"/Subtype /None"]
            end = at + len(parts[-1])
    return b"".join([*parts, whole[end:]])


def _measure_clearance(runs: Iterable[Edges], trim: Edges, bleed: Edges) -> float:
    """Text that stands above the bleed is a mark's label."""
    if not (printed := [run for run in runs if run[1] < bleed[3]]):
        return math.inf
    left, bottom, right, top = zip(*printed, strict=True)
    return min(_measure_gaps((min(left), min(bottom), max(right), max(top)), trim))


def _measure_gaps(inner: Edges, outer: Edges) -> list[float]:
    """In millimetres, on each side."""
    return [
        float(inner[side] - outer[side]) * _POINT * (1 if side < 2 else -1) for side in range(4)
    ]


def _read_stream(
    stream: Any, resources: Any, reader: "PdfReader", seen: dict[int, Contents]
) -> Contents:
    """pypdf's own parser of operators takes 30 times as long, on text that no rule looks at."""
    found, scales, text_scale = Contents(), [1.0], 1.0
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


def _read_object(art: Any, reader: "PdfReader", seen: dict[int, Contents]) -> Contents:
    if art["/Subtype"] == "/Form":
        return _read_stream(art, art["/Resources"], reader, seen)
    space = _PICTURE_SPACES.get(str(art["/ColorSpace"]), "other")
    ink = _measure_picture_ink(art) if space == "CMYK" else 0
    return Contents({space}, ink, is_transparent="/SMask" in art)


def _measure_picture_ink(picture: Any) -> float:
    from PIL import Image

    from deckforge.render.cmyk import measure_ink

    samples = picture.get_data()
    if "/DCTDecode" in picture["/Filter"]:
        return measure_ink(Image.open(io.BytesIO(samples)))
    return measure_ink(Image.frombytes("CMYK", (picture["/Width"], picture["/Height"]), samples))
