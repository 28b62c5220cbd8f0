"""A short text alone in its row, such as `Card 3` or `Art`, heads the rows below it."""

import re

from deckforge.model.draft import Entry
from deckforge.model.place import Place
from deckforge.reading.grid import Sheet
from deckforge.reading.headings import Role, heading_of
from deckforge.reading.layouts.header import Header

_LONGEST = 40


class Captions:
    def __init__(self, sheet: Sheet, first: Header, numbers: list[int], is_alone: bool) -> None:
        """A caption only says what no column does."""
        roles = {Role.CARD, Role.CATEGORY} if is_alone else {Role.CARD}
        roles -= first.blocks[0].others.keys()
        found = {n: _caption(sheet, n) for n in numbers if len(sheet.rows[n]) == 1}
        self._by_row = {n: each for n, each in found.items() if each and each[0] in roles}
        self.current: dict[Role, Entry] = {}
        # Above the first headings stands either the first caption or the sheet's title.
        opening = _caption(sheet, max((n for n in sheet.rows if n < first.row), default=0))
        if opening and opening[0] in [role for role, _entry in self._by_row.values()]:
            self.current[opening[0]] = opening[1]

    def take(self, number: int) -> bool:
        if caption := self._by_row.get(number):
            self.current[caption[0]] = caption[1]
        return bool(caption)


def _caption(sheet: Sheet, number: int) -> tuple[Role, Entry] | None:
    row = sheet.rows.get(number, {})
    if len(row) != 1 or not any(len(sheet.rows.get(number + step, ())) > 1 for step in (1, 2)):
        return None
    ((column, cell),) = row.items()
    text = cell.text
    if len(text) > _LONGEST or "?" in text or text[:1] == "(" or not any(map(str.isalpha, text)):
        return None
    is_card = heading_of(re.sub(r"\d+", "", text)).role is Role.CARD
    entry = Entry(text.rstrip(":"), Place(sheet.name, number, column))
    return Role.CARD if is_card else Role.CATEGORY, entry
