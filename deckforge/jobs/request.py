"""Which deck a job works on, and the choices that change how it is read and fitted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class DeckRequest:
    path: Path

    # Reading, for when guessing fails.
    encoding: str | None = None
    columns: str | None = None
    sheet: str | None = None

    # These win over the Settings sheet.
    game: str | None = None
    language: str | None = None
    rules: Mapping[str, str] = field(default_factory=dict)

    # These decide what fits on a card.
    card_size: str | None = None
    style: str | None = None
    fonts: tuple[Path, ...] = ()
    profile: str | None = None
    variants_on_front: bool = False
