"""What a check reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from deckforge.model.place import NOWHERE, Place

if TYPE_CHECKING:
    from deckforge.model.edits import Fix


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Finding:
    """`card` and `category` (its id) are set when the finding belongs to one."""

    code: str
    severity: Severity
    message: str
    place: Place = NOWHERE
    card: int | None = None
    category: str | None = None
    fix: "Fix | None" = None
    language: str | None = None  # of the edition that was checked
    other: tuple[int, str] | None = None  # the card and category of a second question that it names
    word: str | None = None  # the one that looks misspelt

    def as_json(self) -> dict[str, object]:
        return {
            "code": self.code,
            "severity": self.severity.value,
            "message": self.message,
            **self.place.as_json(),
            "card": self.card,
            "category": self.category,
            "fix": self.fix and self.fix.as_json(),
            "language": self.language,
        }
