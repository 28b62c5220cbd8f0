"""The peer: openpyxl reads the workbook and Typst sets it, eight cards to a duplex sheet.

It is as lean as a fair peer can be: one type size, no icons, no fitting and no checks.
Usage: typst_peer.py DECK.xlsx CARDS.pdf
"""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

import openpyxl
import typst


def read_cards(path):
    book = openpyxl.load_workbook(path, read_only=True)
    cards = {}
    for card, _, question, *variants in book.active.iter_rows(min_row=2, max_col=6):
        cards.setdefault(card.value, []).append(
            [str(question.value), [[str(cell.value), bool(cell.font.b)] for cell in variants]]
        )
    return list(cards.values())


deck, output = sys.argv[1:]
fonts = Path(find_spec("fontpkg_fira_sans_condensed").origin).with_name("files")
typst.compile(
    str(Path(__file__).with_name("cards.typ")),
    output=output,
    font_paths=[str(fonts)],
    ignore_system_fonts=True,
    pdf_tags=False,  # deckforge writes none either
    sys_inputs={"cards": json.dumps(read_cards(deck))},
)
