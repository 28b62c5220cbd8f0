import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from deckforge.web.studio.server import listen
from tests.decks import write_workbook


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
