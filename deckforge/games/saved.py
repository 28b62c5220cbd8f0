"""A saved match. It holds its own copy of the deck, so no edit to the workbook can strand it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from deckforge.games.match import Match
from deckforge.games.state import Action
from deckforge.games.stopwatch import Stopwatch
from deckforge.games.table import Table
from deckforge.model.base import Frozen
from deckforge.model.deck import Deck


class SavedMatch(Frozen):
    format: Literal["deckforge-match"] = "deckforge-match"
    version: Literal[1] = 1
    seed: int
    table: Table
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    log: tuple[tuple[str, bool | int | str | None], ...]
    file_digest: str  # of the deck's file, to notice a change
    deck: Deck

    @classmethod
    def of(cls, match: Match, file_digest: str) -> Self:
        return cls(
            seed=match.seed,
            table=match.table,
            seconds=round(match.stopwatch.elapsed, 1),
            log=tuple(match.log),
            file_digest=file_digest,
            deck=match.deck,
        )

    def replayed(self, deck: Deck | None = None) -> Match:
        log = map(Action._make, self.log)
        stopwatch = Stopwatch(self.seconds)
        return Match(deck or self.deck, self.table, self.seed, log=log, stopwatch=stopwatch)
