"""`deckforge studio`"""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from deckforge.catalog.templates import is_sample, list_sample_decks
from deckforge.cli.options import deck_options, profile_option, variants_on_front_option
from deckforge.cli.terminal import notify, say
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.errors import DeckforgeError

if TYPE_CHECKING:
    from deckforge.web.studio.state import Studio

STAND_IN = "film"  # the sample that is open until a deck is chosen


@click.command("studio")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help="0 takes any free port.  [default: 8765, or a free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@deck_options(fallback=STAND_IN, outcome="the studio opens on Start")
@variants_on_front_option
@profile_option
def command(request: DeckRequest, port: int | None, no_browser: bool) -> None:
    """Make, mend, print and play a deck in a browser.

    The page follows the spreadsheet as you save it. Nothing leaves this computer.

    \b
    Examples:
      deckforge studio
      deckforge studio questions.xlsx
      deckforge studio film --port 9000 --no-browser
    """
    import webbrowser
    from threading import Thread

    from deckforge.web.studio.server import Server, listen

    with listen(port) as listener, suppress(KeyboardInterrupt):
        studio = Server(_open_studio(request), listener)
        say(f"The studio is at {studio.address}")
        notify("Keep this window open while you use it. Ctrl-C closes it.")
        if not no_browser:
            # In a thread, since opening some browsers returns only when they are closed.
            Thread(target=webbrowser.open, args=[studio.address], daemon=True).start()
        studio.run()


def _open_studio(request: DeckRequest) -> "Studio":
    """Unless a deck was named, or the folder's only one can be read, the page opens on Start."""
    from deckforge.web.studio.state import Studio

    given = click.get_current_context().params
    if given["deck"] or given["deck_option"]:
        return Studio(request)
    try:
        return Studio(request, named=False, chosen=not is_sample(request.path))
    except DeckforgeError as error:
        if is_sample(request.path):
            raise
        notify(f"{error}\nThe studio opens on Start instead.")
    stand_in = DeckRequest(list_sample_decks()[STAND_IN], style=request.style, fonts=request.fonts)
    return Studio(stand_in, named=False, chosen=False)
