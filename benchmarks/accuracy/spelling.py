"""Checks a deck's spelling, and counts the hints that were labelled as real.

python benchmarks/accuracy/spelling.py DECK

The decks are not ours to copy, so labels.tsv knows each hint by a hash of its word and its text.
"""

import argparse
import csv
from collections import Counter
from hashlib import sha256
from pathlib import Path

from deckforge.checks.spelling.dictionaries import find_dictionary
from deckforge.checks.spelling.slips import find_slips
from deckforge.jobs.steps.loading import DeckRequest, read_arrangement


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", type=Path)
    deck = read_arrangement(DeckRequest(parser.parse_args().deck))
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        labels = {row["hit"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    counts: Counter[str] = Counter()
    for slip in find_slips(deck.draft.questions, find_dictionary(deck.setup.language)):
        key = sha256(f"spelling {slip.word} {slip.entry.text}".encode()).hexdigest()[:8]
        counts[labels.get(key, "unlabelled")] += 1
        if key not in labels:
            print(key, slip.word, slip.likely, repr(slip.entry.text))
    print(dict(counts))


if __name__ == "__main__":
    main()
