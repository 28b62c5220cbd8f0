"""Cards chosen by number, as in `--cards 3,9-10`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quote

_RANGE = re.compile(r"([0-9]{1,30})(?:-([0-9]{1,30}))?")
_EXAMPLE = "Give numbers and ranges, such as 3,9-10."


def parse_card_numbers(choice: str, available: Collection[int]) -> list[int]:
    """The chosen numbers, rising, each once. A range may span gaps, but its ends must exist."""
    numbers = sorted(available)
    known = set(numbers)
    parts = re.sub("[-–—]", " - ", choice).replace(",", " , ").replace(";", " , ").split()
    ranges = re.findall(r"[^ ,]+", " ".join(parts).replace(" - ", "-"))
    if not ranges:
        raise BadChoiceError(f"No card was chosen. {_EXAMPLE}")
    chosen: set[int] = set()
    for part in ranges:
        first, last = _ends(part)
        for end in (first, last):
            if end not in known:
                span = f"run from {numbers[0]} to {numbers[-1]}" if numbers else "are missing"
                raise BadChoiceError(f"There is no card {end}. This deck's cards {span}.")
        chosen.update(numbers[bisect_left(numbers, first) : bisect_right(numbers, last)])
    return sorted(chosen)


def _ends(part: str) -> tuple[int, int]:
    match = _RANGE.fullmatch(part)
    if not match:
        raise BadChoiceError(f"{quote(part)} is not a card's number or a range. {_EXAMPLE}")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise BadChoiceError(f"The range {part} runs backwards. Write it as {last}-{first}.")
    return first, last
