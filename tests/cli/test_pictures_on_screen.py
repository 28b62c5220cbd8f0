"""Pictures in a match and in proofreading: they can be seen, and their names cannot."""

import json
import re
from pathlib import Path
from urllib.request import url2pathname

from deckforge.jobs.matches import resume_match, save_path
from deckforge.jobs.steps.loading import DeckRequest
from tests.decks import make_deck
from tests.pictures import colour_at, colours_by_text, picture_bytes, write_picture_deck


def shown(output):
    assert "secret" not in output
    addresses = re.findall(r"Picture: file://(\S+)", output)
    return [colour_at(Path(url2pathname(each)).read_bytes()) for each in addresses]


def test_proofreading_says_where_to_see_the_picture_and_a_flag_holds_none(run):
    path = write_picture_deck()
    output = run("play", path, "--proofread", input="a\nf too dark\nq\n").output
    assert shown(output) == ["red"]
    assert output.index("Photo: the museum") > output.index("file://")
    (notes,) = (each for each in Path().glob("deck*") if each != path)
    assert len(notes.read_bytes()) < 1000


def test_a_question_is_to_be_read_again_when_its_picture_changes(run):
    path = write_picture_deck()
    run("play", path, "--proofread", input="a\n\nq\n")
    Path("photos/secret-red.jpg").write_bytes(picture_bytes("green"))
    assert shown(run("play", path, "--proofread", input="q\n").output) == ["green"]


def test_a_match_shows_pictures_and_resumes_with_them_without_saving_them(run):
    red = {f"G{row}": "photos/secret-red" for row in range(2, 32)}
    path = write_picture_deck(deck=make_deck(cards=6, categories=5), **red)
    output = run("play", path, "--players", 2, "--seed", 1, input="\n1\n" * 4 + "q\n").output
    assert set(shown(output)) == {"red"}
    saved = json.loads(save_path(path).read_bytes())
    assert sorted(saved["deck"]["cards"][0]["questions"][0]["picture"]) == ["height", "id", "width"]
    assert "pictures" not in saved["deck"]
    for colour in ("red", "blue"):
        Path("photos/secret-red.jpg").write_bytes(picture_bytes(colour, comment=b"secret"))
        deck = resume_match(DeckRequest(path)).match.deck
        assert set(colours_by_text(deck.cards[0].questions).values()) == {colour}
