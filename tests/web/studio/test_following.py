"""What the studio keeps from one reading to the next never outlasts the checks."""

import gc
import weakref
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from deckforge.checks.registry import CHECKS, Check
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.findings import Severity
from deckforge.model.progress import with_progress
from deckforge.render.svg import render_svg
from deckforge.web.studio import snapshot
from deckforge.web.studio.memory import identify_deck
from deckforge.web.studio.routes import cards, editing, pictures, printing
from deckforge.web.studio.snapshot import Snapshot, Stage
from deckforge.web.studio.state import Studio
from tests.decks import make_deck, typing, write_workbook
from tests.pictures import picture_bytes
from tests.studio import Client, read_question, save_as_excel_does

JAWS = "Who directed the film Jaws in 1975?"
TWICE = typing(C2=JAWS, E2="Spielberg", C14=JAWS, D14="Spielberg", C9="Why  so?")


@pytest.fixture(autouse=True)
def every_deck_is_large(monkeypatch):
    monkeypatch.setattr(snapshot, "FITTED_AT_ONCE", 0)


def move_key(sheet, row, _text):
    for column in (4, 5, 6):
        sheet.cell(row, column).font = Font(bold=column == 4 + row % 3)


EDITS = [
    move_key,
    lambda sheet, row, text: setattr(sheet.cell(row, 3), "value", text),
    lambda sheet, row, text: setattr(sheet.cell(row, 5), "value", text),
    lambda sheet, row, _text: setattr(sheet.cell(row, 1), "value", 4),
    lambda sheet, row, _text: sheet.insert_rows(row),
    lambda sheet, row, _text: sheet.delete_rows(row),
]
edits = st.tuples(
    st.sampled_from(EDITS),
    st.integers(2, 18),
    st.sampled_from([None, JAWS, "Spielberg", "Too long. " * 200, "How  so?"]),
)


def show(studio):
    numbers = tuple(studio.snapshot.cards)
    faces = [pictures.Face(card=n, side=side) for n in numbers for side in ("front", "back")]
    return (
        cards.list_cards(studio, cards.Filters()),
        cards.describe_cards(studio, cards.InSight(numbers=numbers)),
        [render_svg(pictures.draw_face(studio, face)) for face in faces],
    )


def list_subjects(reading):
    """Each finding's code, with the texts of the questions that it is about."""
    homes = ((f, (f.card, f.category), f.other or (None, None)) for f in reading.report.findings)
    return {
        (finding.code, *(q and q.text.text for q in [reading.find_question(*h) for h in both]))
        for finding, *both in homes
        if reading.find_question(*both[0])
    }


@settings(max_examples=12)
@given(st.lists(st.tuples(edits, st.sampled_from(Stage)), min_size=1, max_size=4))
def test_after_any_saves_the_studio_shows_what_a_fresh_one_does(saves):
    def write(count):
        def edit(sheet):
            TWICE(sheet)
            for (change, row, text), _stage in saves[:count]:
                change(sheet, row, text)

        return write_workbook(deck=make_deck(3), edit=edit)

    studio = Studio(request := DeckRequest(write(0)))
    studio.snapshot.check_up_to(Stage.CHECKED)
    for count, (_edit, stage) in enumerate(saves, 1):
        earlier = studio.snapshot
        later = studio.require_open(identify_deck(write(count)))
        assert list_subjects(later) <= list_subjects(earlier)
        later.check_up_to(stage)
    fresh = Studio(request)
    for each in (studio, fresh):
        each.snapshot.check_up_to(Stage.CHECKED)
    assert show(studio) == show(fresh)


def test_a_picture_whose_file_is_renamed_is_read_from_its_new_place():
    def name_picture(name):
        return write_workbook(edit=typing(G1="picture", G2=name))

    Path("old.jpg").write_bytes(picture_bytes())
    studio = Studio(DeckRequest(name_picture("old.jpg")))
    studio.snapshot.check_up_to(Stage.FITTED)
    Path("old.jpg").rename("later.jpg")
    studio.require_open(identify_deck(name_picture("later.jpg")))
    pdf = printing.send_files(studio, printing.Job(only="cards")).body
    assert b"/DCTDecode" in pdf


def open_and_save(edit):
    """Gives a studio that has checked the deck, and then read a save but not checked it."""
    studio = Studio(DeckRequest(write_workbook(edit=TWICE)))
    studio.snapshot.check_up_to(Stage.CHECKED)
    path = write_workbook(edit=lambda sheet: (TWICE(sheet), edit(sheet)))
    assert studio.require_open(identify_deck(path)).report.stage is Stage.OPENED
    return studio


def find(studio, card, code):
    findings = cards.describe_cards(studio, cards.InSight(numbers=(card,)))[card]["findings"]
    return next((finding for finding in findings if finding["code"] == code), None)


def test_a_duplicate_follows_its_partner_and_goes_when_that_is_reworded():
    moved = find(open_and_save(lambda sheet: sheet.insert_rows(2)), 3, "duplicate-question")
    assert (moved["cell"], moved["partner"]["place"]) == ("C15", "Questions!C3")
    assert not find(open_and_save(typing(C2="Who else?")), 3, "duplicate-question")


def test_a_finding_that_was_carried_over_mends_the_cell_where_it_is_now():
    studio = open_and_save(lambda sheet: sheet.insert_rows(3))
    deck = identify_deck(studio.request.path)
    editing.mend_one(studio, editing.OnFinding(deck=deck, id=find(studio, 2, "typography")["id"]))
    assert [read_question(2, slot).text for slot in (0, 1)] == [
        "What is History riddle 2?",
        "Why so?",
    ]


def test_a_save_ends_the_checks_of_the_reading_before(serve, monkeypatch):
    begun, over = Event(), Event()

    def never_finish(_subject):
        begun.set()
        for _ in with_progress(range(10**9), "Checking"):
            if over.wait(0.005):
                break
        return []

    never_finish.__module__ = "deckforge.checks.content.slow"
    monkeypatch.setitem(CHECKS, "slow", Check("slow", Severity.HINT, never_finish))
    studio = Client(serve(path := write_workbook()))
    try:
        assert begun.wait(60)
        save_as_excel_does(path, deck=make_deck(5))
        assert not studio.wait_until(lambda deck: deck["cards"] == 5)["checked"]
    finally:
        over.set()


def test_an_earlier_reading_is_freed_without_a_search_for_garbage():
    request = DeckRequest(write_workbook(edit=TWICE))
    gc.disable()
    try:
        (earlier := Snapshot(request)).check_up_to(Stage.CHECKED)
        (later := Snapshot(request, earlier=earlier)).check_up_to(Stage.CHECKED)
        kept = [weakref.ref(each) for each in (earlier, earlier.opened, earlier.loaded)]
        del earlier
        assert [each() for each in kept] == [None] * 3
        assert later.report.findings
    finally:
        gc.enable()


def test_the_collector_runs_again_once_the_last_of_two_overlapping_pauses_is_over():
    checking, saving = snapshot.pause_collector(), snapshot.pause_collector()
    checking.__enter__(), saving.__enter__()
    checking.__exit__(None, None, None)
    assert not gc.isenabled()
    saving.__exit__(None, None, None)
    assert gc.isenabled()


def test_a_pictures_file_is_read_again_though_no_cell_has_changed():
    Path("cat.jpg").write_bytes(picture_bytes())
    request = DeckRequest(write_workbook(edit=typing(G1="picture", G2="cat.jpg")))
    earlier = Snapshot(request)
    Path("cat.jpg").write_bytes(picture_bytes("blue"))
    assert Snapshot(request, earlier=earlier).face_version(1) != earlier.face_version(1)
