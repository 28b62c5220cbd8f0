"""A question's cells, found but not yet understood: what every layout is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import Place
from deckforge.reading.grid import Cell
from deckforge.reading.headings import Role


class Spot(NamedTuple):
    cell: Cell
    place: Place

    def entry(self) -> Entry:
        return Entry(self.cell.text, self.place, self.cell.oddity)


@dataclass(slots=True, eq=False)
class Record:
    text: Spot
    variants: list[Spot]
    category: Entry
    card: Entry | None = None
    number: Entry | None = None  # may count the cards, or only the questions
    keys: list[Entry] = field(default_factory=list)
    packed: bool = False  # the one variant cell holds them all
    correct_first: bool = False  # the variants came as a correct one and wrong ones
    letters: tuple[int, ...] = ()  # the variants' indexes by their headings, if a column is unused
    remarks: dict[Role, str] = field(default_factory=dict)  # explanation, difficulty, ignore
    hidden: bool = False
    marks: list[Mark] = field(default_factory=list)

    @property
    def is_blank(self) -> bool:
        spots = (self.text, *self.variants)
        return not self.text.cell.text and not any(
            spot.cell.text or spot.cell.oddity for spot in spots
        )


@dataclass(slots=True)
class Page:
    """What one sheet gave. `understood` and `marked_by` are for the line that tells the user."""

    name: str | None
    records: list[Record]
    understood: list[str]
    language: str | None = None
    has_categories: bool = True  # if not, the sheet's name is the category
    marked_by: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
