"""Small drawings as PDF files, and those files as a viewer shows them."""

import io
from types import SimpleNamespace

from PIL import Image
from pypdf import PdfReader

from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Drawing, Size
from deckforge.layout.lettering import Lettering, Type
from deckforge.model.profile import Profile
from deckforge.render.inks import Separation
from deckforge.render.pdf import render_pdf
from deckforge.render.pdfium import rasterise_page
from deckforge.render.pdfx import render_pdfx
from deckforge.typeset.fonts import locate_bundled_family
from deckforge.typeset.typesetter import Typesetter

SETUP = SimpleNamespace(title="Žluťoučký kůň", language="cs")
PRESS = Profile(name="Press", color_space="cmyk")


def page(*items):
    return Drawing(Size(100, 100), items, trim=Box(3, 3, 94, 94))


def word(x, y, color="#000000"):
    """About 7 mm wide and 2 mm tall."""
    return Lettering(Typesetter(locate_bundled_family(), "en")).label("Word", x, y, Type(9, color))


def pdf_of(*pages, profile=None):
    document = Document("test", len(pages), pages.__getitem__, "")
    if profile:
        return render_pdfx(document, SETUP, Separation(profile))
    return render_pdf(document, SETUP)


def read(pdf):
    return PdfReader(io.BytesIO(pdf), strict=True)


def seen(pdf):
    """The first page, at a pixel a millimetre."""
    return Image.open(io.BytesIO(rasterise_page(pdf, 25.4)))
