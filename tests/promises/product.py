"""Drives a deckforge from outside: its command line, its Python package and its studio."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from hashlib import sha256
from http.client import HTTPConnection
from pathlib import Path

HERE = Path(__file__).parent


class Product:
    """Works in the current folder, with its `data` folder as DECKFORGE_DATA.

    `run(*arguments, input=None)` runs a command, and gives its exit_code and stdout.
    """

    def __init__(self, python, run):
        self.python, self.run = str(python), run

    def output(self, *arguments, input=""):
        result = self.run(*arguments, input=input)
        assert result.exit_code == 0, (arguments, result.stdout, result.stderr)
        return result.stdout

    def exported(self, *arguments):
        return json.loads(self.output("export", *arguments, "--out", "-"))

    def report(self, *arguments):
        result = self.run("validate", *arguments, "--format", "json")
        return json.loads(result.stdout) | {"exit code": result.exit_code}

    def script(self, name):
        """What a script beside this file prints, as JSON."""
        done = subprocess.run([self.python, "-P", HERE / name], capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    @contextmanager
    def studio(self, deck):
        """Gives `call(path, body=None)`, which returns the status, the media type and the body."""
        command = [self.python, "-m", "deckforge", "studio", deck, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                address = re.search(r"127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]

                def call(path, body=None):
                    content = json.dumps(body) if isinstance(body, dict) else body
                    with closing(HTTPConnection(address, timeout=120)) as connection:
                        connection.request("GET" if body is None else "POST", path, content)
                        response = connection.getresponse()
                        kind = response.getheader("Content-Type", "").partition(";")[0]
                        return response.status, kind, response.read()

                yield call
            finally:
                process.kill()


def match_file(deck):
    """Where release 1.0.0 saves a deck's match. The name depends on the deck's whole path."""
    mark = sha256(bytes(Path(deck).resolve())).hexdigest()[:12]
    return Path("data", "matches", f"{Path(deck).stem}-{mark}.json")


def private_notes_file(deck):
    """Where release 1.0.0 keeps the notes of a deck whose folder cannot be written."""
    mark = sha256(bytes(Path(deck).resolve().with_suffix(""))).hexdigest()[:12]
    return Path("data", "proofreading", f"{Path(deck).stem}-{mark}.proofread.jsonl")
