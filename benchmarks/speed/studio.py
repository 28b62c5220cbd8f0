"""Times a studio from outside, by the requests that its page makes."""

import json
import re
import shutil
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple

_IN_SIGHT = 6  # cards


class Waits(NamedTuple):
    first_card: float  # from starting the command
    save: float  # from replacing the file, once the studio is idle


def time_studio(executable, deck, edited, folder):
    """`edited` is the deck with a new first question."""
    path = shutil.copy(deck, folder / "open.xlsx")
    saved = shutil.copy(edited, folder / "saved.xlsx")
    command = [executable, "studio", path, "--port", "0", "--no-browser"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            address = re.search(r"127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]
            outline = json.loads(_call(address, "deck"))
            face = _show_cards(address)
            first_card = time.perf_counter() - started
            while not outline["checked"]:
                outline = json.loads(_call(address, f"deck?seen={outline['revision']}"))
            started = time.perf_counter()
            saved.replace(path)
            seen = outline["revision"]
            while json.loads(_call(address, f"deck?seen={seen}"))["revision"] == seen:
                pass
            if _show_cards(address) == face:
                raise RuntimeError("The studio does not show the edit.")
            return Waits(first_card, time.perf_counter() - started)
        finally:
            process.kill()


def _show_cards(address):
    """Gives the first card's front."""
    numbers = json.loads(_call(address, "cards"))["numbers"][:_IN_SIGHT]
    _call(address, "cards/details", json.dumps({"numbers": numbers}))
    return _call(address, f"face.svg?card={numbers[0]}&side=front")


def _call(address, path, body=None):
    with closing(HTTPConnection(address, timeout=300)) as connection:
        connection.request("POST" if body else "GET", f"/api/{path}", body)
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"/api/{path}: {response.status}")
        return response.read()
