"""What ReportLab's public canvas cannot do. No other module touches its private side.

- Shaped text. The canvas cannot show glyphs by number, which kerned and joined text needs, and it
  names Helvetica without embedding it.
- PDF/X. The canvas drops an output intent and the standard's keys, and masks a picture only by
  transparency, which PDF/X-1a forbids.
- Overprint as one graphics state. The canvas writes three on every page, to be read back there.
- JPEGs without decoding them. See JpegSource.
- Letting go of each picture once it is written. The canvas would hold them all three times over.
- Quick lists of the forms that a page uses. See _FormNames.
- Quick compression. The canvas has one level, which takes 4% more of a print's time.
"""

import io
import zlib
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

# A value is a number, a dict, a list, a Reference, `string(…)`, or a str of PDF syntax: "/Name".
Entries = Mapping[str, Any]
Reference = Any

# A canvas that starts in this font names none on its pages: it takes it for one not yet used.
NO_FONT = "deckforge-no-font"
pdfmetrics.registerFont(
    SimpleNamespace(
        fontName=NO_FONT, face=SimpleNamespace(name=NO_FONT), _dynamicFont=True, _multiByte=True
    )
)


class JpegSource:
    """A JPEG for `canvas.drawImage`, in place of an ImageReader.

    The canvas decodes a reader's JPEG just to name it, and a cycle keeps those pixels until the
    collector runs: 40 photos of 60 × 45 mm take 177 MB that way, and 81 MB this way.
    """

    def __init__(self, name: str, content: bytes) -> None:
        self._name, self._content = name, content

    def __str__(self) -> str:
        return self._name

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self._content)


class _QuickDeflate:
    """A stream filter. 400 cards take 22 ms and 484 KB at level 3, or 52 ms and 405 KB at 6."""

    pdfname = "FlateDecode"

    def encode(self, content: str | bytes) -> bytes:
        return zlib.compress(content.encode() if isinstance(content, str) else content, 3)


class _FormNames(pdfdoc.PDFObject):  # type: ignore[misc]
    """Painting is a third of a print, and ReportLab's own list is an eighth of that."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = [pdfdoc.xObjectName(name) for name in dict.fromkeys(names)]

    def format(self, document: Any) -> bytes:
        numbers = document.idToObjectNumberAndVersion
        listed = "".join([f"/{name} {numbers[name][0]} 0 R\n" for name in self._names])
        return f"<<\n{listed}>>".encode()


def write_quickly(canvas: Canvas) -> None:
    """For a canvas that was made without `pageCompression`."""
    canvas._doc.defaultStreamFilters = [_QuickDeflate()]
    canvas._doc.xobjDict = _FormNames


class _ImageWrittenOnce(pdfdoc.PDFImageXObject):  # type: ignore[misc]
    def format(self, document: Any) -> bytes:
        written: bytes = super().format(document)
        self.streamContent = b""
        return written


def finish_file(canvas: Canvas) -> bytes:
    """As `canvas.getpdfdata`."""
    for each in canvas._doc.idToObject.values():
        if type(each) is pdfdoc.PDFImageXObject:
            each.__class__ = _ImageWrittenOnce
        elif type(each) is pdfdoc.PDFPage:
            each.Rotate = each.Trans = None  # defaults, to write and to parse on every page
    content: bytes = canvas.getpdfdata()
    return content


def make_string(value: str) -> Any:
    """A text value. A plain str is taken for PDF syntax."""
    return pdfdoc.PDFString(value)


def add_object(canvas: Canvas, entries: Entries) -> Reference:
    return canvas._doc.Reference(_convert(entries))


def add_stream(canvas: Canvas, content: bytes, entries: Entries | None = None) -> Reference:
    return canvas._doc.Reference(_compress(content, entries or {}))


def add_font(canvas: Canvas, name: str, entries: Entries) -> None:
    """Make a font known to every page and form by this name."""
    canvas._doc.idToObject[pdfdoc.BasicFonts][name] = add_object(canvas, entries)


def add_graphics_state(canvas: Canvas, name: str, entries: Entries) -> None:
    """Make it known to every page, in place of the canvas's own states: `/name gs` sets it."""
    states = add_object(canvas, {name: entries})
    canvas._setExtGState = lambda page: setattr(page, "ExtGState", states)


def add_image(canvas: Canvas, name: str, samples: bytes, entries: Entries) -> None:
    """Store an image that `canvas.doForm(name)` paints over the unit square."""
    canvas._doc.addForm(name, _compress(samples, entries))


def extend_catalog(canvas: Canvas, key: str, value: Any) -> None:
    """As `canvas.setCatalogEntry`, for a key that ReportLab does not know."""
    catalog = canvas._doc.Catalog
    catalog.__NoDefault__ = [*catalog.__NoDefault__, key]
    canvas.setCatalogEntry(key, _convert(value))


def extend_info(canvas: Canvas, entries: Entries) -> None:
    """Add to the file's title, creator and dates. Set those first."""
    info = _Info(entries)
    info.__dict__ = vars(canvas._doc.info) | vars(info)
    canvas._doc.info = info


class _Info(pdfdoc.PDFInfo):  # type: ignore[misc]
    def __init__(self, entries: Entries) -> None:
        self._entries = _convert(entries)

    def format(self, document: Any) -> bytes:
        own: bytes = super().format(document).rstrip().removesuffix(b">>")
        added: bytes = self._entries.format(document).removeprefix(b"<<")
        return own + added


def _compress(content: bytes, entries: Entries) -> Any:
    return pdfdoc.PDFStream(_convert({"Filter": "/FlateDecode", **entries}), zlib.compress(content))


def _convert(value: Any) -> Any:
    if isinstance(value, Mapping):
        return pdfdoc.PDFDictionary({key: _convert(entry) for key, entry in value.items()})
    if isinstance(value, list):
        return pdfdoc.PDFArray([_convert(entry) for entry in value])
    return value
