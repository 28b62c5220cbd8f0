"""Each export holds its pictures, or says that it cannot."""

import json
import re
import shutil
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from tests.pictures import colour_at, colours_by_text, write_picture_deck


@pytest.mark.parametrize("name", ["copy.json", "copy.xlsx", "copy.xml"])
def test_an_export_reads_back_with_the_same_pictures_and_no_file_name(run, name):
    path = write_picture_deck(G3="photos/secret-red.jpg")
    before = read_bank(path).questions
    colours = colours_by_text(before)
    assert run("export", path, "--out", name).exit_code == 0
    shutil.rmtree("photos")
    after = read_bank(Path(name)).questions
    assert colours_by_text(after) == colours
    assert {q.text.text: q.picture for q in after} == {q.text.text: q.picture for q in before}
    content = Path(name).read_bytes()
    if name.endswith("xlsx"):
        with zipfile.ZipFile(name) as archive:
            assert sum("media/" in part for part in archive.namelist()) == 3
            content = b"".join(map(archive.read, archive.namelist()))
    assert b"secret" not in content
    assert b"Photo: the museum" in content


def test_json_stays_version_1_and_needs_its_pictures(run):
    deck = json.loads(run("export", write_picture_deck(), "--out", "-").stdout)
    picture = deck["cards"][0]["questions"][0]["picture"]
    assert (deck["version"], sorted(picture)) == (1, ["height", "id", "width"])
    assert deck["pictures"].pop(picture["id"]).startswith("data:image/jpeg;base64,")
    Path("less.json").write_text(json.dumps(deck))
    assert "missing-picture" in run("validate", "less.json").output


def test_kahoot_names_the_pictures_that_it_loses(run):
    said = " ".join(run("export", write_picture_deck(), "--format", "kahoot").output.split())
    assert "picture of Questions!C2, Questions!C9, Questions!C10" in said


def test_the_simulator_gets_the_picture_cards(run):
    run("export", write_picture_deck(G11="photos/secret-red"), "--format", "tts", "--out", "tts")
    cards, pictures = json.loads(Path("tts/game.json").read_text())["ObjectStates"][:2]
    assert [card["Nickname"] for card in pictures["ContainedObjects"]] == ["2.1", "2.2"]
    assert not cards["CustomDeck"].keys() & pictures["CustomDeck"].keys()


def test_the_report_shows_the_picture_of_a_question_with_a_finding(run):
    run(
        "validate",
        write_picture_deck(F2="None of the above"),
        "--format",
        "html",
        "--out",
        "report.html",
    )
    (address,) = re.findall(r'<img src="data:[^,]*,([^"]*)', Path("report.html").read_text("utf-8"))
    assert colour_at(b64decode(address)) == "red"


@pytest.mark.parametrize("name", ["copy.json", "copy.xml"])
def test_its_pictures_do_not_count_towards_the_limit_of_a_file(run, name, monkeypatch):
    run("export", write_picture_deck(), "--out", name)
    size = Path(name).stat().st_size
    monkeypatch.setattr("deckforge.workbook.reading.MAX_FILE_BYTES", size - 5000)
    assert len(colours_by_text(read_bank(Path(name)).questions)) == 3
    monkeypatch.setattr("deckforge.workbook.reading.MAX_FILE_BYTES", 5000)
    with pytest.raises(UnreadableFileError, match="too large"):
        read_bank(Path(name))
