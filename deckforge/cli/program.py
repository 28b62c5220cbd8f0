"""The `deckforge` program: sets up the process and runs the command."""

import gc
import os
import sys

from deckforge.cli.main import main

_LONG_RUNNING = {"studio", "play", "simulate"}


def run() -> None:
    if _LONG_RUNNING.isdisjoint(sys.argv):
        gc.disable()  # a short job makes little garbage, and searching for it is slow
    else:
        gc.set_threshold(200_000, 10, 5)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them is slow
    try:
        main()
    finally:
        gc.freeze()  # else Python searches every object for garbage as it exits
