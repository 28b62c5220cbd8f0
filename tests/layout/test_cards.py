"""What a face shows, and that its text always fits."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from deckforge.jobs.steps.fitting import fit_deck as fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.cards.faces import draw_face
from deckforge.layout.drawing import POINT, Text
from tests.decks import SHARED, make_deck, needs_shared, typing, write_workbook
from tests.printed import faces_in, pictures_of

CARDS = Path("output/deck/cards.pdf")
LONG = "Which of the many long rivers that cross the wide plain carries the most water? "


def with_cells(**cells):
    def edit(sheet):
        for cell, value in cells.items():
            sheet[cell] = value

    return write_workbook(deck=make_deck(1), edit=edit)


def printed(run, workbook, *options):
    result = run("print", workbook, "--only", "cards", *options)
    assert result.exit_code == 0, result.output
    (front,), (back,) = faces_in(CARDS)
    return front, back


def test_markup_in_a_cell_is_printed_as_typed(run):
    text = "Is x<y in AT&T's <img src='a'> (\\n) %s {0} office?"
    front, _ = printed(run, with_cells(C2=text))
    assert text.replace(" ", "") in front.text.replace(" ", "")


def test_emphasis_in_a_question_is_kept(run):
    text = CellRichText("Which is ", TextBlock(InlineFont(b=True), "not"), " a river?")
    front, _ = printed(run, with_cells(C2=text))
    assert [run.strip() for run in front.bold] == ["not"]


def test_variants_on_the_front_give_nothing_away(run):
    front, back = printed(run, with_cells(), "--variants-on-front")
    assert "c) Oak1x0" in front.text
    assert front.bold == []
    assert back.bold


def test_a_crowded_face_gets_one_smaller_size_and_the_other_face_keeps_its_own(run):
    front, back = printed(run, with_cells(C2=LONG * 7))
    (small,), (usual,) = ({round(each.size, 2) for each in face.letters} for face in (front, back))
    assert 6 <= small < usual == 8.5


def test_the_ink_saving_style_takes_far_less_ink(run):
    def ink(*options):
        printed(run, with_cells(), *options)
        grey = pictures_of(CARDS)[0].convert("L")
        return sum((255 - level) * count for level, count in enumerate(grey.histogram()))

    assert ink("--style", "ink-saver") < ink() / 2


def test_a_text_that_cannot_fit_stops_the_print_and_the_advised_cut_mends_it(run):
    text = LONG * 20
    result = run("print", with_cells(C4=text))
    assert result.exit_code == 1
    assert not Path("output").exists()
    findings = json.loads(run("validate", "deck.xlsx", "--format", "json").stdout)["findings"]
    (finding,) = (each for each in findings if each["severity"] == "error")
    assert (finding["code"], finding["cell"]) == ("text-overflow", "C4")
    cut = int(finding["message"].partition("Cut about ")[2].split()[0])
    assert run("validate", with_cells(C4=text[: -cut // 2])).exit_code == 1
    assert run("validate", with_cells(C4=text[: -cut - 1])).exit_code == 0


def test_a_word_wider_than_the_card_is_hyphenated_or_else_an_error(run):
    front, _ = printed(run, with_cells(C2="Is " + "international" * 9 + " a word?"))
    assert "-" in front.text
    result = run("validate", with_cells(D2="9" * 200))
    assert result.exit_code == 1
    assert "D2" in result.stdout
    assert "wider than the card" in " ".join(result.stdout.split())


def test_an_accepted_answer_that_no_font_can_draw_stops_the_print(run):
    workbook = with_cells(E2=None, F2=None, D2="Sun", G1="Also accept", G2="Star \ue123")
    result = run("print", workbook, "--only", "cards")
    assert result.exit_code == 1
    assert "missing-glyph" in result.output
    assert "G2" in result.output


def test_an_own_phrase_that_no_font_can_draw_stops_the_print_only_if_it_is_printed(run):
    def print_with(key):
        Path("own.toml").write_text(f'rule_set = "ring"\n[words]\n"{key}" = "A \ue123"', "utf-8")
        return run("print", with_cells(), "--only", "cards", "--game", "own.toml")

    assert "missing-glyph" in print_with("cards.answers").output
    assert print_with("play.player").exit_code == 0


def test_an_explanation_shows_where_it_lacks_a_character(run):
    _, back = printed(run, with_cells(G1="explanation", G2="It is \ue123 so"), "--explanations")
    assert "It is […] so" in back.text


def test_a_draft_prints_a_faulty_deck_whole_and_stamped(run):
    front, back = printed(run, with_cells(C2=LONG * 20, D3=None), "--draft")
    assert front.text.count("water?") == 20
    assert "DRAFT" in front.text
    assert "DRAFT" in back.text


def assert_all_text_is_inside_the_bands(review):
    area = review.design.facing(review.design.bands).inset(-0.01)
    for fitted in review.fitted:
        for side, face in (("front", fitted.front), ("back", fitted.back)):
            if not face.overflows:
                lines = [item for item in draw_face(fitted, side) if isinstance(item, Text)]
                ink = measure_bounds(lines)
                assert area.x <= ink.x <= ink.right <= area.right
                assert area.y <= ink.y <= ink.bottom <= area.bottom
                assert min(line.size for line in lines) >= 6
                baselines = sorted({line.y for line in lines})
                leading = 1.2 * face.size * POINT
                assert all(below - above > leading - 0.01 for above, below in pairwise(baselines))


def test_a_variant_of_one_long_word_has_room_beside_its_label():
    for digits in range(44, 56):
        assert_all_text_is_inside_the_bands(fit_deck(DeckRequest(with_cells(D2="9" * digits))))


def test_aligning_the_variants_of_a_full_back_takes_no_room_that_it_lacks():
    chance = random.Random(1)
    cells = {f"{x}{row}": x + " word" * chance.randint(1, 6) for row in range(2, 26) for x in "DEF"}
    request = DeckRequest(write_workbook(edit=typing(**cells)), card_size="70x52")
    fitted = fit_deck(request)
    assert not fitted.errors
    assert_all_text_is_inside_the_bands(fitted)


texts = st.lists(st.text("abcmwWŽķ-\n", min_size=1, max_size=24), min_size=1, max_size=25).map(
    " ".join
)


@given(
    st.lists(texts, min_size=24, max_size=24),
    st.sampled_from(["poker", "bridge-portrait", "tarot", "50x50"]),
    st.booleans(),
)
def test_a_face_that_is_not_reported_never_clips(texts, card_size, variants_on_front):
    cells = [f"{column}{row}" for row in range(2, 8) for column in "CDEF"]
    path = with_cells(**dict(zip(cells, texts, strict=True)))
    request = DeckRequest(path, card_size=card_size, variants_on_front=variants_on_front)
    review = fit_deck(request)
    ((_, front, back),) = review.fitted
    reported = any(finding.code == "text-overflow" for finding in review.errors)
    assert reported == (front.overflows or back.overflows)
    assert_all_text_is_inside_the_bands(review)


@needs_shared
@pytest.mark.parametrize("name", ["unedited-400", "arabic", "japanese", "turkish"])
def test_real_questions_never_clip(name):
    request = DeckRequest(SHARED / "decks" / f"{name}.xlsx")
    assert_all_text_is_inside_the_bands(fit_deck(request, severities=()))
