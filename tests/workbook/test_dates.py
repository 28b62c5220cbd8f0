"""A workbook counts its days from 1900 or, as old Macs did, from 1904."""

import datetime
from pathlib import Path

import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

import deckforge
from tests.decks import make_deck, write_workbook


def dated_workbook(epoch):
    def edit(sheet):
        sheet.parent.epoch = epoch
        sheet["D2"] = datetime.date(1969, 7, 20)
        sheet["D2"].number_format = "yyyy-mm-dd"

    return write_workbook(deck=make_deck(1), edit=edit)


def first_variant(path):
    return deckforge.load_deck(path).cards[0].questions[0].variants[0]


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH], ids=["1900", "1904"])
def test_a_date_is_the_day_that_its_author_saw(epoch):
    assert first_variant(dated_workbook(epoch)) == "1969-07-20"


def test_so_it_is_in_an_xls_that_counts_from_1904():
    """The file is `dated_workbook(MAC_EPOCH)`, saved by LibreOffice."""
    assert first_variant(Path(__file__).with_name("saved") / "from-1904.xls") == "1969-07-20"
