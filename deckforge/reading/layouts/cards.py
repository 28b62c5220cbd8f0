"""Which card each record is on."""

import re

from deckforge.model.draft import Entry
from deckforge.model.text import fold, quoted
from deckforge.reading.layouts.records import Record

_ONE_NUMBER = re.compile(r"\D*?(\d{1,6})(?:[.,]0+)?\D*")
_LISTED = 3


def card_numbers(records: list[Record], notes: list[str]) -> list[int | None]:
    """None leaves the choice to the question's turn in its category."""
    labels = [record.card for record in records]
    if not any(labels) and _counts_cards(records):
        labels = [record.number for record in records]
    texts = dict.fromkeys(label.text for label in labels if label and label.text)
    numbers = {text: int(found[1]) for text in texts if (found := _ONE_NUMBER.fullmatch(text))}
    if len(numbers) * 2 < len(texts):
        order = {key: number for number, key in enumerate(dict.fromkeys(map(fold, texts)), 1)}
        numbers = {text: order[fold(text)] for text in texts}
        notes.append("The cards are not labelled 1, 2, 3, so they are numbered in their order.")
    elif odd := [*dict.fromkeys(e for e in labels if e and e.text and e.text not in numbers)]:
        notes.append(_unnumbered(odd))
    return [numbers.get(label.text) if label else None for label in labels]


def _counts_cards(records: list[Record]) -> bool:
    """Under a heading such as `No.`, cards' numbers repeat, but not within a category."""
    pairs = {(r.number.text, r.category.text) for r in records if r.number and r.number.text}
    return len(pairs) > 0.9 * len(records) and len({n for n, _ in pairs}) * 2 <= len(records)


def _unnumbered(labels: list[Entry]) -> str:
    listed = ", ".join(f"{quoted(label.text, 20)} in {label.place}" for label in labels[:_LISTED])
    more = f" and {len(labels) - _LISTED} more" if len(labels) > _LISTED else ""
    return (
        f"No card number can be told from {listed}{more}. "
        "Such a question goes on the first card that lacks its category."
    )
