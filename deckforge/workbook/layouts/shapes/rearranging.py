"""Makes a plain table, with a question in each row, of a sheet that has another shape.

Each step undoes one habit, so they combine: a quiz-show board is turned, and is then blocks side
by side. A step acts only where the cells that ask form its pattern. What the columns then hold,
and whether they show a key, is left to the reader of tables.
"""

from collections.abc import Iterator
from itertools import permutations

from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import Role
from deckforge.workbook.heaps import is_headings
from deckforge.workbook.layouts.column_kinds import names_key
from deckforge.workbook.layouts.header import Header, find_header
from deckforge.workbook.layouts.named_columns import REARRANGED
from deckforge.workbook.layouts.question_cells import SheetReading
from deckforge.workbook.layouts.shapes.answer_grids import join_answer_sheet, join_answers_below
from deckforge.workbook.layouts.shapes.blocks import (
    runs_across,
    split_blocks,
    split_lists,
    split_topics,
    turn,
)
from deckforge.workbook.layouts.shapes.forms import join_forms
from deckforge.workbook.layouts.shapes.numbered_answers import join_by_number
from deckforge.workbook.layouts.shapes.odd_columns import drop_fillers, swap_clues
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRows,
    is_question,
    place_rows,
)
from deckforge.workbook.layouts.shapes.rounds import join_rounds
from deckforge.workbook.layouts.shapes.stacks import join_stacks, join_wrong_ones
from deckforge.workbook.layouts.text.passages import UNCLEAR
from deckforge.workbook.translations.columns import split_languages

_SAMPLED_ROWS, _MOST_SHEETS = 300, 200
_WIDEST = 16_384  # as in a spreadsheet; a wider line of text has no shape


class Rearrangement:
    """`sheets` are a workbook's, each as a plain table if it had one of the shapes."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = sheets
        self._changed: dict[str | None, PlacedRows] = {}
        if any(sheet.is_document or sheet.origins for sheet in sheets):
            return
        if any(len(row) > _WIDEST for sheet in sheets for row in sheet.rows.values()):
            return
        for sheet in sheets:
            sheet.drop_covered_cells()
        pairs = [*_pair_with_answers(sheets)]
        joined = {asking.name: table for asking, _, table in pairs}
        answering = {sheet.name for _, sheet, _ in pairs}
        tables = [
            self._make_table(s, joined.get(s.name)) for s in sheets if s.name not in answering
        ]
        if self._changed and split_languages(sheets, None, is_bank=True).translated:
            self._changed = {}  # the second block is the first in another language
        else:
            self.sheets = tables

    def _make_table(self, sheet: Sheet, joined: PlacedRows | None) -> Sheet:
        table = _rearrange(joined or place_rows(sheet, _SAMPLED_ROWS), sheet)
        if table.steps and not joined and len(sheet.rows) > _SAMPLED_ROWS:
            table = _rearrange(place_rows(sheet), sheet)
        if table.steps:
            sheet = table.make_sheet(sheet)
            self._changed[sheet.name] = table
        return sheet

    def describe(self, readings: list[SheetReading]) -> None:
        """What a reading says of the table's rows and columns would mean nothing to the author."""
        for reading in (reading for reading in readings if reading.name in self._changed):
            table = self._changed[reading.name]
            for record in reading.records:
                record.unfit = UNCLEAR if record.text.place in table.unclear else record.unfit
            reading.understood = [*filter(None, table.steps)]
            reading.is_rearranged, reading.first_rows = True, []
            reading.language = None if reading.language == "en" else reading.language
            reading.offers = tuple(
                offer._replace(columns=f"{offer.columns},split={REARRANGED}")
                for offer in reading.offers
            )


def _pair_with_answers(sheets: list[Sheet]) -> Iterator[tuple[Sheet, Sheet, PlacedRows]]:
    """One sheet may answer any other, or `Round 2 answers` the sheet `Round 2`."""
    named = [
        [first, second]
        for first, second in permutations(sheets[:_MOST_SHEETS], 2)
        if f" {first.name} " in f" {second.name} " and names_key(second.name or "")
    ]
    is_one_to_one = len({sheet.name for pair in named for sheet in pair}) == 2 * len(named) > 0
    for group in named if is_one_to_one else [sheets]:
        if found := join_answer_sheet(group) or join_by_number(group):
            yield found


def _rearrange(table: PlacedRows, sheet: Sheet) -> PlacedRows:
    header = None if table.steps else find_header(sheet)
    header = header if header and _stands_first(header, sheet) else None
    block = header.blocks[0] if header else None
    if header and len(header.blocks) > 1 and not runs_across(table):
        return table  # the headings say it all
    if not (table.steps or (block and Role.QUESTION in block.others and block.answer_columns)):
        table = join_answers_below(table) or (turn(table) if runs_across(table) else table)
    if not table.steps:
        table = (swap_clues(table, block) if block else drop_fillers(table)) or table
    is_one_block = (
        block and Role.QUESTION in block.others and block.keys and len(block.variants) > 2
    )
    blocks = (
        [] if is_one_block else split_blocks(table, lambda x: not table.steps and sheet.hides(x))
    )
    if blocks:
        return join_rounds(table.follow([], "blocks of questions side by side"), blocks) or table
    table = table if block else split_lists(table) or split_topics(table) or table
    joined = join_wrong_ones(table, block) if block and not table.steps else None
    table = joined or join_stacks(table, block) or join_forms(table) or table
    return join_rounds(table) or table


def _stands_first(header: Header, sheet: Sheet) -> bool:
    """Below a question, `A | Lima | B | Quito` only looks like headings."""
    above = (cell for n, row in sheet.rows.items() if n < header.row for cell in row.values())
    return Role.QUESTION in header.blocks[0].others or (
        is_headings(sheet, header) and not any(is_question(cell.text) for cell in above)
    )
