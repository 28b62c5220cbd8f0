"""Small drawings as PDF files, and those files as a viewer shows them."""

import io
from types import SimpleNamespace

from PIL import Image
from pypdf import PdfReader

from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Drawing, Size
from deckforge.model.profile import Profile
from deckforge.render.inks import Separation
from deckforge.render.pdf import document_as_pdf
from deckforge.render.pdfium import rasterise_page
from deckforge.render.pdfx import document_as_pdfx

SETUP = SimpleNamespace(title="Žluťoučký kůň", language="cs")
PRESS = Profile(name="Press", color_space="cmyk")


def page(*items):
    return Drawing(Size(100, 100), items, trim=Box(3, 3, 94, 94))


def pdf_of(*pages, profile=None):
    document = Document("test", len(pages), pages.__getitem__, "")
    if profile:
        return document_as_pdfx(document, SETUP, Separation(profile))
    return document_as_pdf(document, SETUP)


def read(pdf):
    return PdfReader(io.BytesIO(pdf), strict=True)


def seen(pdf):
    """The first page, at a pixel a millimetre."""
    return Image.open(io.BytesIO(rasterise_page(pdf, 25.4)))
