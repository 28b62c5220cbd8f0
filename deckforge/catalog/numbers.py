"""Numbers in words, from templates/numbers.toml."""

from functools import cache

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.text import fold

_SERIES = {"ones": (0, 1), "tens": (10, 10), "hundreds": (100, 100), "thousand": (1000, 0)}


def parse_number_words(text: str) -> tuple[int, str] | None:
    """The number that a text opens with, and the folded rest: `Two legs` gives 2 and `legs`."""
    words = fold(text).split()
    found = [_parse(words, values, joining) for values, joining in list_number_words()]
    number, used = max(found, key=lambda each: each[1])
    return (number, " ".join(words[used:])) if used else None


def _parse(words: list[str], values: dict[str, int], joining: str) -> tuple[int, int]:
    """The number, and how many words it takes."""
    thousands = rest = used = 0
    room = 1000  # what follows must be less: “six four” is not ten
    for index, word in enumerate(words):
        if word == joining and used:
            continue
        value = values.get(word, -1)
        if value == 1000 and not thousands:
            thousands, rest, room = (rest or 1) * 1000, 0, 1000
        elif value == 100 and 0 < rest < 20:
            rest, room = rest * 100, 100
        elif 0 <= value < room:
            rest += value
            room = 0 if value % 10 or not value else 10 if value < 100 else 100
        else:
            break
        used = index + 1
    return thousands + rest, used


@cache
def list_number_words() -> list[tuple[dict[str, int], str]]:
    """For each language, its words' values and the word that joins them."""
    return [
        (
            {
                fold(word): first + index * step
                for series, (first, step) in _SERIES.items()
                for index, forms in enumerate(table[series].split())
                for word in forms.split("/")
            },
            fold(table.get("joining", "")),
        )
        for table in read_toml(TEMPLATES / "numbers.toml").values()
    ]
