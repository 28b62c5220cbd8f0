"""Sets a game's rule options, and names the valid choices for a wrong one."""

from typing import get_args

from deckforge.model.base import Template
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import Game
from deckforge.model.text import fold, quote, suggest_name


def list_rule_choices(game: Game) -> dict[str, list[str]]:
    """Each of the game's rule options with its valid values."""
    return {key: _list_values(_get_options_model(game), key) for key in game.option_values}


def parse_rule_key(text: str) -> str:
    return fold(text).replace(" ", "_")


def set_rule(game: Game, key: str, value: str) -> Game:
    if not game.has_board:
        raise BadChoiceError(
            f"There is no rule option {quote(key)}: this deck has cards but no board. "
            "The ring game takes 6 categories, and the pathways game 5 or 6."
        )
    if not (choices := list_rule_choices(game)):
        raise BadChoiceError(f"The {game.rule_set} game has no rule options. Remove {quote(key)}.")
    if (option := parse_rule_key(key)) not in choices:
        listed = ", ".join(f"{name}={'|'.join(values)}" for name, values in choices.items())
        raise BadChoiceError(
            f"The {game.rule_set} game has no rule option {quote(key)}."
            f"{suggest_name(key, choices)} Choose from {listed}."
        )
    if (choice := value.strip().lower()) not in choices[option]:
        raise BadChoiceError(
            f"The rule option {option} cannot be {quote(value)}."
            f"{suggest_name(value, choices[option])} Choose from {', '.join(choices[option])}."
        )
    options = _get_options_model(game).model_validate(game.option_values | {option: choice})
    return game.model_copy(update={"options": options})


def _get_options_model(game: Game) -> type[Template]:
    return type(dict(game)["options"])


def _list_values(options: type[Template], key: str) -> list[str]:
    field = options.model_fields[key]
    if field.annotation is int:
        lowest, highest = field.metadata
        return [str(number) for number in range(lowest.ge, highest.le + 1)]
    return list(get_args(field.annotation))
