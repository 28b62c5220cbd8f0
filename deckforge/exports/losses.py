"""Warnings about what a target cannot hold, each by the cell that it comes from."""

from collections.abc import Iterator
from typing import NamedTuple

from deckforge.model.draft import Arrangement, DraftQuestion, Entry


class Slot(NamedTuple):
    question: DraftQuestion  # unlike a finished question, it knows each variant's cell
    card: int
    category: str

    @property
    def name(self) -> str:
        return str(self.question.text.place) or f"card {self.card} ({self.category})"

    def loss(self, entry: Entry, message: str) -> str:
        """A deck read from JSON may have no cell to name, so the card is named too."""
        where = filter(None, (str(entry.place), f"card {self.card}", self.category))
        return f"{', '.join(where)}: {message}"


def list_slots(arrangement: Arrangement) -> Iterator[Slot]:
    for card in arrangement.cards:
        for category, question in zip(arrangement.setup.categories, card.questions, strict=True):
            if question:
                yield Slot(question, card.number, category.name)
