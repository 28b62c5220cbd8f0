"""The games as a deck stores them: each one's name, category counts, options and look.

`Game` is the one list of games. All else about a game is in its spec, `games/NAME/spec.py`.
"""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from deckforge.model.base import Color, Frozen, Template
from deckforge.model.errors import BadChoiceError

CATEGORIES_ON_A_CARD = tuple(range(2, 9))
ARTWORK = ("logo_picture", "cover", "font_files")  # the fields of a game that hold whole files
COUNTRIES = 5  # the pathways game's first five categories; a sixth belongs to the logo

CategoryNumber = Annotated[int, Field(ge=1, le=6)]
Spoke = tuple[CategoryNumber, CategoryNumber]


class RingOptions(Template):
    extra_turn: Literal["owned", "any"] = "owned"
    direction: Literal["either", "clockwise"] = "either"


class RingBoard(Template):
    """Each corner's spoke, clockwise from the top left, as category numbers from outside in."""

    spokes: tuple[Spoke, Spoke, Spoke, Spoke] = ((4, 2), (5, 3), (2, 6), (1, 5))


class PathwaysOptions(Template):
    slots: Annotated[int, Field(ge=2, le=6)] = 3
    logo_asks: Literal["country", "sixth"] = "country"
    wrong_answer: Literal["stay", "retreat", "gate"] = "stay"


class GameLook(Frozen):
    """What every game stores. A game adds its `rule_set`, and its `options` if it has any."""

    plain_name: ClassVar[str]  # of its package in games/, and of its file in templates/games/
    category_counts: ClassVar[tuple[int, ...]]
    usual_count: ClassVar[int]  # of a new deck's categories
    has_board: ClassVar[bool] = True

    name: str = "own"
    color: Color = "#1d2142"
    accent: Color = "#f4b62b"
    logo: str = "star"  # an icon's name
    logo_picture: str | None = None  # a PNG or JPEG in base64, so that an export is complete
    words: dict[str, str] = Field(default_factory=dict)  # replacements, keyed `area.key`
    theme: str | None = None  # without one: drawn as the classic one, in exactly these colours
    cover: str | None = None  # as logo_picture
    font: str | None = None  # a family's name
    font_files: tuple[str, ...] | None = None  # its files in base64, unless it is an installed one
    edition: str | None = None
    barcode: str | None = None  # EAN-13

    @property
    def option_values(self) -> dict[str, object]:
        """The rule options in force, by name."""
        return dict(getattr(self, "options", {}))

    def check_options(self, categories: int) -> None:
        """Refuses an option that a deck with this many categories cannot have."""


class RingGame(GameLook):
    plain_name = "ring"
    category_counts = (6,)
    usual_count = 6

    rule_set: Literal["ring"] = "ring"
    options: RingOptions = Field(default_factory=RingOptions)
    board: RingBoard = Field(default_factory=RingBoard)


class PathwaysGame(GameLook):
    plain_name = "pathways"
    category_counts = (5, 6)
    usual_count = 5

    rule_set: Literal["pathways"] = "pathways"
    options: PathwaysOptions = Field(default_factory=PathwaysOptions)

    def check_options(self, categories: int) -> None:
        if self.options.logo_asks == "sixth" and categories <= COUNTRIES:
            raise BadChoiceError(
                "The rule logo_asks=sixth needs a sixth category, and this deck has five. "
                "Add one, or choose logo_asks=country."
            )


class CardsOnly(GameLook):
    """For a number of categories that no board takes: the cards print and can be proofread."""

    plain_name = "cards"
    category_counts = CATEGORIES_ON_A_CARD
    usual_count = 6
    has_board = False

    rule_set: Literal["none"] = "none"


# A deck that names no game gets the first that takes its categories. So a new game goes last, where
# it changes no existing deck.
Game = Annotated[RingGame | PathwaysGame | CardsOnly, Field(discriminator="rule_set")]

GAMES: dict[str, type[Game]] = {
    game.model_fields["rule_set"].default: game for game in get_args(get_args(Game)[0])
}
USUAL_GAME = next(iter(GAMES.values())).plain_name  # for a new deck
RULE_OPTIONS = frozenset(
    option
    for game in GAMES.values()
    if (field := game.model_fields.get("options"))
    for option in getattr(field.annotation, "model_fields", ())
)


def choose_plain_game(categories: int) -> str:
    """The template of a deck that has this many categories and names no game."""
    fitting = (game for game in GAMES.values() if categories in game.category_counts)
    return next(fitting, CardsOnly).plain_name
