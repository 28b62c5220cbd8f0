"""Variants that are numbers."""

import re
from collections.abc import Sequence

_NUMBER = re.compile(r"(\D{0,12}?)([-−]?\d{1,15}(?:[.,\s]\d{3}(?!\d))*(?:[.,]\d{1,15})?)(\D*)")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[.,]\d{3})+")
_ORDINAL = re.compile(r"^(?:st|nd|rd|th)\b")


def numeric_values(variants: Sequence[str]) -> list[float] | None:
    """The variants' values, if each is one number with the same unit: `$5`, `1,200 km`, `3rd`."""
    numbers, units = [], set()
    for variant in variants:
        if not (parts := _NUMBER.fullmatch(variant)):
            return None
        numbers.append("".join(parts[2].split()).replace("−", "-"))
        # Three letters tell units apart, and let `1 year` stand beside `2 years`.
        units.add((parts[1].casefold(), _ORDINAL.sub("", parts[3]).strip().casefold()[:3]))
    if len(units) != 1:
        return None
    # 1.250 is a thousand and a quarter beside 900, but one and a quarter beside 1.5.
    grouped = all(_GROUPED.fullmatch(n) or n.lstrip("-").isdigit() for n in numbers)
    return [_value(number, grouped) for number in numbers]


def _value(number: str, grouped: bool) -> float:
    groups = re.split("[.,]", number)
    decimals = "" if grouped or len(groups) == 1 else groups.pop()
    return float(f"{''.join(groups)}.{decimals}")
