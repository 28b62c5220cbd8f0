"""After a save, the studio shows what a fresh start would, and redraws only the changed card."""

import json
import sys
import time

import pytest
from openpyxl.styles import Font

from tests.decks import typing, write_workbook
from tests.promises.product import Product


def move_the_key(sheet):
    sheet["D2"].font, sheet["E2"].font = Font(bold=True), Font()


def answer(call, path, body=None):
    return json.loads(call(path, body)[2])


def faces(call):
    return [call(f"/api/face.svg?card=1&side={side}")[2] for side in ("front", "back")]


def details(call):
    return answer(call, "/api/cards/details", {"numbers": [1, 2]})


@pytest.mark.parametrize(
    "edit", [move_the_key, typing(C2="Who?"), typing(F2="Yew")], ids=["key", "text", "variant"]
)
def test_an_edit_redraws_its_card_and_no_other(run, edit):
    write_workbook("fresh.xlsx", edit=edit)
    with Product(sys.executable, run).studio(write_workbook()) as call:
        before, old_faces = details(call), faces(call)
        write_workbook(edit=edit)
        patience = time.monotonic() + 60
        while (after := details(call))["1"]["questions"] == before["1"]["questions"]:
            assert time.monotonic() < patience
            time.sleep(0.05)
        new_faces = faces(call)
        assert new_faces != old_faces
        assert after["1"]["version"] != before["1"]["version"]
        assert after["2"]["version"] == before["2"]["version"]

        # Opening another deck and coming back reads the file from nothing.
        for name in ("fresh.xlsx", "deck.xlsx"):
            assert call("/api/open", {"shelf": "folder", "name": name})[0] == 200
        assert new_faces == faces(call)
