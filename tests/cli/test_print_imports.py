"""A deck pays nothing for features that it does not use."""

import subprocess
import sys
from pathlib import Path

from tests.decks import typing, write_workbook

PRINT_CARDS = """
import sys
sys.addaudithook(lambda event, given: event == "open" and print(str(given[0])))
from deckforge.cli.main import main
main(["print", "deck.xlsx", "--only", "cards"], standalone_mode=False)
print(*sys.modules)
"""
LIBRARIES = "babel chardet fontTools openpyxl pypdf pypdfium2 pyphen rich snowballstemmer uniseg"
OWN = """
dealing exports games.rules layout.board layout.shop model.edits model.profile proofreading
render.pdfx storage.pictures web workbook.editing workbook.heaps workbook.pictures workbook.writing
"""


def test_printing_plain_cards_loads_no_other_feature():
    write_workbook(edit=typing(E2="George Washington"))  # shaped as “Lima Correct” is
    command = [sys.executable, "-c", PRINT_CARDS]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    loaded = set(result.stdout.split())
    assert "deckforge.render.pdf" in loaded, result.stderr
    assert loaded & {*LIBRARIES.split(), *(f"deckforge.{name}" for name in OWN.split())} == set()
    words = {Path(each).parent.name for each in loaded if each.endswith("headers.toml")}
    assert words == {"en"}
