"""The matches being played in the studio, one for each deck."""

from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from deckforge.jobs.design import card_design
from deckforge.jobs.matches import Sitting
from deckforge.jobs.request import DeckRequest
from deckforge.layout.look import Look
from deckforge.model.errors import BadChoiceError


@dataclass
class Tables:
    sittings: dict[Path, Sitting] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # told once, with the next view
    turn: Lock = field(default_factory=Lock)  # two clicks at once are taken one after the other

    def sitting_of(self, request: DeckRequest) -> Sitting:
        if sitting := self.sittings.get(request.path):
            return sitting
        raise BadChoiceError("No match is being played. Start one.")

    def look_of(self, request: DeckRequest) -> Look:
        """A match keeps the deck that it began with, whatever is saved meanwhile."""
        return card_design(request, self.sitting_of(request).match.deck).look
