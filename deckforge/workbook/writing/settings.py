"""The rows of the Settings sheet.

A rule, colour or icon that the deck would get anyway is left empty, so that renaming a category or
changing the game later does not trip over a setting that nobody chose.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckforge.catalog.rule_options import rule_choices
from deckforge.catalog.templates import template_names
from deckforge.catalog.words import Words
from deckforge.deck.setup import new_setup
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.workbook.settings_sheet import FORMAT


class Baseline(NamedTuple):
    """What the Game row says, and the setup which that row alone gives."""

    game: str
    setup: Setup


class SettingRow(NamedTuple):
    key: str
    value: str
    help: str
    choices: Sequence[str] = ()
    color: str | None = None


def bundled_baseline(setup: Setup) -> Baseline:
    """The deck's own game if that is bundled and keeps its categories, else the plain one."""
    names = [category.name for category in setup.categories]
    if (game := setup.game.name) in template_names("games"):
        with suppress(BadChoiceError):
            plain = new_setup(setup.title, game=game, categories=names)
            same_names = [category.name for category in plain.categories] == names
            if same_names and plain.game.rule_set == setup.game.rule_set:
                return Baseline(game, plain)
    game = setup.game.plain_name
    return Baseline(game, new_setup(setup.title, game=game, categories=names))


def setting_rows(
    setup: Setup, baseline: Baseline, words: Words, version: int
) -> Iterator[SettingRow]:
    def unless_usual(key: str, value: object, usual: object, help_: str) -> SettingRow:
        written = "" if value == usual else str(value)
        return SettingRow(key, written, words("help_default", help=help_, default=usual))

    games = template_names("games")
    yield SettingRow("Title", setup.title, words("help_title"))
    yield SettingRow("Language", setup.language, words("help_language"))
    yield SettingRow("Game", baseline.game, words("help_game", choices=", ".join(games)), games)
    yield SettingRow("Credits", setup.credits or "", words("help_credits"))
    yield SettingRow("Card size", setup.card_size or "", words("help_card_size"))
    options, usual_options = setup.game.option_values, baseline.setup.game.option_values
    for key, choices in rule_choices(setup.game).items():
        help_ = words(f"help_rule_{key}")
        row = unless_usual(f"Rule: {key}", options[key], usual_options[key], help_)
        yield row._replace(choices=choices)
    for label, field in (("Colour", "color"), ("Icon", "icon")):
        for own, usual in zip(setup.categories, baseline.setup.categories, strict=True):
            values = getattr(own, field), getattr(usual, field)
            row = unless_usual(f"{label}: {own.name}", *values, words(f"help_{field}"))
            yield row._replace(color=own.color)
    yield SettingRow("Format", f"{FORMAT} {version}", words("help_format"))
