import shutil
import subprocess
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader

import deckforge
from deckforge.jobs.steps.design import load_profile
from deckforge.render.measuring import measure_pdf
from deckforge.render.preflight import preflight
from tests.browser import skip_unless_required
from tests.decks import make_deck, typing, write_workbook

INKS = ("Cyan", "Magenta", "Yellow", "Black")


def darkest_colours(sheet):
    settings = sheet.parent.create_sheet("Settings")
    for row in (["Colour: History", "#000000"], ["Colour: Music", "#000080"]):
        settings.append(row)


def printed(profile, edit=None, **options):
    paths = deckforge.print_game(
        write_workbook(deck=make_deck(2), edit=edit), "out", profile=profile, **options
    )
    return {path.relative_to("out").as_posix(): path for path in paths}


def inches(box):
    return [round(float(side) / 72, 3) for side in (box.width, box.height)]


def plates(path):
    """Ghostscript's separations, as TIFF files by the ink's name."""
    if not shutil.which("gs"):
        skip_unless_required("Ghostscript is not installed")
    subprocess.run(
        ["gs", "-q", "-sDEVICE=tiffsep", "-r60", "-o", f"{path.stem}-%02d.tif", path], check=True
    )
    return sorted(Path().glob(f"{path.stem}-*.tif"))


def plate(page, ink):
    with Image.open(page.with_stem(f"{page.stem}({ink})")) as image:
        return image.copy()


def test_the_shop_profile_covers_the_game_and_says_that_it_holds(run):
    result = run("print", write_workbook(), "--profile", "shop", "--out", "out")
    assert (result.exit_code, result.stdout.count(" ok ")) == (0, 10)
    for path in Path("out").glob("*.pdf"):
        content, reader = path.read_bytes(), PdfReader(path)
        assert content.startswith(b"%PDF-1.4")
        assert not any(
            word in content for word in (b"/SMask", b"/DeviceRGB", b"/Encrypt", b"/ICCBased")
        )
        assert (reader.metadata["/GTS_PDFXVersion"], reader.metadata["/Trapped"]) == (
            "PDF/X-1a:2003",
            "/False",
        )
        (intent,) = reader.root_object["/OutputIntents"]
        assert intent["/OutputConditionIdentifier"] == "CGATS TR 001"  # SWOP, as the inks are
        for page in reader.pages:
            assert (page.trimbox.left - page.bleedbox.left) * 25.4 / 72 == pytest.approx(
                3, abs=0.01
            )


@pytest.mark.parametrize("profile", ["shop", "drivethru"])
def test_the_separations_keep_the_ink_limit_even_for_black_and_navy(profile):
    for path in printed(profile, darkest_colours).values():
        for page in (file for file in plates(path) if "(" not in file.name):
            inks = Image.merge("CMYK", [plate(page, ink) for ink in INKS])
            assert max(1020 - sum(white) for _, white in inks.getcolors(2**20)) / 2.55 <= 241, page


def test_the_cards_text_is_black_ink_alone():
    with pdfplumber.open(printed("shop", only=["cards"])["cards.pdf"]) as pdf:
        inks = {
            c["non_stroking_color"]
            for p in pdf.pages
            for c in p.chars
            if "Medium" not in c["fontname"]
        }
    assert inks == {(0, 0, 0, 1)}


def test_the_tokens_die_line_is_a_plate_of_its_own_that_overprints():
    path = printed("shop", only=["tokens"])["tokens.pdf"]
    assert Path("tokens-01(CutContour).tif") in plates(path)
    with Image.open("tokens-01(CutContour).tif") as cut:
        on_the_line = cut.point(lambda white: 255 * (white == 0))
    beneath = [plate(Path("tokens-01.tif"), ink).histogram(on_the_line) for ink in INKS]
    assert any(sum(counts[:200]) > sum(counts) / 4 for counts in beneath)


def test_the_board_is_one_page_with_wrap_and_marks():
    path = printed("shop", only=["board"])["board.pdf"]
    (page,) = PdfReader(path).pages
    assert float(page.trimbox.width) * 25.4 / 72 == pytest.approx(380 + 2 * 18, abs=0.01)
    assert all(word in page.extract_text() for word in ("wrap", "fold"))


def test_drivethru_gets_each_back_before_its_front():
    pages = PdfReader(printed("drivethru")["cards.pdf"]).pages
    assert [(inches(p.mediabox), inches(p.trimbox)) for p in pages] == [
        ([2.75, 3.75], [2.5, 3.5])
    ] * 4
    assert ["riddle" in page.extract_text() for page in pages] == [False, True] * 2
    assert "riddle 2" in pages[3].extract_text()


@pytest.mark.parametrize(
    ("profile", "pixels"), [("mpc", (816, 1110)), ("gamecrafter", (825, 1125))]
)
def test_pictures_have_exact_sizes_and_sort_in_order(profile, pixels):
    files = printed(profile)
    assert list(files)[:4] == [
        f"cards/{side}-00{n}.png" for side in ("front", "back") for n in (1, 2)
    ]
    for name, path in files.items():
        with Image.open(path) as picture:
            assert (picture.size, picture.mode) == (
                (5475, 5475) if name == "board.png" else pixels,
                "RGB",
            )
            assert [round(dpi) for dpi in picture.info["dpi"]] == [300, 300]


def test_pictures_of_cards_that_are_gone_are_not_left_to_be_uploaded(run):
    run("print", write_workbook(deck=make_deck(3)), "--profile", "mpc", "--out", "out")
    Path("out/cards/mine.png").touch()
    run("print", "deck.xlsx", "--profile", "mpc", "--out", "out", "--cards", "1")
    assert len(list(Path("out/cards").iterdir())) == 7
    printed("mpc")
    assert len(list(Path("out/cards").iterdir())) == 5


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"bleed": 5}, "bleed"),
        ({"safe": 8}, "safe zone"),
        ({"ink_limit": 200}, "ink"),
        ({"smallest_type": 9}, "type"),
        ({"color_space": "rgb"}, "colour"),
    ],
)
def test_the_preflight_notices_a_file_that_breaks_a_rule(change, rule):
    pdf = printed("shop", only=["cards"])["cards.pdf"].read_bytes()
    verdicts = preflight(measure_pdf(pdf), (), load_profile("shop").model_copy(update=change))
    assert [verdict.rule for verdict in verdicts if not verdict.holds] == [rule]


def test_validate_checks_the_fit_under_a_users_own_profile(run):
    Path("tight.toml").write_text('name = "Tight"\nsafe = 10\nsmallest_type = 8\n')
    path = write_workbook(edit=typing(C2="A fairly long question. " * 20))
    assert run("validate", path).exit_code == 0
    assert "text-overflow" in run("validate", path, "--profile", "tight.toml").stdout


@pytest.mark.parametrize("condition", ["", 'output_condition = "FOGRA39"'])
def test_the_check_says_when_a_profile_names_another_press_than_its_inks_are_for(run, condition):
    Path("mine.toml").write_text(f'name = "Mine"\ncolor_space = "cmyk"\n{condition}')
    result = run("print", write_workbook(), "--profile", "mine.toml")
    assert result.exit_code == 0
    assert ("for FOGRA39 but in inks chosen for SWOP" in result.stdout) == bool(condition)


@pytest.mark.parametrize("profile", [None, "shop"])
def test_a_files_id_follows_its_content(profile):
    def identity(edit=None):
        first, second = PdfReader(printed(profile, edit, only=["cards"])["cards.pdf"]).trailer[
            "/ID"
        ]
        assert first == second
        return first

    assert identity() == identity() != identity(typing(C2="Another question?"))
