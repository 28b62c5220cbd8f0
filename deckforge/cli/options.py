"""Options that several commands share, and the types of their values."""

import math
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from deckforge.cli.terminal import notify
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import is_decoded, locate_deck
from deckforge.model.text import quote

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def parse_rules(pairs: tuple[str, ...]) -> dict[str, str]:
    rules = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write “{pair}” as KEY=VALUE, such as direction=clockwise")
        rules[key.strip()] = value.strip()
    return rules


def combine_options(*options: Decorator) -> Decorator:
    """`--help` lists them in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


game_option = click.option(
    "--game",
    metavar="NAME|FILE",
    help="ring, pathways, film, ambassadors, cards, or your own template.",
)
card_size_option = click.option(
    "--card-size", metavar="SIZE", help="poker, bridge, tarot, or mm such as 63x88."
)
font_option = click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font for letters that the main font lacks. May be repeated.",
)
table_options = combine_options(
    click.option("--sheet", metavar="NAME", help="Read only this sheet."),
    click.option("--columns", metavar="LIST", help="Name the columns: question=C,a=D,b=E,c=F."),
    click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250."),
)
# How a deck is read and fitted. They have the names of a DeckRequest's fields.
reading_options = combine_options(
    game_option,
    click.option(
        "--language",
        metavar="CODE",
        help="An edition such as pt, or the questions' language if there are no translations. "
        "validate, fix, print and export also take: all.",
    ),
    click.option(
        "--rule",
        "rules",
        multiple=True,
        metavar="KEY=VALUE",
        callback=lambda _context, _option, pairs: parse_rules(pairs),
        help="Change a rule, as in direction=clockwise. May be repeated.",
    ),
    table_options,
    card_size_option,
    click.option("--theme", metavar="NAME", help="classic, children, elegant or modern."),
    click.option("--style", metavar="NAME|FILE", help="classic, ink-saver, or your own template."),
    font_option,
)
_request_options = combine_options(
    click.argument("deck", required=False),
    click.option("--deck", "deck_option", metavar="DECK", help="A file, or a sample's name."),
    reading_options,
)

force_option = click.option(
    "--force", is_flag=True, help="Replace even a workbook or Word file of your own."
)

profile_option = click.option(
    "--profile",
    metavar="NAME|FILE",
    help="For a print shop: shop, drivethru, mpc, gamecrafter, or your own template.",
)
explanations_option = click.option(
    "--explanations", is_flag=True, help="Put each explanation on the back, where it fits."
)
variants_on_front_option = click.option(
    "--variants-on-front", is_flag=True, help="Put the variants, none bold, on the front too."
)


def split_lists(
    _context: click.Context, _option: click.Parameter, lists: tuple[str, ...]
) -> tuple[str, ...]:
    """The callback of an option that may be repeated, or list its values with commas."""
    return tuple(" ".join(lists).replace(",", " ").split())


def deck_options(*, fallback: str | None = None, outcome: str | None = None) -> Decorator:
    """Pass the command a `request`. `fallback` and `outcome` are those of `locate_deck`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_request(deck: str | None, deck_option: str | None, **options: Any) -> None:
            if deck and deck_option and deck != deck_option:
                raise click.UsageError("Name the deck once: as an argument or with --deck.")
            name = deck or deck_option
            path = locate_deck(name, fallback=fallback, outcome=outcome, notify=notify)
            choices = {
                f.name: options.pop(f.name) for f in fields(DeckRequest) if f.name in options
            }
            command(request=DeckRequest(path, **choices), **options)

        return _request_options(with_request)

    return decorate


class _Text(click.types.StringParamType):
    """Words that are printed or saved, unlike a path, which may hold any bytes."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not is_decoded(value):
            self.fail(
                f"{quote(value)} is not in this terminal's encoding. Set the terminal to UTF-8 "
                "and the environment variable PYTHONUTF8 to 1, or leave out the accents.",
                param,
                ctx,
            )
        return super().convert(value, param, ctx)


TEXT = _Text()


class Number(click.FloatRange):
    """Click's own lets `nan` through any range, and `inf` through an open one."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number
