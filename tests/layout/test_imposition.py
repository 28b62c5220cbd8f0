"""Cards on paper, checked by reading the PDF back."""

import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.decks import make_deck, write_workbook
from tests.printed import faces_in, least_margin, pictures_of

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420)}
CARDS = Path("output/deck/cards.pdf")


@pytest.fixture
def printed(run):
    def printed(*options, cards=3):
        deck = make_deck(cards)
        result = run("print", write_workbook(deck=deck), "--only", "cards", *options)
        assert result.exit_code == 0, result.output
        return deck

    return printed


def centre_of(face, size):
    """From the card's number, which starts a fixed way in from the spine's foot."""
    (x, y), (dx, dy), (width, height) = face.anchor, face.heading, size
    along, down = width / 2 - 6.08, 3.8 - height / 2
    return x + along * dx - down * dy, y + along * dy + down * dx


def seen_through(point, paper, flip):
    (x, y), (width, height) = point, paper
    return (width - x, y) if flip == "long" else (x, height - y)


def assert_backs_match(fronts, backs, deck, paper, flip, size=(88, 63), offset=(0, 0)):
    assert [face.number for face in fronts] == [face.number for face in backs]
    for front, back in zip(fronts, backs, strict=True):
        x, y = seen_through(centre_of(front, size), paper, flip)
        assert centre_of(back, size) == pytest.approx((x + offset[0], y - offset[1]), abs=0.05)
        # Turned like a page, the back's text runs against the front's when seen through the sheet.
        dx, dy = front.heading
        assert back.heading == ((dx, -dy) if flip == "long" else (-dx, dy))
        questions = deck.cards[front.number - 1].questions
        assert front.text == "".join(question.text for question in questions)
        assert front.bold == []
        assert "".join(back.bold) == "".join(
            f"{each.correct}) {each.variants[each.correct_index]}" for each in questions
        )
        assert all(variant in back.text for each in questions for variant in each.variants)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("card_size", "size"), [("poker", (88, 63)), ("63x88", (63, 88))])
def test_each_back_lies_behind_its_front(printed, paper, flip, card_size, size):
    count = 19 if paper == "a3" else 11
    deck = printed("--paper", paper, "--flip", flip, "--card-size", card_size, cards=count)
    pages = faces_in(CARDS)
    assert len(pages[-1]) < len(pages[0]), "the last sheet is part-filled"
    assert [face.number for page in pages[::2] for face in page] == list(range(1, count + 1))
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        assert_backs_match(fronts, backs, deck, PAPERS[paper], flip, size)


def test_the_offset_moves_only_the_backs_right_and_up(printed):
    deck = printed("--back-offset", "1.5,-2", "--flip", "short")
    assert_backs_match(*faces_in(CARDS), deck, PAPERS["a4"], "short", offset=(1.5, -2))


@pytest.mark.parametrize("reverse", [False, True])
def test_fronts_and_backs_come_as_two_files_for_turning_by_hand(printed, reverse):
    deck = printed("--duplex", "manual", *["--reverse-backs"] * reverse, cards=9)
    fronts, backs = (faces_in(CARDS.with_stem(f"cards-{side}")) for side in ("fronts", "backs"))
    assert len(fronts) == 2
    for front, back in zip(fronts, backs[:: -1 if reverse else 1], strict=True):
        assert_backs_match(front, back, deck, PAPERS["a4"], "long")


def test_a_fold_over_sheet_has_each_back_across_the_fold(printed):
    deck = printed("--duplex", "fold")
    (faces,) = faces_in(CARDS)
    assert_backs_match(faces[:3], faces[3:], deck, PAPERS["a4"], "long")


def test_reprinted_cards_keep_their_numbers(printed):
    deck = printed("--cards", "3,9-10", cards=12)
    fronts, backs = faces_in(CARDS)
    assert [face.number for face in fronts] == [3, 9, 10]
    assert_backs_match(fronts, backs, deck, PAPERS["a4"], "long")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "options", [(), ("--duplex", "fold"), ("--style", "ink-saver"), ("--card-size", "tarot")]
)
def test_nothing_falls_in_the_printers_margin(printed, paper, options):
    printed("--paper", paper, *options, cards=18)
    assert min(map(least_margin, pictures_of(CARDS)[:2])) >= 4.6  # 5 mm, less a pixel


def test_the_file_asks_for_duplex_at_actual_size_and_embeds_its_fonts(printed):
    printed("--flip", "short")
    pdf = PdfReader(CARDS)
    assert pdf.viewer_preferences["/Duplex"] == "/DuplexFlipShortEdge"
    assert pdf.viewer_preferences["/PrintScaling"] == "/None"
    fonts = [font.get_object() for font in pdf.pages[0]["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)


def test_the_same_deck_gives_the_same_bytes_in_another_process(monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = [sys.executable, "-m", "deckforge", "print", "film", "--out", seed]
        subprocess.run(command, check=True, capture_output=True)
    first, second = ({f.name: f.read_bytes() for f in Path(seed).iterdir()} for seed in "12")
    assert sum(name.endswith(".pdf") for name in first) == 8
    assert first == second


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--cards", "99"), "no card 99"),
        (("--only", "dice"), "die"),
        (("--card-size", "huge"), "poker, bridge, tarot"),
        (("--card-size", "190x190", "--duplex", "fold"), "--paper a3"),
        (("--back-offset", "far"), "such as 1.5,-2"),
        (("--printer", "attic"), "deckforge calibrate"),
    ],
)
def test_a_wrong_call_says_the_way_out_and_writes_nothing(run, options, message):
    result = run("print", write_workbook(), *options)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not Path("output").exists()
