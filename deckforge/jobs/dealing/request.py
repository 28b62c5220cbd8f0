"""What to deal, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckforge.dealing.dealer import DealtCard
from deckforge.dealing.reasons import LeftOver
from deckforge.model.deck import Setup
from deckforge.model.draft import Settings

DEFAULT_NAME = "dealt.xlsx"


@dataclass(frozen=True)
class DealRequest:
    banks: Sequence[Path]
    out: str | Path = DEFAULT_NAME
    force: bool = False

    categories: Sequence[str] = ()
    seed: int = 1
    cards: int | None = None  # at most
    variants: int | None = None

    # These win over the banks' own Settings.
    title: str | None = None
    game: str | None = None
    language: str | None = None
    card_size: str | None = None
    fonts: tuple[Path, ...] = ()

    # Reading, for when guessing fails.
    encoding: str | None = None
    columns: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Deal:
    path: Path
    setup: Setup
    settings: Settings  # what the user or the banks chose of it
    cards: list[DealtCard]
    left_over: list[LeftOver]
    usable: dict[str, int]  # how many questions of each category could have gone on a card
    notes: list[str] = field(default_factory=list)  # what was understood and assumed
