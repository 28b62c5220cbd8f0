"""Plants faults in a deck's translations, and counts those that `translation-mismatch` finds.

python benchmarks/accuracy/translations.py [DECK] [--cards odd|even] [--alone] [--misses]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from deckforge.catalog.languages import name_language
from deckforge.checks.meaning.translations import Comparison, compare_translations
from deckforge.jobs.steps.editions import read_editions
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import locate_deck
from deckforge.model.draft import DraftQuestion

Questions = list[DraftQuestion]


def is_warned(each: Comparison) -> bool:
    return bool(each.belongs_to or each.order or each.numbers)


def shifted(questions: Questions, step: int) -> Questions:
    """Each row gets the translation of another: the next row's, or the next card's."""
    others = questions[step:] + questions[:step]
    return [
        replace(own, text=other.text, variants=other.variants)
        for own, other in zip(questions, others, strict=True)
    ]


def reordered(questions: Questions, order: tuple[int, ...]) -> Questions:
    return [replace(q, variants=tuple(q.variants[i] for i in order)) for q in questions]


def without_others(question: DraftQuestion) -> DraftQuestion:
    original = question.original and replace(question.original, translations={})
    return replace(question, original=original)


def trials(questions: Questions, language: str, per_card: int) -> Iterator[tuple[str, Comparison]]:
    """A row is judged apart from the other rows, so one run plants a fault in every row."""
    yield from (("rows", each) for each in compare_translations(questions, language))
    for step in (1, per_card):
        yield from (
            ("shifts", each) for each in compare_translations(shifted(questions, step), language)
        )
    for order in list(permutations(range(3)))[1:]:
        for each in compare_translations(reordered(questions, order), language):
            correct = each.question.correct or 0
            yield "reorderings", each
            if order[correct] != correct:
                yield "reorderings of the key", each


def show(name: str, counts: Counter[str]) -> None:
    def share(kind: str) -> str:
        found = counts[f"warned {kind}"]
        return f"{found:,} of {counts[kind]:,} {kind} ({found / counts[kind]:.1%})"

    kinds = ("rows", "shifts", "reorderings", "reorderings of the key")
    print(f"{name}: warned of {', '.join(map(share, kinds))}; {counts['unjudged']} not judged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", nargs="?", default="ambassadors")
    parser.add_argument("--cards", choices=("odd", "even"), help="The odd ones were tuned on.")
    parser.add_argument("--alone", action="store_true", help="As in a deck of two languages.")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for edition in list(read_editions(DeckRequest(locate_deck(options.deck), language="all")))[1:]:
        deck, counts = edition.arrangement, Counter[str]()
        questions = (
            list(map(without_others, deck.draft.questions))
            if options.alone
            else deck.draft.questions
        )
        for kind, each in trials(questions, deck.setup.language, len(deck.setup.categories)):
            if options.cards in (None, "odd" if (each.question.card or 0) % 2 else "even"):
                counts.update([kind, *[f"warned {kind}"] * is_warned(each)])
                counts["unjudged"] += kind == "rows" and not each.is_judged
                if options.misses and is_warned(each) == (kind == "rows"):
                    print(kind, each.question.text.text, [v.text for v in each.question.variants])
        show(name_language(deck.setup.language), counts)
        total += counts
    show("All", total)


if __name__ == "__main__":
    main()
