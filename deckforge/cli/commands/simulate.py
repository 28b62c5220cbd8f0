"""`deckforge simulate`."""

import json
from typing import Any

import click

from deckforge.cli.options import Number, deck_options
from deckforge.cli.simulation_report import show_simulation
from deckforge.games.table import BOT_ACCURACY
from deckforge.jobs.simulating import USUAL_PLAYERS, SimulationOptions, dump_simulation, simulate
from deckforge.jobs.steps.loading import DeckRequest, load_deck

_USUAL = SimulationOptions()


@click.command("simulate", context_settings={"show_default": True})
@click.option(
    "--players", type=int, metavar="N", help=f"Players or teams; by default {USUAL_PLAYERS}."
)
@click.option(
    "--accuracy",
    "accuracies",
    multiple=True,
    metavar="P",
    help=f"The share of right answers, 0 to 1; by default {BOT_ACCURACY}. "
    "By player: 0.8,0.6. By category: History=0.5. May be repeated.",
)
@click.option(
    "--compare",
    "comparisons",
    multiple=True,
    metavar="KEY[=VALUES]",
    help="Try a rule option's values side by side: direction, or slots=2,4. May be repeated.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**7),
    default=_USUAL.games,
    metavar="N",
    help="Matches to play.",
)
@click.option(
    "--seed", type=int, default=_USUAL.seed, metavar="N", help="Another number gives other matches."
)
@click.option(
    "--pace",
    type=Number(1, 3600),
    default=_USUAL.pace,
    metavar="SECONDS",
    help="A question's time, with the roll and the move.",
)
@click.option(
    "--minutes",
    "lesson",
    type=Number(0, min_open=True),
    default=_USUAL.lesson,
    metavar="N",
    help="The length of the lesson that a match should fit.",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
)
@deck_options()
def command(request: DeckRequest, format_name: str, **options: Any) -> None:
    """Tell how long a match lasts, how fair it is, and how many cards it needs.

    Bots play the matches by the same rules as `deckforge play`.

    \b
    Examples:
      deckforge simulate questions.xlsx --players 4 --accuracy 0.7
      deckforge simulate film --accuracy 0.8,0.6 --pace 40
      deckforge simulate ambassadors --compare wrong_answer
    """
    simulation = simulate(load_deck(request), SimulationOptions(**options))
    if format_name == "json":
        click.echo(json.dumps(dump_simulation(simulation), indent=2))
    else:
        show_simulation(simulation)
