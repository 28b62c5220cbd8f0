"""`deckforge studio`"""

from contextlib import suppress

import click

from deckforge.cli.options import deck_options, profile_option, variants_on_front_option
from deckforge.cli.terminal import notify, say
from deckforge.jobs.loading import DeckRequest


@click.command("studio")
@deck_options(fallback="film")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help="0 takes any free port.  [default: 8765, or a free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@variants_on_front_option
@profile_option
def command(request: DeckRequest, port: int | None, no_browser: bool) -> None:
    """See the cards, mend them, print and play in a browser.

    The page follows the spreadsheet as you save it. Nothing leaves this computer.

    \b
    Examples:
      deckforge studio questions.xlsx
      deckforge studio film --port 9000 --no-browser
    """
    import webbrowser
    from threading import Thread

    from deckforge.web.studio.server import Server, listen
    from deckforge.web.studio.state import Studio

    with listen(port) as listener, suppress(KeyboardInterrupt):
        studio = Server(Studio(request), listener)
        say(f"The studio is at {studio.address}")
        notify("Keep this window open while you use it. Ctrl-C closes it.")
        if not no_browser:
            # In a thread, since opening some browsers returns only when they are closed.
            Thread(target=webbrowser.open, args=[studio.address], daemon=True).start()
        studio.run()
