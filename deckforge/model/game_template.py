"""A file of templates/games/, as its author wrote it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from deckforge.model.base import Template
from deckforge.model.game import GAMES, RingBoard

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

if TYPE_CHECKING:
    RuleSetName = str
else:
    RuleSetName = Literal[tuple(GAMES)]


class CategoryTemplate(Template):
    name: Name
    id: Name | None = None
    names: dict[str, Name] = Field(default_factory=dict)  # by language
    aliases: tuple[Name, ...] = ()
    color: str | None = None
    icon: str | None = None
    code: Annotated[str, Field(min_length=1, max_length=3)] | None = None
    optional: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.names.values(), *self.aliases)


class GameTemplate(Template):
    """Without `categories`, the game takes the spreadsheet's own."""

    format: Literal["deckforge-game"] = "deckforge-game"
    version: Literal[1] = 1
    rule_set: RuleSetName
    title: Name | None = None
    language: str | None = None  # of the categories' `name`s
    color: str | None = None
    accent: str | None = None
    logo: str | None = None
    logo_picture: str | None = None  # a file beside the template
    colors: tuple[str, ...] = ()  # for categories that have none of their own, in order
    icons: tuple[str, ...] = ()
    options: dict[str, Any] = Field(default_factory=dict)
    board: RingBoard | None = None
    words: dict[str, Any] = Field(default_factory=dict)
    categories: tuple[CategoryTemplate, ...] = ()

    @model_validator(mode="after")
    def _categories_fit_the_rules(self) -> Self:
        counts = GAMES[self.rule_set].category_counts
        needed = sum(not category.optional for category in self.categories)
        if self.categories and not {needed, len(self.categories)} <= set(counts):
            raise ValueError(
                f"the rule set “{self.rule_set}” takes {' or '.join(map(str, counts))} "
                f"[[categories]], not {len(self.categories) if needed in counts else needed}"
            )
        if any(category.optional for category in self.categories[:-1]):
            raise ValueError("only the last of the [[categories]] can be optional")
        return self

    @model_validator(mode="after")
    def _spokes_fit_the_rules(self) -> Self:
        owners = [name for name, game in GAMES.items() if "board" in game.model_fields]
        if self.board and self.rule_set not in owners:
            raise ValueError(
                f"only the rule set “{'” or “'.join(owners)}” has a [board] table. Remove it"
            )
        if self.board and len({number for spoke in self.board.spokes for number in spoke}) < 6:
            raise ValueError("“board.spokes” must use each of the numbers 1 to 6 at least once")
        return self
