"""Damages good files at random, and reports any error that is not the product's own.

    python benchmarks/fuzz.py SECONDS FILE...

Each file gets the time, as a deck or else as a heap for `deal`.
In an archive the damage goes into the XML, past the checksum.
"""

import io
import random
import re
import sys
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.errors import DeckforgeError
from deckforge.workbook.reading import read_bank

TOKEN = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+|<[^>]*/>|[^,;\t\n<>]+')
ODD = [b"", b"0", b"-1", b"1e999", b"nan", b"9" * 30, b"A0", b"XFD1048576", b"**", b"a) b) c)"]
ODD += [
    b"question",
    b"answer",
    b"correct",
    b"wrong",
    b"b",
    b"_xD800_",
    b'"',
    b"\n",
    b"\xff",
    b"null",
]
ODD += b"{ } ~ = #### :: %1e9% \\ [] {} true <b> <!-- Answers 1. A: * Q:".split()
ODD += b"|| | # + - ? : () ( ) [ ] > @ / . , ; _ __ `` ====== 1) (1) a. A [x] <br>".split()
SLOW_SECONDS = 5


def damaged(content, chance):
    for _ in range(chance.choice((1, 1, 2, 6))):
        tokens = list(TOKEN.finditer(content))
        start, end = chance.choice(tokens).span() if tokens else (0, 0)
        if chance.random() < 0.2:
            start = chance.randrange(len(content) + 1)
            end, new = start + 1, chance.randbytes(1)
        else:
            new = (
                chance.choice(ODD)
                if chance.random() < 0.6 or not tokens
                else chance.choice(tokens)[0]
            )
        content = content[:start] + new + content[end:]
    return content


def with_habit(content, chance):
    """Readers of heaps learn from what a file repeats, so this damage is repeated too."""
    lines, step = content.split(b"\n")[:400], chance.randint(1, 7)
    before, after = (chance.choice(ODD) + b" " * chance.randint(0, 1) for _ in range(2))
    before, after = chance.choice([(before, b""), (b"", after), (before, after), (before, before)])
    keeps_text, start = chance.random() < 0.85, chance.randrange(step)
    lines[start::step] = [
        before + line.rstrip() * keeps_text + after for line in lines[start::step]
    ]
    return b"\n".join(lines)


def mutant(content, chance):
    if content.startswith(b"\xd0\xcf"):  # its records stand at fixed places
        changed = bytearray(content)
        for _ in range(chance.randint(1, 8)):
            changed[chance.randrange(len(changed))] = chance.randrange(256)
        return bytes(changed)
    if not content.startswith(b"PK") and chance.random() < 0.4:
        return with_habit(content, chance)
    if not content.startswith(b"PK") or chance.random() < 0.1:
        return damaged(content, chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        parts = [
            name
            for name in old.namelist()
            if re.search("sheet|content|document|styles|Str|rels|numb", name)
        ]
        victim = chance.choice(parts)
        for name in old.namelist():
            new.writestr(
                name, damaged(old.read(name), chance) if name == victim else old.read(name)
            )
    return packed.getvalue()


def is_deck(path):
    try:
        return bool(fit_deck(DeckRequest(path)))
    except DeckforgeError:
        return False


def fuzz(source, seconds, folder):
    outcomes, content, path = Counter(), source.read_bytes(), folder / source.name
    is_heap = not is_deck(source)
    until = time.monotonic() + seconds
    while (started := time.monotonic()) < until:
        seed = outcomes.total()
        path.write_bytes(mutant(content, random.Random(seed)))
        try:
            read_bank(path) if is_heap else fit_deck(DeckRequest(path))
            outcome = "read"
        except DeckforgeError:
            outcome = "refused"
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            outcome = f"{type(error).__name__} in {Path(frame.filename).name}:{frame.lineno}"
        outcome = "slow" if time.monotonic() - started > SLOW_SECONDS else outcome
        if outcome not in ("read", "refused", *outcomes):
            print(f"{source.name}, seed {seed}: {outcome}", flush=True)
        outcomes[outcome] += 1
    print(source.name, dict(outcomes), flush=True)
    return outcomes.keys() <= {"read", "refused"}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        clean = [fuzz(Path(name), float(sys.argv[1]), Path(scratch)) for name in sys.argv[2:]]
    sys.exit(not all(clean))
