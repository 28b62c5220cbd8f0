"""Who plays, and what they agree on before the match."""

from typing import Annotated

from pydantic import Field

from deckforge.model.base import Frozen

Share = Annotated[float, Field(ge=0, le=1)]

BOT_ACCURACY = 0.6
PAWN_COLORS = ("#e03131", "#1c7ed6", "#2f9e44", "#f59f00", "#9c36b5", "#0c8599")  # by seat


class Player(Frozen):
    """`accuracy` is a bot's chance of a right answer: one for all, or one per category."""

    name: Annotated[str, Field(min_length=1)]
    bot: bool = False
    accuracy: Share | tuple[Share, ...] = BOT_ACCURACY

    def accuracy_in(self, category: int) -> float:
        return self.accuracy[category] if isinstance(self.accuracy, tuple) else self.accuracy


class Precision(Frozen):
    """How exact an open answer must be. Case, accents and punctuation never count."""

    surname_alone: bool = True
    year_tolerance: Annotated[int, Field(ge=0)] = 0


class Table(Frozen):
    players: tuple[Player, ...]  # clockwise
    open_answers: bool = False
    precision: Precision = Field(default_factory=Precision)
    minutes: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
