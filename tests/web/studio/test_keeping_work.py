"""What the studio must not lose: moves, dropped decks, notes, and the mark of a draft."""

from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from deckforge.jobs.matches import resume_match
from deckforge.jobs.steps.loading import DeckRequest
from tests.decks import typing, write_workbook
from tests.studio import Client

START = {"step": 0, "action": {"kind": "start", "value": "corner-1"}}


@pytest.fixture
def studio(serve):
    return Client(serve(write_workbook()))


@pytest.mark.parametrize("reloads", [True, False])
def test_moves_made_in_the_terminal_are_kept(studio, reloads):
    request = DeckRequest(Path("deck.xlsx"))
    studio("match/start", {"names": ["Owls", "Foxes"]})
    step = studio("match/act", START)["step"]
    terminal = resume_match(request)
    terminal.act(terminal.match.actions[0])
    assert studio.refusal("match/undo", {"step": step})[0] == 409
    if reloads:
        assert studio("match")["view"]["step"] == terminal.match.step
    studio("match/leave", {})
    assert resume_match(request).match.log == terminal.match.log


def test_a_new_match_warns_before_it_replaces_an_unfinished_one(studio):
    studio("match/start", {"names": ["Owls"]})
    assert studio("match/act", START)["notices"] == []
    studio("match/start", {"names": ["Foxes"]})
    assert "replaces an unfinished match" in studio("match")["view"]["notices"][0]
    studio("match/leave", {})
    studio("match/resume", {})
    assert studio("match")["view"]["players"][0]["name"] == "Owls"


def test_a_half_saved_file_replaces_no_dropped_copy(studio):
    good = Path("deck.xlsx").read_bytes()
    copy = Path(studio("drop?name=quiz.xlsx", good)["path"])
    status, message = studio.refusal("drop?name=quiz.xlsx", good[:900])
    assert (status, message.startswith("Cannot read quiz.xlsx")) == (400, True)
    assert [path.read_bytes() for path in copy.parent.iterdir()] == [good]
    edited = write_workbook("edited.xlsx", edit=typing(C2="New?")).read_bytes()
    studio("drop?name=quiz.xlsx", edited)
    assert (copy.read_bytes(), (copy.parent / "earlier/quiz.xlsx").read_bytes()) == (edited, good)


@pytest.mark.parametrize("edit", [typing(C2="What is History puzzle 1?"), typing(C2=None)])
def test_a_note_is_kept_though_its_question_changed_meanwhile(studio, edit):
    shown, deck = studio("proofread/question"), studio("deck")
    write_workbook(edit=edit)
    while deck := studio(f"deck?seen={deck['revision']}"):
        if deck["content_errors"] or studio("proofread/question") != shown:
            break
    studio("proofread/flag", {"fingerprint": shown["fingerprint"], "note": "Too easy"})
    assert [flag["note"] for flag in studio("proofread/progress")["flags"]] == ["Too easy"]


@pytest.mark.parametrize(
    ("edit", "profile", "query", "name", "title"),
    [
        (None, "", "", "deck-cards.pdf", "Deck: cards"),
        (None, "", "&cards=2", "deck-cards-reprint.pdf", "Deck: cards (reprint)"),
        (typing(C2=None), "", "", "deck-cards-draft.pdf", "Deck: cards (draft)"),
        (None, "shop", "", "deck-cards-shop.pdf", "Deck: cards"),
        (typing(C2=None), "shop", "", "deck-cards-shop-draft.pdf", "Deck: cards (draft)"),
    ],
)
def test_a_download_says_what_it_is(serve, edit, profile, query, name, title):
    studio = Client(serve(write_workbook(edit=edit)))
    studio("print/design", {"profile": profile})
    with studio.open(f"print/files?only=cards{query}") as response:
        assert response.headers.get_filename() == name
        assert PdfReader(BytesIO(response.read())).metadata.title == title
