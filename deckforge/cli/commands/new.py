"""`deckforge new`"""

import click

from deckforge.cli.options import TEXT, game_option
from deckforge.cli.report import describe_setup
from deckforge.cli.terminal import say
from deckforge.model.text import quote_argument


@click.command("new")
@click.argument("file", required=False)
@click.option("--out", metavar="FILE", help="The same as FILE.  [default: my-quiz.xlsx]")
@game_option
@click.option(
    "--category",
    "categories",
    type=TEXT,
    multiple=True,
    metavar="NAME",
    help="A category of your own. Repeat it 2 to 8 times, or list them with commas.",
)
@click.option("--language", metavar="CODE", help="The deck's language, such as en or cs.")
@click.option("--title", type=TEXT, metavar="TEXT", help="The game's name.")
@click.option(
    "--cards",
    type=click.IntRange(1, 10_000),
    default=20,
    show_default=True,
    metavar="N",
    help="How many cards to prepare rows for.",
)
@click.option("--force", is_flag=True, help="Replace the workbook if it exists.")
def command(
    file: str | None,
    out: str | None,
    game: str | None,
    categories: tuple[str, ...],
    language: str | None,
    title: str | None,
    cards: int,
    force: bool,
) -> None:
    """Write a starter workbook, with an example card and rows to fill in.

    Six categories make the ring game and five the pathways game. Any number from 2 to 8 prints as
    cards.

    \b
    Examples:
      deckforge new pub-quiz.xlsx
      deckforge new --game film
      deckforge new class.xlsx --category "Plants,Animals,Rocks,Weather,Space"
    """
    from deckforge.jobs.starting import DEFAULT_NAME, write_starter

    if file and out and file != out:
        raise click.UsageError("Name the workbook once: as an argument or with --out.")
    path, setup = write_starter(
        file or out or DEFAULT_NAME,
        game=game,
        categories=categories,
        language=language,
        title=title,
        cards=cards,
        force=force,
    )
    say(f"Wrote {path}: {describe_setup(setup)}.")
    say(f"Categories: {', '.join(category.name for category in setup.categories)}.")
    say("Card 1 is an example. Write over it, and make each correct variant bold (Ctrl+B).")
    say("Empty cards at the end are not printed. The Settings sheet has the title and the colours.")
    say(f"Next: deckforge validate {quote_argument(path)}")
