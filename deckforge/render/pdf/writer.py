"""A Document as the bytes of a PDF."""

from collections.abc import Callable

from deckforge.layout.document import Document
from deckforge.layout.drawing import POINT, Box, Drawing
from deckforge.model.deck import Setup
from deckforge.render.pdf.objects import PdfFile, text
from deckforge.render.pdf.painter import Painter

_DUPLEX = {None: "/Simplex", "long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


def document_as_pdf(
    document: Document, setup: Setup, on_page: Callable[[], None] = lambda: None
) -> bytes:
    file = PdfFile()
    add_pages(file, Painter(file), document, on_page)
    preferences = {"PrintScaling": "/None", "Duplex": _DUPLEX[document.flip]}
    return file.finish(
        catalog={"Lang": text(setup.language), "ViewerPreferences": preferences},
        info=file_info(document, setup),
    )


def file_info(document: Document, setup: Setup) -> dict[str, object]:
    return {"Title": text(f"{setup.title}: {document.name}"), "Creator": text("deckforge")}


def add_pages(
    file: PdfFile, painter: Painter, document: Document, on_page: Callable[[], None]
) -> None:
    for number in range(document.page_count):
        _add_page(file, painter, document.page(number))
        on_page()
    painter.finish()


def _add_page(file: PdfFile, painter: Painter, page: Drawing) -> None:
    height = page.size.height

    def in_points(box: Box) -> list[float]:
        return [
            round(n / POINT, 3) for n in (box.x, height - box.bottom, box.right, height - box.y)
        ]

    millimetres = f"{1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {height / POINT:.3f} cm\n"
    content = millimetres + painter.page(page.items)
    whole = in_points(Box(0, 0, *page.size))
    entries = {
        "MediaBox": whole,
        "Resources": painter.resources,
        "Contents": file.add_stream(content.encode("ascii")),
    }
    if page.trim:
        bleed = in_points(page.bleed) if page.bleed else whole
        entries |= {"TrimBox": in_points(page.trim), "BleedBox": bleed}
    file.add_page(entries)
