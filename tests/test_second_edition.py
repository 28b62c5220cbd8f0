"""Runs docs/second-edition.md, with the steps that its people take between the commands."""

import re
import shlex
from pathlib import Path

import pdfplumber
from openpyxl import load_workbook

from tests.decks import CATEGORIES, ROOT, make_deck, typing, write_workbook
from tests.printed import faces_in

PAGE = ROOT / "docs/second-edition.md"


def change(path, **cells):
    book = load_workbook(path)
    typing(**cells)(book.active)
    book.save(path)


def test_a_second_edition(run):
    blocks = iter(re.findall("(?s)```sh\n(.*?)```", PAGE.read_text("utf-8")))

    def step():
        results = [run(*shlex.split(line)[1:]) for line in next(blocks).splitlines()]
        assert [result.exit_code for result in results] == [0] * len(results), results[-1].output
        return results[-1].stdout

    write_workbook("questions.xlsx", make_deck(5), typing(D20="Tom &amp; Jerry"))
    step()
    step()
    change("review.xlsx", I8="Wrong", J8="It is the birch.")
    assert re.search("Questions!C8 .* Wrong: It is the birch", step())
    change("questions.xlsx", F8="Birch")
    rows = [f"{name},Who founded {name} club?,Ann{name},Bo,Cy" for name in CATEGORIES[:6]]
    Path("new-questions.csv").write_text(
        "\n".join(["category,question,correct,wrong,wrong", *rows])
    )
    step()
    assert step() == "Reprint 3 cards: 2, 4, 6.\n"
    assert re.search("Key changed.*<ins>c\\) Birch", Path("changes.html").read_text("utf-8"))
    step()
    assert next(blocks, None) is None

    fronts, _backs = faces_in("output/questions/cards.pdf")
    assert [face.number for face in fronts] == [2, 4, 6]
    with pdfplumber.open("output/questions/slip.pdf") as slip:
        listed = re.findall(r"REPLACE|ADD|\b00\d", slip.pages[0].extract_text())
    assert listed == ["REPLACE", "002", "004", "ADD", "006"]
    assert "No card needs" in run("diff", "output/questions", "questions.xlsx").stdout
