"""Runs the checks on real quiz lists, and counts the hits that were labelled as real.

pip install pyyaml
pip download --no-deps Red-DiscordBot==3.5.24
python benchmarks/accuracy/precision.py red_discordbot-3.5.24-py3-none-any.whl

The lists are not ours to copy, so labels.tsv knows each hit by a hash of its two questions.
"""

import argparse
import csv
from collections import Counter
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import yaml
from hits import Hit, answer_to, hits_in, question_of

from deckforge.model.draft import DraftQuestion


def questions_in(wheel: Path, third: int) -> list[DraftQuestion]:
    """Every third list, by name. Questions about a linked picture are left out."""
    with ZipFile(wheel) as archive:
        names = sorted(name for name in archive.namelist() if "/trivia/data/lists/" in name)
        lists = [yaml.load(archive.read(name), yaml.BaseLoader) for name in names[third - 1 :: 3]]
    return [
        question_of(text.strip(), answers[0].strip())
        for questions in lists
        for text, answers in questions.items()
        if isinstance(answers, list) and answers and "http" not in text
    ]


def shown(hit: Hit) -> str:
    return " | ".join(f"{q.text.text} [{answer_to(q)}]" for q in (hit.question, hit.other))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("--third", type=int, default=3, choices=(1, 2, 3))
    options = parser.parse_args()
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        labels = {row["hit"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    questions = questions_in(options.wheel, options.third)
    # As in a report, a question with several tellers is one finding, which names the first.
    findings: dict[tuple[str, DraftQuestion], Hit] = {}
    for hit in hits_in(questions, "en"):
        findings.setdefault((hit.code, hit.question), hit)
    counts: Counter[tuple[str, str]] = Counter()
    for hit in findings.values():
        key = sha256(f"{hit.code} {shown(hit)}".encode()).hexdigest()[:8]
        counts[hit.code, labels.get(key, "unlabelled")] += 1
        if key not in labels:
            print(key, hit.code, shown(hit))
    print(f"{len(questions):,} questions")
    for (code, label), count in sorted(counts.items()):
        print(f"{code:<22} {label:<10} {count}")


if __name__ == "__main__":
    main()
