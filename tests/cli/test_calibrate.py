import os
import shutil
from pathlib import Path

import pdfplumber
import pytest

from tests.decks import FORMATS, write_workbook
from tests.printed import MM, faces_in, letters_on


def first_back(run, *options):
    result = run("print", write_workbook(), "--only", "cards", *options)
    assert result.exit_code == 0, result.output
    return faces_in("output/deck/cards.pdf")[1][0]


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_person_reads_off_the_flip_and_the_offset_that_cancels_the_printers_drift(run, flip):
    assert run("calibrate").exit_code == 0
    with pdfplumber.open("output/calibration.pdf") as pdf:
        front, back = pdf.pages
        arm = max(front.lines, key=lambda line: line["width"])
        x, y = (arm["x0"] + arm["x1"]) / 2 * MM, arm["top"] * MM
        letters = list(letters_on(back))
    x, y = (210 - x, y) if flip == "long" else (x, 297 - y)
    text = "".join(letter.text for letter in letters)
    assert letters[text.index(flip.upper())].y == pytest.approx(y, abs=4)

    # A back that prints 5 mm left of and below its place shows the cross 5 mm right and up.
    near = [each for each in letters if each.text == "5" and abs(each.y - y) < 30 > abs(each.x - x)]
    unsigned = [each for each in near if letters[letters.index(each) - 1].text != "−"]
    on_x_scale, on_y_scale = sorted(unsigned, key=lambda letter: letter.y)
    assert on_x_scale.x == pytest.approx(x + 5, abs=1)
    assert on_y_scale.y == pytest.approx(y - 5, abs=1)


def test_a_saved_printer_is_used_until_an_option_overrides_it(run):
    plain = first_back(run, "--flip", "short")
    run("calibrate", "--printer", "office", "--flip", "short", "--back-offset=1.5,-2")
    x, y = plain.anchor
    assert first_back(run).anchor == pytest.approx((x + 1.5, y + 2), abs=0.01)
    assert first_back(run, "--back-offset", "0,0") == plain


def test_each_printer_keeps_its_own_settings(run):
    plain = first_back(run)
    run("calibrate", "--printer", "home", "--flip", "long")
    run("calibrate", "--printer", "office", "--flip", "short")
    assert first_back(run, "--printer", "home") == plain != first_back(run)
    listing = run("calibrate", "--forget", "office").stdout
    assert "home" in listing
    assert "office" not in listing


def test_version_1_of_the_settings_opens(run):
    shutil.copy(FORMATS / "printers-v1.json", Path(os.environ["DECKFORGE_DATA"], "printers.json"))
    home, office = run("calibrate", "--list").stdout.splitlines()
    assert home == "home: letter, flip short, back offset -1,0.5, duplex manual, backs reversed"
    assert office.startswith("office: a4, flip long, back offset 1.5,-2  (used unless")


@pytest.mark.parametrize("content", ["{", "[]", '{"format": "deckforge-printers", "version": 2}'])
def test_damaged_or_later_settings_are_refused_and_left_alone(run, content):
    file = Path(os.environ["DECKFORGE_DATA"], "printers.json")
    file.write_text(content)
    result = run("calibrate", "--flip", "long")
    assert result.exit_code == 2
    assert "printers.json" in result.stderr
    assert file.read_text() == content
