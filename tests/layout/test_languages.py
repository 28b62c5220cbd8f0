import re
from ctypes import create_string_buffer
from itertools import groupby
from pathlib import Path

import pypdfium2
from openpyxl import load_workbook
from pypdfium2.raw import FPDFText_GetFontInfo, FPDFText_GetUnicode

from deckforge.catalog.templates import list_sample_decks
from tests.browser import skip_unless_required
from tests.decks import typing, write_workbook

LANGUAGES = ["en", "pt", "lv", "lt", "ro", "tr"]


def squeezed(text):
    """Without what a line break adds or takes."""
    return re.sub(r"[\s\-‐\x02]", "", text)


def read_faces(path):
    """Each side's faces by number, as their text and its bold. `faces_in` is too slow for 576."""
    sides, name = ({}, {}), create_string_buffer(100)
    pdf = pypdfium2.PdfDocument(path)
    for index, page in enumerate(pdf):
        text, letters, body = page.get_textpage(), [], []
        for at in range(text.count_chars()):
            if letter := squeezed(chr(FPDFText_GetUnicode(text.raw, at))):
                FPDFText_GetFontInfo(text.raw, at, name, len(name), None)
                letters.append((letter, name.value))
        for is_spine, run in groupby(letters, lambda letter: b"Medium" in letter[1]):
            if not is_spine:
                body = list(run)
            elif number := re.match(r"\d{3}", "".join(letter for letter, _font in run)):
                bold = "".join(letter for letter, font in body if b"Bold" in font)
                sides[index % 2][int(number[0])] = "".join(letter for letter, _font in body), bold
    pdf.close()
    return sides


def test_the_samples_six_games_agree_card_for_card_and_letter_for_letter(run):
    result = run("print", "ambassadors", "--language", "all", "--only", "cards", "--out", "out")
    assert result.exit_code == 0, result.output
    rows = list(load_workbook(list_sample_decks()["ambassadors"])["Questions"].iter_rows(min_row=2))
    keys = [[cell.font.b for cell in row[3:6]].index(True) for row in rows]
    for index, language in enumerate(LANGUAGES):
        fronts, backs = read_faces(f"out/{language}/cards.pdf")
        assert sorted(fronts) == sorted(backs) == list(range(1, 49))
        texts = [[cell.value for cell in row[2 + 5 * index :][:4]] for row in rows]
        for number in fronts:
            card = list(zip(texts, keys, strict=True))[6 * number - 6 : 6 * number]
            questions = "".join(own[0] for own, _key in card)
            variants = "".join(f"a){a}b){b}c){c}" for (_question, a, b, c), _key in card)
            answers = "".join(f"{'abc'[key]}){own[1 + key]}" for own, key in card)
            assert fronts[number][0] == squeezed(questions), language
            assert backs[number] == (squeezed(variants), squeezed(answers)), language


def share_across(name, text):
    """Where a word stands on the piece's first page, from 0 at the left to 1 at the right."""
    page = pypdfium2.PdfDocument(Path(f"out/{name}.pdf").read_bytes())[0]
    letters = page.get_textpage()
    start, _length = letters.search(text, match_case=True).get_next()
    return letters.get_charbox(start)[0] / page.get_width()


def test_a_right_to_left_decks_pieces_start_at_the_right(run):
    write_workbook(edit=typing(C2="ما هو أطول نهر؟"))
    run("template", "ring", "--out", "game.toml")
    printing = ("print", "deck.xlsx", "--language", "ar", "--game", "game.toml", "--out", "out")
    result = run(*printing, "--only", "answers,rules,die")
    if "missing-glyph" in result.output:
        skip_unless_required("No Arabic font is installed.")
    assert share_across("answers", "001") > 0.9
    assert share_across("rules", "token") < 0.5  # still English, so not mirrored
    assert share_across("die", "Score") < 0.2

    words = '"rules.ring_subtitle" = "قواعد"\n"pieces.score" = "اطو Score"\n'
    game = Path("game.toml")
    game.write_text(game.read_text("utf-8").replace("[words]\n", f"[words]\n{words}"), "utf-8")
    assert run(*printing, "--only", "rules,die").exit_code == 0
    assert share_across("rules", "token") > 0.5
    assert share_across("die", "Score") > 0.8
