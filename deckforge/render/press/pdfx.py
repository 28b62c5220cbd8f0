"""A Document as PDF/X-1a:2003. Every page of it must have a trim."""

from collections.abc import Callable

from deckforge.layout.document import Document
from deckforge.model.deck import Setup
from deckforge.model.profile import Profile
from deckforge.render.pdf.objects import PdfFile, text
from deckforge.render.pdf.writer import add_pages, file_info
from deckforge.render.press.painter import PressPainter
from deckforge.render.press.separation import Separation

STANDARD = "PDF/X-1a:2003"
_DATE = "D:20000101000000+00'00'"  # the standard wants one; today's would change the bytes


def document_as_pdfx(
    document: Document, setup: Setup, profile: Profile, on_page: Callable[[], None] = lambda: None
) -> bytes:
    file = PdfFile()
    add_pages(file, PressPainter(file, Separation(profile)), document, on_page)
    # A registered condition may be named in place of an embedded ICC profile.
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": text(profile.output_condition),
        "Info": text(profile.output_condition),
        "RegistryName": text("http://www.color.org"),
    }
    info = {
        "GTS_PDFXVersion": text(STANDARD),
        "GTS_PDFXConformance": text(STANDARD),
        "Trapped": "/False",
        "CreationDate": text(_DATE),
        "ModDate": text(_DATE),
    }
    return file.finish({"OutputIntents": [intent]}, file_info(document, setup) | info)
