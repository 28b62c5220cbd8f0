"""The `deckforge` program: sets up the process and runs the command."""

import gc
import os
import sys

from deckforge.cli.main import main
from deckforge.cli.streams import prepare_streams
from deckforge.model.errors import UnwritableFileError

_LONG_RUNNING = {"studio", "play", "simulate"}


def run() -> None:
    if _LONG_RUNNING.isdisjoint(sys.argv):
        gc.disable()  # a short job makes little garbage, and searching for it is slow
    else:
        gc.set_threshold(200_000, 10, 5)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them is slow
    prepare_streams()
    try:
        main()
    except UnwritableFileError as error:  # the output itself, as of --help or a list of findings
        from deckforge.cli.terminal import refuse

        refuse(str(error))
        sys.exit(2)
    finally:
        gc.freeze()  # else Python searches every object for garbage as it exits
