from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.decks import make_deck, write_workbook


@pytest.fixture
def print_cards(run):
    deck = write_workbook(deck=make_deck(2))
    return lambda *options: run("print", deck, "--out", "out", "--only", "cards", *options)


@pytest.mark.parametrize(
    ("options", "label"), [(("--cards", "2"), "reprint"), (("--draft",), "draft")]
)
def test_the_whole_decks_file_is_kept(print_cards, options, label):
    print_cards()
    whole = Path("out/cards.pdf").read_bytes()
    assert "kept as cards-all.pdf" in print_cards(*options).stderr
    assert PdfReader("out/cards.pdf").metadata.title == f"Deck: cards ({label})"
    assert "cards-all" not in print_cards("--cards", "1").stderr
    assert Path("out/cards-all.pdf").read_bytes() == whole
    assert "cards-all.pdf is from an earlier print" in print_cards().stderr


def test_fronts_and_backs_are_both_kept(print_cards):
    print_cards("--duplex", "manual")
    print_cards("--duplex", "manual", "--cards", "1")
    kept = sorted(path.name for path in Path("out").glob("*-all.pdf"))
    assert kept == ["cards-backs-all.pdf", "cards-fronts-all.pdf"]


def test_a_shops_pictures_are_kept_from_a_draft(print_cards):
    print_cards("--profile", "mpc")
    whole = {path.name: path.read_bytes() for path in Path("out/cards").iterdir()}
    for _ in range(2):
        assert print_cards("--profile", "mpc", "--draft").exit_code == 0
    assert {path.name: path.read_bytes() for path in Path("out/cards-all").iterdir()} == whole
    with Image.open(Path("out/cards", min(whole))) as picture:
        assert picture.text == {"Title": "draft"}


def test_a_draft_for_a_shop_is_not_pdfx(print_cards):
    assert print_cards("--profile", "shop", "--draft").exit_code == 0
    pdfs = list(Path("out").glob("*.pdf"))
    assert pdfs
    assert not any(b"GTS_PDFX" in pdf.read_bytes() for pdf in pdfs)


def test_one_file_that_cannot_be_written_leaves_the_others_as_they_were(print_cards):
    Path("out/die.pdf").mkdir(parents=True)
    Path("out/cards.pdf").write_bytes(b"old")
    assert print_cards("--only", "die").exit_code == 2
    assert Path("out/cards.pdf").read_bytes() == b"old"
