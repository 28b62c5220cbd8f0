"""The option that names the columns where guessing fails: `question=C,a=D,b=E,c=F`."""

import re
from itertools import islice

from deckforge.model.errors import BadChoiceError
from deckforge.model.place import parse_column
from deckforge.model.text import fold, quote
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import Heading, Role, read_heading
from deckforge.workbook.layouts.columns import Block, find_blocks, read_headings
from deckforge.workbook.layouts.header import SEARCHED_ROWS, Header, add_rows_above

EXAMPLE = "--columns card=A,category=B,question=C,a=D,b=E,c=F"
REARRANGED = "table"
_NAMES = (
    "card, category, question, a, b, c, d, answers, correct, wrong1, "
    "explanation, header, from, mark, split"
)


class NamedColumns:
    """A column is given by its letter or its heading. `header=N` gives the headings' row, or 0.

    `from=0` says that the keys are numbers which count from 0. `picture=none` leaves the
    pictures that a column names off the cards. `split=table` says that the letters are those of
    the plain table which is made of a heap in another shape. `mark=ok` names what marks a
    right variant.
    """

    def __init__(self, option: str) -> None:
        self._row: int | None = None
        self.keys_from: int | None = None
        self.skips_pictures = self.rearranges = False
        self.mark: str | None = None
        self._named: dict[Heading, str] = {}
        for pair in filter(str.strip, re.split("[,;]", option)):
            name, _, value = (part.strip() for part in pair.partition("="))
            if name == "header" and re.fullmatch("[0-9]{1,7}", value):
                self._row = int(value)
            elif name == "from" and value in ("0", "1"):
                self.keys_from = int(value)
            elif name == "mark" and value:
                self.mark = value
            elif (name, value) == ("picture", "none"):
                self.skips_pictures = True
            elif (name, value) == ("split", REARRANGED):
                self.rearranges = True
            elif value and (heading := read_heading(name)).role:
                self._named[Heading(heading.role, heading.letter)] = value
            else:
                raise BadChoiceError(
                    f"--columns cannot use {quote(pair)}. It knows {_NAMES}, as in {EXAMPLE}."
                )

    @property
    def names_columns(self) -> bool:
        return bool(self._named) or self._row is not None

    def header(self, sheet: Sheet) -> Header | None:
        for number in [self._row] if self._row is not None else islice(sheet.rows, SEARCHED_ROWS):
            row = sheet.rows.get(number, {})
            if (block := self._make_block(row)) is None:
                continue
            if self._row is not None:
                return Header(number, [block])
            answers = block.answer_columns or block.keys
            if block.question in row and any(column in row for column in answers):
                return add_rows_above(sheet, Header(number - _is_question(row, block), [block]))
        return None

    def _make_block(self, row: Row) -> Block | None:
        named = {self._find_column(value, row): heading for heading, value in self._named.items()}
        if 0 in named:
            return None
        if len(named) < len(self._named):
            raise BadChoiceError(
                "--columns names one column twice. If it is the right answer to every question, "
                "call it correct, and the other variants wrong1, wrong2 and so on."
            )
        taken = {(heading.role, heading.letter) for heading in named.values()}
        guessed = {
            column: heading
            for column, heading in read_headings(row).items()
            if heading.role and (heading.role, heading.letter) not in taken
        }
        if any(heading.role in (Role.VARIANT, Role.WRONG) for heading in named.values()):
            guessed = {x: h for x, h in guessed.items() if h.role is not Role.VARIANT}
        if (Role.CORRECT, None) in taken and Role.VARIANT in [
            h.role for h in (guessed | named).values()
        ]:
            guessed = {x: h for x, h in guessed.items() if h.role is not Role.ANSWER}
        blocks = find_blocks({}, {}, dict(sorted((guessed | named).items())))
        return blocks[0] if blocks else None

    @staticmethod
    def _find_column(value: str, row: Row) -> int:
        if re.fullmatch("[A-Za-z]{1,2}", value):
            return parse_column(value)
        return next((x for x, cell in row.items() if fold(cell.text) == fold(value)), 0)


def _is_question(row: Row, block: Block) -> bool:
    """In doubt it is: headings taken for a question get an error, but a lost question would not."""
    text = row[block.question].text
    bold = {row[column].is_bold() for column in block.answer_columns if column in row}
    card = row.get(block.others.get(Role.CARD, 0), EMPTY).text
    return len(bold) > 1 or "?" in text or len(text.split()) > 3 or any(map(str.isdigit, card))
