"""`deckforge deal`"""

from pathlib import Path
from typing import Any

import click

from deckforge.cli.terminal import notify
from deckforge.jobs.locating import locate_deck


@click.command("deal")
@click.argument("banks", nargs=-1, metavar="BANK...")
@click.option("--deck", "decks", multiple=True, metavar="BANK", help="The same as BANK.")
@click.option(
    "--category",
    "categories",
    multiple=True,
    metavar="NAME",
    help="A category to deal; repeat it 2 to 8 times. NEW=OLD renames or merges.",
)
@click.option(
    "--out", default="dealt.xlsx", show_default=True, metavar="FILE", help="The workbook."
)
@click.option("--force", is_flag=True, help="Replace the workbook if it exists.")
@click.option("--seed", default=1, show_default=True, metavar="N", help="Another deals otherwise.")
@click.option("--cards", type=click.IntRange(1), metavar="N", help="Deal at most this many cards.")
@click.option(
    "--variants", type=click.IntRange(2, 4), metavar="N", help="How many to keep; usually 3."
)
@click.option("--title", metavar="TEXT", help="The game's name.")
@click.option("--game", metavar="NAME|FILE", help="film, ambassadors, ring, pathways, a .toml.")
@click.option("--language", metavar="CODE", help="The deck's language, such as en or cs.")
@click.option("--card-size", metavar="SIZE", help="poker, bridge, tarot, or mm such as 63x88.")
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font for letters that the main font lacks. May be repeated.",
)
@click.option("--sheet", metavar="NAME", help="Read only this sheet.")
@click.option("--columns", metavar="LIST", help="Name the columns: question=C,a=D,b=E,c=F.")
@click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250.")
def command(banks: tuple[str, ...], decks: tuple[str, ...], **options: Any) -> None:
    """Turn heaps of questions into a deck workbook.

    A BANK is a spreadsheet, a quiz site's file, or a Word document of numbered questions. Without a
    category column or headings, its file's name is the category. Every question that goes on no
    card is kept on the sheet “Left over”, with the reason.

    \b
    Examples:
      deckforge deal history.xlsx music.docx sport.csv --out quiz.xlsx
      deckforge deal bank.csv --category "History,Geography,Film,Music,Sports,Books"
      deckforge deal quiz.xlsx --sheet "Left over" --out second-box.xlsx
    """
    from deckforge.cli.dealing_view import show_deal
    from deckforge.jobs.dealing.job import deal_banks
    from deckforge.jobs.dealing.request import DealRequest

    paths = [locate_deck(name, notify=notify) for name in (*banks, *decks) or [None]]
    show_deal(deal_banks(DealRequest(paths, **options)))
