"""A whole workbook: the cards, the settings and what was left over."""

from collections.abc import Sequence

from openpyxl import Workbook

from deckforge.catalog.words import Words, words_for
from deckforge.exports.workbook.questions import add_cards, add_left_over
from deckforge.exports.workbook.rows import CardRows, Row
from deckforge.exports.workbook.saving import saved
from deckforge.exports.workbook.settings import Baseline, bundled_baseline, setting_rows
from deckforge.exports.workbook.table import GREY, Column, Look, Table, tint
from deckforge.model.deck import Setup

SETTINGS = "Settings"
CATEGORY_LIST = "Lists"


def workbook_bytes(
    setup: Setup, cards: CardRows, left_over: Sequence[Row] = (), baseline: Baseline | None = None
) -> bytes:
    """`baseline` is needed only to name a game file of the user's own."""
    words = words_for(setup, "workbook")
    book = Workbook()
    book.remove(book.worksheets[0])
    questions = add_cards(book, cards, setup.categories, words)
    _add_settings(book, setup, baseline or bundled_baseline(setup), words)
    if left_over:
        add_left_over(book, left_over, setup.categories, words)
    _offer_categories(book, questions, [category.name for category in setup.categories])
    return saved(book)


def _add_settings(book: Workbook, setup: Setup, baseline: Baseline, words: Words) -> None:
    columns = [Column("Setting", 30), Column("Value", 32), Column(words("help"), 84)]
    table = Table(book, SETTINGS, columns)
    for number, row in enumerate(setting_rows(setup, baseline, words), 2):
        fill = row.color and tint(row.color)
        table.add([(row.key, Look(fill=fill)), (row.value, Look()), (row.help, Look(ink=GREY))])
        if row.choices:
            table.offer(f"B{number}", f'"{",".join(row.choices)}"')


def _offer_categories(book: Workbook, questions: Table, names: list[str]) -> None:
    """A typed list holds 255 characters and no comma or quote; other names need a sheet."""
    choices = f'"{",".join(names)}"'
    if len(choices) > 255 or any(
        set(name) & set(',;"') or not name.isprintable() for name in names
    ):
        table = Table(book, CATEGORY_LIST, [Column("Names", 30)])
        for name in names:
            table.add([(name, Look())])
        table.sheet.sheet_state = "hidden"
        choices = f"{CATEGORY_LIST}!$A$2:$A${len(names) + 1}"
    questions.offer("B2:B1048576", choices)
