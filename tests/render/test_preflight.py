"""Each rule of the check after writing, on a small file that breaks only that."""

import io

import pytest
from PIL import Image

from deckforge.layout.drawing import Box
from deckforge.model.profile import Profile
from deckforge.render.measuring import measure_pdf
from deckforge.render.pdfium import Rasteriser
from deckforge.render.preflight import preflight
from tests.render.pages import PRESS, page, pdf_of, word

SHOP = PRESS.model_copy(update={"bleed": 3, "safe": 4})


def faults(pdf, pictures=(), profile=SHOP):
    return [rule for rule, holds, _ in preflight(measure_pdf(pdf), pictures, profile) if not holds]


@pytest.mark.parametrize("place", [(5, 50), (89, 50), (50, 7), (50, 95)])
def test_text_near_any_side_of_any_page_is_out_of_the_safe_zone(place):
    good = page(word(50, 50))
    assert faults(pdf_of(good, good, profile=PRESS)) == []
    assert faults(pdf_of(good, page(word(*place)), good, profile=PRESS)) == ["safe zone"]


def test_one_page_with_another_bleed_fails():
    odd = page(word(50, 50))._replace(trim=Box(3, 3, 94, 95))
    assert faults(pdf_of(page(word(50, 50)), odd, profile=PRESS)) == ["bleed"]


@pytest.mark.parametrize(
    ("key", "spoilt", "rule"),
    [
        (b"/FontFile2", b"/FontGone2", "fonts"),
        (b"/OutputIntents", b"/OutputIgnored", "PDF/X-1a"),
        (b"/GTS_PDFXVersion", b"/GTS_PDFXVanishe", "PDF/X-1a"),
        (b"/TrimBox", b"/TrimNot", "bleed"),
    ],
)
def test_a_missing_key_fails_its_rule(key, spoilt, rule):
    assert faults(pdf_of(page(word(50, 50)), profile=PRESS).replace(key, spoilt)) == [rule]


def test_one_picture_of_the_wrong_size_fails():
    profile = Profile(name="Pictures", file_type="png", color_space="rgb", bleed=3, dpi=150)
    pdf = pdf_of(*[page(word(50, 50))] * 3)
    pictures = Rasteriser(pdf, 150)(0, 3)
    assert faults(pdf, pictures, profile) == []
    Image.new("RGB", (590, 591)).save(file := io.BytesIO(), "PNG", dpi=(150, 150))
    pictures[1] = file.getvalue()
    assert faults(pdf, pictures, profile) == ["RGB"]
