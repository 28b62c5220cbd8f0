"""What a cell holds, with the look of each character, and the changes to a file's cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from itertools import groupby
from typing import NamedTuple, Protocol

from deckforge.model.errors import UnwritableFileError
from deckforge.model.place import Place
from deckforge.model.raised_text import Script
from deckforge.workbook.grid import SCRIPTS

_TOKEN = re.compile(r"\w+|\s+|.")


class RefusedEditError(UnwritableFileError):
    """An edit cannot be made safely. `places` are the questions that stand in its way."""

    def __init__(self, message: str, places: Sequence[Place] = ()) -> None:
        super().__init__(message)
        self.places = tuple(places)


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    starred: bool = False  # between **asterisks**
    # A run's own colour, size and so on, as XML names and attributes. None takes the cell's.
    font: tuple[tuple[str, str], ...] | None = None

    @property
    def script(self) -> Script | None:
        """Whether it is raised or lowered."""
        alignment = dict(self.font or ()).get("vertAlign", "")
        return next((script for name, script in SCRIPTS.items() if name in alignment), None)


@dataclass(frozen=True, slots=True)
class Content:
    text: str = ""  # as the reader gives it
    looks: tuple[Look, ...] = ()  # one for each character
    style: int = 0
    base: Look = Look()  # noqa: RUF009 (a tuple). What text typed into the empty cell would get.
    stored: str | None = None  # the file's own form of the value, so that a date moves as a date
    formula: str | None = None
    is_number: bool = False

    def part(self, start: int, end: int | None = None) -> "Content":
        if (text := self.text[start:end]) == self.text:
            return self
        return replace(self, text=text, looks=self.looks[start:end], stored=None)

    def with_text(self, text: str) -> "Content":
        """The words that remain keep their look, and a new word takes that of the one replaced."""
        if text == self.text:
            return self
        return replace(self, text=text, looks=tuple(self._carry_looks(text)), stored=None)

    def with_look(self, start: int = 0, end: int | None = None, **flags: bool) -> "Content":
        changed = [look._replace(**flags) for look in self.looks[start:end]]  # type: ignore[arg-type]
        looks = (*self.looks[:start], *changed, *self.looks[start + len(changed) :])
        if looks == self.looks:
            return self
        is_cell_style = len(set(looks)) == 1 and looks[0].font is None and "starred" not in flags
        return replace(self, looks=looks, stored=self.stored if is_cell_style else None)

    def without_formula(self) -> "Content":
        """Its text and look, to be written in another cell."""
        return replace(self, formula=None, stored=None)

    def without_text(self) -> "Content":
        return Content(style=self.style, base=self.base, is_number=self.is_number)

    def has(self, flag: str) -> bool:
        """A comma that was selected with its neighbour does not count."""
        marked = "".join(text for text, look in self.runs() if getattr(look, flag))
        return bool(marked) and (marked == self.text or bool(marked.strip(" \n\xa0.,;|/")))

    def runs(self) -> Iterator[tuple[str, Look]]:
        start = 0
        for look, same in groupby(self.looks):
            end = start + len(list(same))
            yield self.text[start:end], look
            start = end

    def _carry_looks(self, text: str) -> Iterator[Look]:
        counts = Counter(self.looks or [self.base])
        plain = min(counts, key=lambda look: (sum(look[:3]) + bool(look.script), -counts[look]))
        if len(counts) == 1:
            yield from [plain] * len(text)
            return
        start = 0
        for before, after in _align(_TOKEN.findall(self.text), _TOKEN.findall(text)):
            end = start + len(before)
            looks = self.looks[start:end]
            if not before:
                sides = self.looks[max(start - 1, 0) : start + 1]
                yield from [sides[0] if sides[:1] == sides[1:] else plain] * len(after)
            else:
                head = _count_shared_start(before, after)
                tail = _count_shared_start(before[head:][::-1], after[head:][::-1])
                gone = set(looks[head : len(looks) - tail] or looks)
                yield from looks[:head]
                yield from [gone.pop() if len(gone) == 1 else plain] * (len(after) - head - tail)
                yield from looks[len(looks) - tail :]
            start = end


def _align(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Each stretch of the old text, and what became of it. A respelt word is the same word."""
    gone = sorted(set(old) - set(new))
    words = [w if w in old else (*get_close_matches(w, gone, 1, 0.75), w)[0] for w in new]
    for kind, i, j, k, m in SequenceMatcher(None, old, words, autojunk=False).get_opcodes():
        if kind == "equal":
            yield from zip(old[i:j], new[k:m], strict=True)
        else:
            yield "".join(old[i:j]), "".join(new[k:m])


def _count_shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def join_contents(pieces: Sequence[Content], cell: Content) -> Content:
    """The pieces as one cell's content, with their asterisks written out."""
    filled = [piece for piece in pieces if piece.text]
    if not filled:
        return cell.without_text()
    if len(filled) == 1 and not filled[0].has("starred"):
        return filled[0]
    letters = [pair for piece in filled for pair in zip(piece.text, piece.looks, strict=True)]
    text, looks = "", list[Look]()
    for starred, run in groupby(letters, lambda pair: pair[1].starred):
        characters, own = zip(*run, strict=True)
        words, its_looks = "".join(characters), [look._replace(starred=False) for look in own]
        if starred and (bare := words.strip()):
            for edge in (words.index(bare) + len(bare), words.index(bare)):
                words = f"{words[:edge]}**{words[edge:]}"
                its_looks[edge:edge] = [its_looks[min(edge, len(its_looks) - 1)]] * 2
        text += words
        looks += its_looks
    return replace(cell, text=text, looks=tuple(looks), stored=None)


class Document(Protocol):
    """A file whose cells can be changed. It stays as it was read: `write` gives a new one."""

    keeps_bold: bool

    @property
    def has_formulas(self) -> bool: ...

    def get(self, place: Place) -> Content: ...

    def check(self, place: Place, content: Content) -> None:
        """Raises RefusedEditError if the cell cannot take it."""

    def write(self, patch: "Patch") -> bytes: ...


@dataclass
class Patch:
    """The cells that are to change. It reads like the document with those changes made."""

    document: Document
    cells: dict[Place, Content] = field(default_factory=dict)
    origins: dict[Place, Place] = field(default_factory=dict)  # where a moved cell comes from
    rows_from: dict[Place, Place] = field(default_factory=dict)  # where a moved row comes from
    grown: dict[str | None, tuple[int, int]] = field(default_factory=dict)  # last row, was and is
    new_columns: set[tuple[str | None, int]] = field(default_factory=set)
    deleted_pictures: set[Place] = field(default_factory=set)  # by the cell under their centre
    renamed_choices: dict[str | None, dict[str, str]] = field(default_factory=dict)  # by sheet

    def get(self, place: Place) -> Content:
        return self.cells[place] if place in self.cells else self.document.get(place)

    def put(self, place: Place, content: Content) -> None:
        if content != self.get(place):
            self.require_no_formula(place)
            self.document.check(place, content)
            self.cells[place] = content

    def put_text(self, place: Place, text: str) -> None:
        self.put(place, self.get(place).with_text(text))

    def note_moves(self, sources: dict[Place, Place]) -> None:
        """`sources` gives, for each cell, the one whose comment, link and picture it takes."""
        self.origins |= {to: self.origins.get(source, source) for to, source in sources.items()}

    def require_no_formula(self, place: Place) -> None:
        if self.get(place).formula is not None:
            raise RefusedEditError(
                f"{place} holds a formula, which deckforge does not overwrite. "
                "Make this change in the spreadsheet, or paste the formula's value there first."
            )
