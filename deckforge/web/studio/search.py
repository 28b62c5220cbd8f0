"""The cards that a search and the filters leave."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import UnreadableFileError
from deckforge.model.findings import Finding
from deckforge.proofreading.notebook import PlacedFlag
from deckforge.web.studio.snapshot import Snapshot
from deckforge.workbook.refusal import MAX_QUESTIONS

FLAGGED = "flag"  # a filter beside the severities and the codes

_CARD_NUMBER = re.compile(r"(?:card|no\.?)?\s*#?\s*0*(\d+)")
_CELL = re.compile(r"(?:.+!)?[a-z]{1,3}\d+")
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'"}
    | dict(zip("ıłđðø-‐–—", "ilddo    ", strict=True))
)
_AROUND_A_WORD = ".,;:?!\"'“”„()"


class CardFilter:
    """`finding` is a severity, a code or FLAGGED. A category narrows both it and the search."""

    def __init__(
        self, snapshot: Snapshot, search: str = "", category: str = "", finding: str = ""
    ) -> None:
        self.snapshot, self.report = snapshot, snapshot.report
        self._search, self._category, self._finding = search.strip().lower(), category, finding
        self._words = [word.strip(_AROUND_A_WORD) or word for word in _simplify(search).split()]
        self._is_cell = bool(_CELL.fullmatch(self._search))

    def list_numbers(self) -> list[int]:
        """A card whose number was typed comes first."""
        typed = found[1] if (found := _CARD_NUMBER.fullmatch(self._search)) else None
        kept = [n for n in self.snapshot.cards if self._keeps(n, named=str(n) == typed)]
        return sorted(kept, key=lambda number: str(number) != typed)

    def list_findings(self, number: int | None) -> list[Finding]:
        """Under None are those that no card can show."""
        findings = (
            [each for each in self.report.findings if each.card not in self.snapshot.cards]
            if number is None
            else self.report.by_card.get(number, ())
        )
        return [
            finding
            for finding in findings
            if self._finding in ("", finding.severity, finding.code)
            and (not self._category or finding.category in (self._category, None))
        ]

    def list_flags(self, number: int) -> list[PlacedFlag]:
        return [
            each for each in self.flags.get(number, ()) if self._category in ("", each.category)
        ]

    def list_found(self, number: int) -> Iterator[str]:
        """The categories of the card's questions that the search and the category leave."""
        for category, question in self.snapshot.list_slots(number):
            if self._category in ("", category) and self._is_found(question):
                yield category

    @cached_property
    def flags(self) -> dict[int | None, list[PlacedFlag]]:
        by_card: dict[int | None, list[PlacedFlag]] = {}
        with suppress(UnreadableFileError):  # Proofread says what is wrong with the notes
            for placed in self.snapshot.list_flags():
                by_card.setdefault(placed.card, []).append(placed)
        return by_card

    def _keeps(self, number: int, *, named: bool) -> bool:
        marks = self.list_flags if self._finding == FLAGGED else self.list_findings
        if self._finding and not marks(number):
            return False
        return named or not self._words or any(self.list_found(number))

    def _is_found(self, question: DraftQuestion) -> bool:
        entries = (question.text, *question.variants, question.detail("explanation"))
        if self._is_cell:
            cells = (name for e in entries for name in (str(e.place), e.place.cell or ""))
            if self._search in map(str.lower, cells):
                return True
        text = _simplify(" ".join([entry.text for entry in entries]))
        return all(word in text for word in self._words)


@lru_cache(maxsize=MAX_QUESTIONS)
def _simplify(text: str) -> str:
    """Without case, accents and hyphens. Other signs count: C++ is not C."""
    if text.isascii():
        return text.lower().replace("-", " ")
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
