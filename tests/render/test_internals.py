"""Each use of ReportLab's private side, read back from a file."""

import io

import pytest
from PIL import Image

import deckforge
from deckforge.layout.drawing import Box, Picture
from tests.decks import typing, write_workbook
from tests.render.pages import PRESS, page, pdf_of, read, seen


@pytest.mark.parametrize("profile", [None, "shop"])
def test_shaped_text_is_extractable_and_every_font_is_embedded(profile):
    question = "AVATAR: ať fiškus říká x<y?"
    workbook = write_workbook(edit=typing(C2=question))
    (path, *_) = deckforge.print_game(workbook, "out", only=["cards"], profile=profile)
    pages = read(path.read_bytes()).pages
    assert question in "".join(each.extract_text() for each in pages)
    assert b"Helvetica" not in path.read_bytes()
    for font in pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_a_press_file_has_the_standards_keys_beside_its_title():
    reader = read(pdf_of(page(), profile=PRESS))
    assert reader.metadata.title == "Žluťoučký kůň: test"
    assert reader.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
    assert reader.metadata.creation_date == reader.metadata.modification_date is not None
    assert reader.root_object["/OutputIntents"][0]["/S"] == "/GTS_PDFX"
    assert "/OutputIntents" not in read(pdf_of(page())).root_object


def test_a_press_file_masks_a_picture_without_transparency():
    image = Image.new("RGBA", (40, 40))
    image.paste("black", (0, 0, 20, 40))
    image.save(file := io.BytesIO(), "PNG")
    pdf = pdf_of(page(Picture(file.getvalue(), Box(0, 0, 40, 40))), profile=PRESS)
    assert b"/SMask" not in pdf
    assert max(seen(pdf).getpixel((10, 20))) < 60
    assert seen(pdf).getpixel((30, 20)) == (255, 255, 255)
