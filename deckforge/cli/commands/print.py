"""deckforge print"""

from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from deckforge.cli import terminal
from deckforge.cli.deck_options import deck_options, profile_option, variants_on_front_option
from deckforge.jobs.printing.job import PrintedFile, print_files, write_files
from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import ERRORS_ONLY, review_deck
from deckforge.model.printing import COMPONENTS, BoardPages, Duplex, Flip, Paper, PrintOptions


@click.command("print")
@deck_options()
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="[default: output/DECK]"
)
@click.option("--only", metavar="LIST", help=f"Some of {','.join(COMPONENTS)}.")
@click.option("--paper", type=click.Choice(get_args(Paper)))
@click.option("--flip", type=click.Choice(get_args(Flip)))
@click.option("--duplex", type=click.Choice(get_args(Duplex)))
@click.option("--board", type=click.Choice(get_args(BoardPages)))
@click.option("--thickness", type=float)
@click.option("--cards")
@click.option("--draft", is_flag=True)
@variants_on_front_option
@profile_option
def command(request: DeckRequest, out: Path | None, only: str | None, **choices: Any) -> None:
    options = replace(
        PrintOptions(only=tuple(only.split(",")) if only else ()),
        **{k: v for k, v in choices.items() if v is not None},
    )
    review = review_deck(request, severities=ERRORS_ONLY)
    with terminal.progress("Printing") as advance:
        files = print_files(review, options, advance)
    write_files(files, out or Path("output", request.path.stem))
    for file in files:
        terminal.say(f"{file.name} {file.pages} {file.advice}")
