import io
from dataclasses import replace

import pdfplumber
import pypdfium2

from deckforge.layout.drawing import Symbol, Text
from deckforge.typeset.fonts import Weight, load_font, locate_bundled_family, locate_packaged_fonts
from deckforge.typeset.lines import Line
from deckforge.typeset.shaping import shape
from deckforge.typeset.typesetter import Typesetter, Word
from tests.render.pages import page, pdf_of, read, seen


def line_of(run, y=50):
    return Text(10, y, Line([Word("", None, (run,), run.width, None, run.width)]), 40, "#000000")


def run_of(text):
    return shape(text, load_font(locate_bundled_family()[Weight.REGULAR]), "en")


def test_every_character_of_a_code_is_safe_on_a_page_and_in_a_form():
    letters = "".join(map(chr, [*range(33, 127), *range(0xC0, 0x100)]))
    text = line_of(run_of(letters))._replace(size=1)
    for item in (text, Symbol([text])):
        pdf = pdf_of(page(item))
        with pdfplumber.open(io.BytesIO(pdf)) as opened:
            assert "".join(each["text"] for each in opened.pages[0].chars) == letters
        with pypdfium2.PdfDocument(pdf) as opened:
            assert opened[0].get_textpage().get_text_range() == letters


def test_lines_that_follow_one_another_keep_their_own_colours_sizes_and_fonts():
    # The main font has no Greek, so one word of the last line is in another.
    title_font = next(locate_packaged_fonts("fontpkg_baloo_2").glob("*.ttf"))
    typesetter = Typesetter({**locate_bundled_family(), Weight.REGULAR: title_font}, "en")
    settings = [
        ("One line", Weight.REGULAR, 20, "#000000"),
        ("Its colour", Weight.REGULAR, 20, "#ff0000"),
        ("Its size", Weight.REGULAR, 30, "#ff0000"),
        ("Its weight", Weight.BOLD, 30, "#ff0000"),
        ("Its λόγος too", Weight.REGULAR, 30, "#ff0000"),
        ("And back", Weight.REGULAR, 30, "#ff0000"),
    ]
    texts = [
        Text(5, 15 * number, Line(typesetter.words(text, weight)), size, color)
        for number, (text, weight, size, color) in enumerate(settings, 1)
    ]
    together = pdf_of(page(*texts))
    apart = pdf_of(page(*(Symbol([text]) for text in texts)))
    assert seen(together).tobytes() == seen(apart).tobytes()
    with pdfplumber.open(io.BytesIO(together)) as opened:
        chars = opened.pages[0].chars
    assert {"Fira" in each["fontname"] for each in chars if each["text"] in "λόγος"} == {True}


def test_a_font_with_more_glyphs_than_plain_codes_looks_and_reads_the_same():
    one, word = run_of("a"), line_of(run_of("Wave"))
    ((glyph, _, step),) = one.placed
    many = [
        line_of(replace(one, placed=[(glyph, chr(0x4E00 + n), step)]), y=200) for n in range(7000)
    ]
    pdf = pdf_of(page(Symbol(many), word), page(word))
    assert seen(pdf).tobytes() == seen(pdf_of(page(word))).tobytes()
    assert read(pdf).pages[1].extract_text().strip() == "Wave"


def test_plain_words_of_two_weights_on_one_line_keep_their_fonts():
    typesetter = Typesetter(locate_bundled_family(), "en")
    line = Line([*typesetter.words("x", Weight.BOLD), *typesetter.words("y")])
    texts = [Text(5, y, line, 20, "#000000") for y in (20, 40)]
    with pdfplumber.open(io.BytesIO(pdf_of(page(*texts)))) as opened:
        bold = [each["text"] for each in opened.pages[0].chars if "Bold" in each["fontname"]]
    assert "".join(bold) == "x x "
