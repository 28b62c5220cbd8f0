"""Settings that are no part of a deck's setup survive a rewriting of its workbook."""

import pytest
from openpyxl import load_workbook

from tests.decks import write_workbook


@pytest.mark.parametrize("command", ["export", "deal"])
def test_accepted_words_are_kept(run, command):
    book = load_workbook(write_workbook())
    book.create_sheet("Settings").append(["Accepted words", "Zorb, Qux"])
    book.save("mine.xlsx")
    run(command, "mine.xlsx", "--out", "copy.xlsx")
    settings = {key: value for key, value, _help in load_workbook("copy.xlsx")["Settings"].values}
    assert settings["Accepted words"] == "Zorb, Qux"
