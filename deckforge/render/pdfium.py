"""A PDF as a viewer sees it: as pictures, and where its text is. Only this touches PDFium."""

import io
import struct
import zlib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ctypes import c_ubyte
from threading import Lock

import pypdfium2
from pypdfium2 import raw

_PDFIUM = Lock()  # it is not thread-safe, not even across documents
_POINTS_PER_INCH = 72
_WHITE = 0xFFFFFFFF
_COMPRESSION = 3  # encoding costs more than rendering, and higher levels save little
_PHOTO = 0.2  # of its size: a picture that shrinks less is worth Pillow's filters
_THREADS = 3  # one renders while two encode; each holds one picture


class _Pages:
    """A file's pages. The last two stay open, or PDFium would load their fonts again for each."""

    def __init__(self, pdf: bytes) -> None:
        with _PDFIUM:
            self._document = pypdfium2.PdfDocument(pdf)
            self.count = len(self._document)
        self._open: deque[pypdfium2.PdfPage] = deque()

    def open(self, index: int) -> pypdfium2.PdfPage:
        """Call it, and use the page, under the lock."""
        self._open.append(self._document[index])
        if len(self._open) > 2:
            self._open.popleft().close()
        return self._open[-1]

    def close(self) -> None:
        with _PDFIUM:
            self._document.close()


def pages_as_png(pdf: bytes, dpi: float) -> Iterator[bytes]:
    """In RGB, with the dpi set. Each side has the nearest whole number of pixels."""

    def convert(index: int) -> bytes:
        with _PDFIUM:
            rows, width, height = _render(pages.open(index), dpi)
        return _encode_png(rows, width, height, dpi)

    with closing(_Pages(pdf)) as pages:
        if pages.count == 1:
            yield convert(0)
            return
        pool = ThreadPoolExecutor(_THREADS)
        try:
            yield from pool.map(convert, range(pages.count))
        finally:
            pool.shutdown(cancel_futures=True)


def text_boxes(pdf: bytes) -> Iterator[list[tuple[float, float, float, float]]]:
    """For each page, the left, bottom, right and top of each run's ink, in points."""
    with closing(_Pages(pdf)) as pages:
        for number in range(pages.count):
            with _PDFIUM, closing(pages.open(number).get_textpage()) as text:
                boxes = [text.get_rect(index) for index in range(text.count_rects())]
            yield boxes


def _render(page: pypdfium2.PdfPage, dpi: float) -> tuple[bytearray, int, int]:
    """The rows as a PNG has them: a zero, and then the pixels. Also the width and the height.

    pypdfium2's own `render` rounds sizes up, which makes 826 pixels of a shop's 825.
    """
    width, height = (round(side * dpi / _POINTS_PER_INCH) for side in page.get_size())
    stride = 1 + 3 * width
    rows = bytearray(stride * height + 1)  # PDFium's rows start and end one byte later
    pixels = (c_ubyte * (stride * height)).from_buffer(rows, 1)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels, stride)
    if not bitmap:
        raise MemoryError
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, _WHITE)
    flags = raw.FPDF_PRINTING | raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    rows[::stride] = bytes(height + 1)
    return rows, width, height


def _encode_png(rows: bytearray, width: int, height: int, dpi: float) -> bytes:
    """Unfiltered: a card takes 7 ms and 139 KB, where Pillow's filters take 18 ms and 159 KB."""
    packed = zlib.compress(memoryview(rows)[:-1], _COMPRESSION)
    if len(packed) > _PHOTO * len(rows):
        from PIL import Image

        image = Image.frombytes("RGB", (width, height), rows[1:], "raw", "RGB", 1 + 3 * width)
        image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=_COMPRESSION)
        return file.getvalue()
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
