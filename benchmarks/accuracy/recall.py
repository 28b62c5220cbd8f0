"""Plants faults in the sample decks, one at a time, and counts those that the checks find.

python benchmarks/accuracy/recall.py [--set tuning] [--misses]
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from hits import answer_to, hits_in, question_of

from deckforge.catalog.templates import list_sample_decks
from deckforge.model.draft import DraftQuestion, Entry, Mark
from deckforge.workbook.reading import read_draft

LANGUAGES = {"ambassadors": "en", "film": "cs"}


@cache
def questions_in(deck: str) -> list[DraftQuestion]:
    return read_draft(list_sample_decks()[deck]).questions


def faults(
    original: DraftQuestion, row: dict[str, str]
) -> Iterator[tuple[str, str, DraftQuestion]]:
    """Each kind of fault, with the code that should find it and the question to plant."""
    reworded = replace(original, text=Entry(row["reworded"]))
    wrong = (Mark((((original.correct or 0) + 1) % 3,)),)
    yield "Copy", "duplicate-question", replace(original)
    yield "Rewording", "duplicate-question", reworded
    yield "Rewording, as a hint", "possible-duplicate", reworded
    yield "Copy, other answer", "contradicting-answers", replace(original, marks=wrong)
    yield "Rewording, other answer", "contradicting-answers", replace(reworded, marks=wrong)
    yield "Giveaway", "giveaway", question_of(row["teller"], row["teller_answer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="fresh", choices=("fresh", "tuning"))
    parser.add_argument("--misses", action="store_true", help="list what was not found")
    options = parser.parse_args()
    with Path(__file__).with_name("planted.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == options.set]
    planted: Counter[tuple[str, str]] = Counter()
    found: Counter[tuple[str, str]] = Counter()
    for row in rows:
        deck, language = questions_in(row["deck"]), LANGUAGES[row["deck"]]
        original = next(question for question in deck if question.text.text == row["original"])
        for kind, code, plant in faults(original, row):
            pair = (original, plant) if code == "giveaway" else (plant, original)
            is_found = (code, *pair) in hits_in([*deck, plant], language)
            planted[language, kind] += 1
            found[language, kind] += is_found
            if options.misses and not is_found:
                print(f"{kind}: {row['original']} [{answer_to(original)}] | {plant.text.text}")
    for (language, kind), count in planted.items():
        print(f"{language}  {kind:<24} {found[language, kind]} of {count}")


if __name__ == "__main__":
    main()
