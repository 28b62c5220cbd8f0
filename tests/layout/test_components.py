import math
import subprocess
import sys
from functools import cache
from pathlib import Path

import pdfplumber
import pytest
from pypdfium2 import PdfDocument

import deckforge
from deckforge.catalog.words import load_phrases
from deckforge.games.spec import load_rules, load_spec
from deckforge.jobs.steps.fitting import fit_deck as fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import locate_deck
from deckforge.layout.board.drawing import draw_whole_board, locate_spaces, measure_play_size
from deckforge.layout.bounds import measure_bounds, walk
from deckforge.layout.components.board import divide_board
from deckforge.layout.components.die import build_die_net
from deckforge.layout.drawing import Group, Shape, Size
from deckforge.model.printing import PAPER_SIZES
from tests.decks import SHARED, make_deck, needs_shared, write_workbook
from tests.printed import least_margin, pictures_of

FILES = {"cards", "board", "die", "tokens", "pawns", "rules", "box", "answers"}


@cache
def look_of(sample, **rules):
    return fit_deck(DeckRequest(locate_deck(sample), rules=rules)).design.look


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(p.extract_text(use_text_flow=True) for p in pdf.pages).split())


@pytest.mark.parametrize(
    ("deck", "files"),
    [
        ("film", FILES),
        ("ambassadors", FILES - {"tokens"}),
        pytest.param(SHARED / "decks/trivia-400.xlsx", FILES, marks=needs_shared),
    ],
)
def test_the_whole_game_prints_to_the_same_bytes_in_another_process(run, deck, files):
    listing = run("print", deck, "--out", "one").stdout
    subprocess.run([sys.executable, "-m", "deckforge", "print", deck, "--out", "two"], check=True)
    assert {path.stem for path in Path("one").glob("*.pdf")} == files
    for path in Path("one").glob("*.pdf"):
        assert path.name in listing
        assert path.read_bytes() == Path("two", path.name).read_bytes()


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.parametrize("sample", ["film", "ambassadors"])
def test_nothing_falls_in_the_printers_margin(sample, paper):
    for path in deckforge.print_game(sample, "out", paper=paper):
        assert min(least_margin(page, 100) for page in pictures_of(path, 100)) >= 4.8, path


@pytest.mark.parametrize(
    ("sample", "rules"), [("film", {}), *(("ambassadors", {"slots": n}) for n in "236")]
)
def test_the_board_has_exactly_the_engines_spaces_and_each_holds_a_pawn(sample, rules):
    look = look_of(sample, **rules)
    drawn = [
        i.name for i, _ in walk(draw_whole_board(look).items) if isinstance(i, Group) and i.name
    ]
    assert sorted(drawn) == sorted(load_rules(look.setup).board.spaces)
    assert min(min(box[2:]) for box in locate_spaces(look.setup).values()) >= 16


def test_the_grid_draws_a_board_that_it_was_not_made_for(monkeypatch):
    look = look_of("film")
    monkeypatch.setattr(type(load_spec(look.setup)), "board_drawing", "grid")
    drawing, boxes = draw_whole_board(look), locate_spaces(look.setup)
    drawn = {i.name: i for i, _ in walk(drawing.items) if isinstance(i, Group) and i.name}
    assert drawn.keys() == boxes.keys() == load_rules(look.setup).board.spaces.keys()
    for name, box in boxes.items():
        assert measure_bounds([drawn[name]]) == pytest.approx(box, abs=1)
        assert 0 < box.x < box.right < drawing.size.width
        assert 0 < box.y < box.bottom < drawing.size.height
        assert not any(box.meets(other) for other in boxes.values() if other != box)


@pytest.mark.parametrize("paper", PAPER_SIZES.values())
@pytest.mark.parametrize(("sample", "rules"), [("film", {}), ("ambassadors", {"slots": "6"})])
def test_the_tiles_cover_the_board(sample, rules, paper):
    size = measure_play_size(look_of(sample, **rules).setup)
    shown = [tile.shown for tile in divide_board(size, Size(*paper))[1]]
    assert sum(box.width * box.height for box in shown) == pytest.approx(math.prod(size))
    assert not any(a.inset(0.01).meets(b) for a in shown for b in shown if a != b)
    assert (max(b.right for b in shown), max(b.bottom for b in shown)) == pytest.approx(size)


def folded(net):
    """Rolls a cube over the net, and gives each face the direction in which it ends up."""
    faces = {
        tuple(round(n / p.box.width, 2) for n in p.box[:2]): p.name
        for p in net.panels
        if not p.glued
    }
    start = next(iter(faces))
    frames, waiting = {start: ((1, 0, 0), (0, 1, 0), (0, 0, 1))}, [start]
    for x, y in waiting:
        across, down, out = frames[x, y]
        back = lambda way: tuple(-n for n in way)  # noqa: E731
        rolls = {
            (x + 1, y): (back(out), down, across),
            (x - 1, y): (out, down, back(across)),
            (x, y + 1): (across, back(out), down),
            (x, y - 1): (across, out, back(down)),
        }
        for place, frame in rolls.items():
            if (place := tuple(round(n, 2) for n in place)) in faces and place not in frames:
                frames[place] = frame
                waiting.append(place)
    return {frames[place][2]: name for place, name in faces.items()}


def test_the_ring_die_folds_into_a_cube_whose_opposite_faces_add_to_seven():
    net = build_die_net(look_of("film"))
    cube = folded(net)
    assert [int(name) + int(cube[tuple(-n for n in way)]) for way, name in cube.items()] == [7] * 6
    pips = {
        p.name: sum(isinstance(item, Shape) for item in p.art) for p in net.panels if not p.glued
    }
    assert pips == {str(n): n for n in range(1, 7)}
    assert sum(panel.glued for panel in net.panels) == 7


def test_the_pathways_die_folds_into_five_countries_and_the_logo():
    names = set(folded(build_die_net(look_of("ambassadors"))).values())
    assert names == {"portugal", "latvia", "lithuania", "romania", "turkey", "logo"}


def test_there_are_six_tokens_of_each_category():
    (path,) = deckforge.print_game(write_workbook(), "out", only=["tokens"])
    assert [text_of(path).count(name) for name in ("History", "Books")] == [6, 6]


def test_the_rules_state_the_options_and_they_and_the_box_give_the_credits():
    def credited(sheet):
        sheet.parent.create_sheet("Settings").append(["Credits", "By the owls, CC BY"])

    rules, box = deckforge.print_game(
        write_workbook(edit=credited),
        "out",
        only=["rules", "box"],
        rules={"direction": "clockwise"},
    )
    assert load_phrases("en", "rules")["option_direction_clockwise"].replace("*", "") in text_of(
        rules
    )
    assert all("By the owls, CC BY" in text_of(path) for path in (rules, box))


def test_turkish_capitals_leave_our_english_words_alone():
    path = write_workbook("bilgi.xlsx")
    (board,) = deckforge.print_game(path, "out", only=["board"], language="tr")
    assert all(word in text_of(board) for word in ("BİLGİ", "FINAL"))


def test_a_large_deck_gets_several_boxes(run):
    path = write_workbook(deck=make_deck(100))
    thin, thick = (run("print", path, "--only", "box", "--thickness", mm).stdout for mm in (0.2, 1))
    assert ("1 box " in thin, "boxes" in thick) == (True, True)


def test_a_thickness_that_is_no_number_is_refused(run):
    assert run("print", write_workbook(), "--thickness", "nan").exit_code == 2


def test_the_answers_list_every_question_with_its_answer_and_cell():
    (path,) = deckforge.print_game(write_workbook(), "out", only=["answers"])
    text = text_of(path).replace(") ", ")")
    for row, question in enumerate((q for card in make_deck().cards for q in card.questions), 2):
        assert f"{question.text} {question.correct}){question.answer} C{row}" in text


def test_the_rules_of_a_deck_of_open_questions_speak_of_no_variants(run):
    rows = [f"1,{name},Which {name}?,Ash{name}" for name in "ABCDEF"]
    Path("open.csv").write_text("\n".join(["card,category,question,answer", *rows]))
    for deck, has_variants in (("open.csv", False), ("ambassadors", True)):
        run("print", deck, "--only", "rules", "--out", "out")
        text = PdfDocument("out/rules.pdf")[0].get_textpage().get_text_range()
        assert ("surname" in text, "variants" in text) == (True, has_variants)
