"""A PDF as a viewer sees it: as pictures, and where its text is. Only this touches PDFium."""

import io
import struct
from collections import deque
from collections.abc import Iterator
from ctypes import c_ubyte
from threading import RLock
from typing import Any
from weakref import finalize

import pypdfium2
from pypdfium2 import raw

try:  # a card takes 1.1 ms and 205 KB, where zlib takes 6 ms and 165 KB
    from isal import isal_zlib as zlib

    _COMPRESSION = 0  # it still compresses; at 1 and 2, the bytes can differ from run to run
except ImportError:  # it has no wheel for some systems
    import zlib  # type: ignore[no-redef]

    _COMPRESSION = 2

_PDFIUM = RLock()  # it is not thread-safe, not even across documents
_POINTS_PER_INCH = 72
_PHOTO = 0.2  # of its size: a picture that shrinks less is worth Pillow's filters
_STRIP = 8_000_000  # bytes of a picture that are rendered at a time


class _Pages:
    """A file's pages. The last two stay open, or PDFium would load their fonts again for each.

    Make it, and use it and its pages, under the lock.
    """

    def __init__(self, pdf: bytes) -> None:
        self._document = pypdfium2.PdfDocument(pdf)
        self._open: deque[pypdfium2.PdfPage] = deque()
        self.count = len(self._document)
        finalize(self, _close_document, self._document)

    def open(self, index: int) -> pypdfium2.PdfPage:
        self._open.append(self._document[index])
        if len(self._open) > 2:
            self._open.popleft().close()
        return self._open[-1]


def _close_document(document: pypdfium2.PdfDocument) -> None:
    with _PDFIUM:
        document.close()


def find_text_boxes(pdf: bytes) -> Iterator[list[tuple[float, float, float, float]]]:
    """For each page, the left, bottom, right and top of each run's ink, in points."""
    with _PDFIUM:
        pages = _Pages(pdf)
    for number in range(pages.count):
        with _PDFIUM:
            text = pages.open(number).get_textpage()
            boxes = [text.get_rect(index) for index in range(text.count_rects())]
            text.close()
        yield boxes


class Rasteriser:
    """Makes RGB PNGs of a file's pages. It can be sent to a worker, and opens the file there."""

    def __init__(self, pdf: bytes, dpi: float) -> None:
        self._pdf, self._dpi = pdf, dpi
        self._pages: _Pages | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Rasteriser, (self._pdf, self._dpi)

    def __call__(self, start: int, stop: int) -> list[bytes]:
        return [_encode_png(*self._pack(index), self._dpi) for index in range(start, stop)]

    def _pack(self, index: int) -> tuple[bytes, int, int]:
        """The page's compressed rows, its width and its height."""
        with _PDFIUM:
            self._pages = self._pages or _Pages(self._pdf)
            page, packer = self._pages.open(index), zlib.compressobj(_COMPRESSION)
            # pypdfium2's own `render` rounds sizes up, which makes 826 pixels of a shop's 825.
            width, height = (round(side * self._dpi / _POINTS_PER_INCH) for side in page.get_size())
            parts = [packer.compress(strip) for strip in _render_strips(page, width, height)]
        return b"".join([*parts, packer.flush()]), width, height


def rasterise_page(pdf: bytes, dpi: float) -> bytes:
    """A PNG of the file's first page."""
    return Rasteriser(pdf, dpi)(0, 1)[0]


def _render_strips(page: pypdfium2.PdfPage, width: int, height: int) -> Iterator[memoryview]:
    """From the top, some rows as a PNG has them: a zero, and then the pixels."""
    white = bytearray(b"\0" + b"\xff" * 3 * width)
    stride = len(white)
    step = max(1, _STRIP // stride)
    for top in range(0, height, step):
        count = min(step, height - top)
        rows = white * (count + 1)  # PDFium's rows start and end one byte later
        pixels = (c_ubyte * (stride * count)).from_buffer(rows, 1)
        bitmap = raw.FPDFBitmap_CreateEx(width, count, raw.FPDFBitmap_BGR, pixels, stride)
        if not bitmap:
            raise MemoryError
        flags = raw.FPDF_PRINTING | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, -top, width, height, 0, flags)
        raw.FPDFBitmap_Destroy(bitmap)
        yield memoryview(rows)[: stride * count]


def _encode_png(packed: bytes, width: int, height: int, dpi: float) -> bytes:
    """Unfiltered: Pillow takes 17 ms for a card, and its filters save nothing on text."""
    if len(packed) > _PHOTO * 3 * width * height:
        return _encode_photo(zlib.decompress(packed), width, height, dpi)
    per_metre = round(dpi / 0.0254)
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"pHYs" + struct.pack(">2IB", per_metre, per_metre, 1),
        b"IDAT" + packed,
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _encode_photo(rows: bytes, width: int, height: int, dpi: float) -> bytes:
    from PIL import Image

    image = Image.frombytes("RGB", (width, height), rows[1:], "raw", "RGB", 1 + 3 * width)
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
