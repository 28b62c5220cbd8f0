"""Each rule of a profile, as a measurement of the file and a verdict."""

import io
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from PIL import Image
from pypdf import PdfReader

from deckforge.layout.drawing import POINT
from deckforge.model.profile import Profile
from deckforge.render.pdfium import text_boxes
from deckforge.render.preflight.contents import Contents, contents_of
from deckforge.render.press.pdfx import STANDARD

_SLACK = 0.02  # for numbers that the file rounds


class Verdict(NamedTuple):
    rule: str
    holds: bool
    measured: str


def preflight(pdf: bytes, pictures: Mapping[str, bytes], profile: Profile) -> list[Verdict]:
    """`pictures` are the PDF's pages, where the shop wants those."""
    reader = PdfReader(io.BytesIO(pdf))
    contents = contents_of(reader)
    verdicts = [_boxes(reader, profile)]
    if pictures:
        verdicts.append(_pixels(reader, pictures, profile))
    else:
        verdicts += [_fonts(reader), *_colors(reader, contents, profile)]
    if math.isfinite(size := contents.smallest_type):
        verdicts.append(Verdict("type", size >= profile.smallest_type - _SLACK, f"{size:.1f} pt"))
    if math.isfinite(clear := _least_clearance(reader, pdf)):
        verdicts.append(Verdict("safe zone", clear >= profile.safe - _SLACK, f"{clear:.1f} mm"))
    return verdicts


def _boxes(reader: PdfReader, profile: Profile) -> Verdict:
    if not all("/TrimBox" in page and "/BleedBox" in page for page in reader.pages):
        return Verdict("bleed", False, "no TrimBox or BleedBox")
    bleeds = [gap for page in reader.pages for gap in _gaps(page.trimbox, page.bleedbox)]
    on_paper = all(min(_gaps(page.bleedbox, page.mediabox)) > -_SLACK for page in reader.pages)
    holds = on_paper and all(abs(bleed - profile.bleed) < _SLACK for bleed in bleeds)
    return Verdict("bleed", holds, f"{min(bleeds):.1f} mm")


def _fonts(reader: PdfReader) -> Verdict:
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


def _colors(reader: PdfReader, contents: Contents, profile: Profile) -> Iterator[Verdict]:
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
        yield Verdict("PDF/X-1a", holds, "marked" if holds else "not kept")


def _pixels(reader: PdfReader, pictures: Mapping[str, bytes], profile: Profile) -> Verdict:
    images = [Image.open(io.BytesIO(content)) for content in pictures.values()]
    holds = all(
        image.mode == "RGB"
        and [round(dpi) for dpi in image.info.get("dpi", ())] == [profile.dpi] * 2
        and image.size == tuple(round(side * profile.dpi / 72) for side in page.mediabox[2:])
        for image, page in zip(images, reader.pages, strict=True)
    )
    return Verdict("RGB", holds, f"{images[0].width} × {images[0].height} px at {profile.dpi} dpi")


def _least_clearance(reader: PdfReader, pdf: bytes) -> float:
    """From the cut to the nearest text. What stands beyond the bleed is a mark's label."""
    return min(
        (
            min(_gaps(box, page.trimbox))
            for page, boxes in zip(reader.pages, text_boxes(pdf), strict=True)
            for box in boxes
            if box[1] < page.bleedbox.top
        ),
        default=math.inf,
    )


def _gaps(inner: Any, outer: Any) -> list[float]:
    """In millimetres, on each side."""
    return [float(inner[side] - outer[side]) * POINT * (1 if side < 2 else -1) for side in range(4)]
