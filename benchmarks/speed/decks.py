"""Workbooks to time: one made of invented words, and a larger copy of any deck.

Usage: decks.py FOLDER [DECK.xlsx]
"""

import random
import re
import sys
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

CATEGORIES = ("History", "Science", "Music", "Sport", "World", "Books")
_SYLLABLES = [first + vowel for first in "bcdfghklmnprstvw" for vowel in "aeiou"]


def invented_rows(cards, seed=1):
    """(category, question, variants, correct). A few words are common and most are rare."""
    chance = random.Random(seed)
    drawn = ("".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(90_000))
    words = list(dict.fromkeys(drawn))

    def phrase(least, most):
        count = chance.randint(least, most)
        return " ".join(words[int(len(words) ** chance.random()) - 1] for _ in range(count))

    for category in CATEGORIES * cards:
        variants = [f"{name.title()} {phrase(0, 2)}".strip() for name in chance.sample(words, 3)]
        yield category, f"Which {phrase(6, 16)}?", variants, chance.randrange(3)


def read_rows(path):
    for _, category, question, *cells in load_workbook(path).active.iter_rows(min_row=2, max_col=6):
        correct = [bool(cell.font.b) for cell in cells].index(True)
        yield category.value, str(question.value), [str(cell.value) for cell in cells], correct


def multiplied(rows, times):
    """Each copy respells its long words, so that it is neither a duplicate nor already shaped."""
    for copy in range(times):

        def respelled(text, ending="aeilnorst"[copy % 9] if copy else ""):
            return re.sub(r"(?<=[^\W\d]{5})\b", ending, text)

        for category, question, variants, correct in rows:
            yield category, respelled(question), list(map(respelled, variants)), correct


def write_deck(rows, path):
    book, bold = Workbook(write_only=True), Font(bold=True)
    sheet = book.create_sheet("Questions")
    sheet.append(["card", "category", "question", "a", "b", "c"])
    for index, (category, question, variants, correct) in enumerate(rows):
        cells = [WriteOnlyCell(sheet, variant) for variant in variants]
        cells[correct].font = bold
        sheet.append([index // len(CATEGORIES) + 1, category, question, *cells])
    book.save(path)


def write_dictionary(rows, path):
    """It lacks one in fifty of the deck's words, so that there are slips to look for."""
    words = sorted({word for row in rows for word in re.findall(r"[^\W\d]+", str(row[1:3]))})
    del words[::50]
    path.write_text("\n".join([str(len(words)), *words]), encoding="utf-8")
    path.with_suffix(".aff").write_text("SET UTF-8\nTRY esianrtolcdugmphbyfvkwz\n")


if __name__ == "__main__":
    folder, *given = map(Path, sys.argv[1:])
    deck = list(read_rows(*given) if given else invented_rows(400))
    for times in (1, 10):
        rows = list(multiplied(deck, times))
        write_deck(rows, folder / f"{times}.xlsx")
        rows[0] = (rows[0][0], "Was this question edited?", *rows[0][2:])
        write_deck(rows, folder / f"{times}-edited.xlsx")
    write_dictionary(rows, folder / "en.dic")
