import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from deckforge.web.studio import uploads
from deckforge.web.studio.server import list_routes, listen
from tests.decks import write_workbook
from tests.pictures import picture_bytes
from tests.studio import Client


@pytest.fixture
def call(serve):
    place = urlsplit(serve(write_workbook())).netloc

    def call(path, body=None, **headers):
        with closing(HTTPConnection(place)) as connection:
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET" if body is None else "POST", path, body, names)
            response = connection.getresponse()
            return response.status, response.read().decode()

    return call


def test_only_its_own_page_is_answered(call):
    assert call("/api/deck")[0] == 200
    assert call("/api/deck", Host="quiz.example")[0] == 403
    assert call("/api/match/leave", "{}", Origin="http://quiz.example")[0] == 403
    assert call("/api/deck", Sec_Fetch_Site="cross-site")[0] == 403


def test_no_request_names_a_file(call):
    write_workbook("other.xlsx").rename(".hidden.xlsx")
    assert call("/static/../app.py")[0] == 404
    assert call("/api/open", json.dumps({"shelf": "folder", "name": ".hidden.xlsx"}))[0] == 400
    assert call("/api/print/design", json.dumps({"style": "deck.xlsx"}))[0] == 400
    status, answer = call("/api/drop?name=../../up.xlsx", Path(".hidden.xlsx").read_bytes())
    assert (status, Path(json.loads(answer)["path"]).parent.name) == (200, "dropped")


def test_an_upload_is_held_to_the_readers_limit(call):
    status, answer = call("/api/drop?name=big.xlsx", b"", Content_Length=str(60 * 2**20))
    assert (status, "50 MB" in answer) == (400, True)


def test_a_stale_action_is_refused(call):
    call("/api/match/start", json.dumps({"names": ["Owls"]}))
    action = json.dumps({"step": 0, "action": {"kind": "start", "value": "corner-1"}})
    assert [call("/api/match/act", action)[0] for _ in range(2)] == [200, 409]


def test_it_listens_on_loopback_and_explains_a_port_in_use(run):
    with listen(0) as taken:
        host, port = taken.getsockname()
        result = run("studio", write_workbook(), "--port", port, "--no-browser")
    assert host == "127.0.0.1"
    assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (2, True)


def test_in_an_empty_folder_the_terminal_says_that_it_opens_on_start(run, monkeypatch):
    monkeypatch.setattr("deckforge.web.studio.server.Server.run", lambda _server: None)
    result = run("studio", "--port", 0, "--no-browser")
    assert (result.exit_code, "sample" in result.stderr) == (0, False)
    assert "the studio opens on Start" in result.stderr


def test_every_route_that_writes_is_closed_to_other_sites_and_limited(call):
    routes = [route for route in list_routes() if "POST" in route.methods]
    assert len(routes) > 30
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for route in routes:
        assert call(route.path, "{}", Origin="http://quiz.example")[0] == 403
        assert call(route.path, "{}", Sec_Fetch_Site="same-site")[0] == 403
        assert call(route.path, b"", Content_Length=str(60 * 2**20))[0] == 400
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_change_names_the_open_deck_and_no_other_file(serve):
    Path("away").mkdir()
    Path("away/secret.png").write_bytes(picture_bytes(kind="PNG"))
    before = write_workbook().read_bytes()
    studio = Client(serve(Path("deck.xlsx")))
    deck, secret = studio("deck")["id"], str(Path("away/secret.png").absolute())
    assert studio.refusal("design/save", {"deck": "other", "changes": {"title": "X"}})[0] == 409
    assert studio.refusal("edit/undo", {"deck": deck, "version": "older"})[0] == 409
    for name in ("logo", "cover", "font", "game", "spelling"):
        for value in (secret, f"upload:{secret}"):
            assert studio.refusal("design/save", {"deck": deck, "changes": {name: value}})[0] == 400
    assert studio.refusal("heap?id=deck.xlsx")[0] == 400
    assert studio.refusal("open", {"shelf": "recent", "name": "deck.xlsx"})[0] == 400
    assert studio.refusal("print/changes?record=../../deck.xlsx")[0] == 400
    assert Path("deck.xlsx").read_bytes() == before


def test_a_new_deck_stays_in_the_folder_and_replaces_nothing(serve):
    before = write_workbook().read_bytes()
    studio = Client(serve(Path("deck.xlsx")))
    made = [studio("new", {"title": title})["deck"]["path"] for title in ("../up", "deck", "CON")]
    assert made == [str(Path(n).absolute()) for n in ("up.xlsx", "deck (2).xlsx", "_CON.xlsx")]
    assert Path("deck.xlsx").read_bytes() == before


def test_the_oldest_upload_is_forgotten_and_a_users_file_is_never_deleted(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    kept = uploads.Uploads()
    kept.refer_to(own := write_workbook())
    first = kept.find(kept.add("../a.txt", b"123456"))
    second = kept.find(kept.add("b.txt", b"123456"))
    assert [path.exists() for path in (own, first, second)] == [True, False, True]
    kept.close()
    assert not second.exists()
