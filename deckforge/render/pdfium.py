"""A PDF as a viewer sees it: as pictures, and where its text is. Only this touches PDFium."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import pypdfium2
from PIL import Image
from pypdfium2 import raw

_PDFIUM = Lock()  # it is not thread-safe, not even across documents
_POINTS_PER_INCH = 72
_WHITE = (255, 255, 255, 255)
_COMPRESSION = 3  # encoding costs more than rendering, and higher levels save little
_ENCODERS = 4


def pages_as_png(pdf: bytes, dpi: float) -> Iterator[bytes]:
    """In RGB, with the dpi set. Each side has the nearest whole number of pixels."""

    def encoded(index: int) -> bytes:
        with _PDFIUM:
            image = _rendered(document, index, dpi)
        file = io.BytesIO()
        image.save(file, "PNG", dpi=(dpi, dpi), compress_level=_COMPRESSION)
        return file.getvalue()

    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    pool = ThreadPoolExecutor(_ENCODERS)
    try:
        yield from pool.map(encoded, range(count))
    finally:
        pool.shutdown(cancel_futures=True)
        with _PDFIUM:
            document.close()


def text_boxes(pdf: bytes) -> list[list[tuple[float, float, float, float]]]:
    """For each page, the left, bottom, right and top of each run's ink, in points."""
    pages = []
    with _PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            pages.append([text.get_rect(index) for index in range(text.count_rects())])
            page.close()
    return pages


def _rendered(document: pypdfium2.PdfDocument, index: int, dpi: float) -> Image.Image:
    """pypdfium2's own `render` rounds sizes up, which makes 826 pixels of a shop's 825."""
    page = document[index]
    width, height = (round(side * dpi / _POINTS_PER_INCH) for side in page.get_size())
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
    bitmap.fill_rect(_WHITE, 0, 0, width, height)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_PRINTING)
    image: Image.Image = bitmap.to_pil()
    # Closed here, under the lock, rather than by the collector in some other thread.
    bitmap.close()
    page.close()
    return image
