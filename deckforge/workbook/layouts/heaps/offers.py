"""Likely readings of a table that does not show its key, each with the condition that it needs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from deckforge.model.place import format_column
from deckforge.model.text import quote
from deckforge.workbook.layouts.column_kinds import Kind
from deckforge.workbook.layouts.heaps.table_sample import (
    TableSample,
    name_variants,
    name_wrong_ones,
)
from deckforge.workbook.refusal import Offer

_MANY = 8  # fewer keys may name only two variants by chance


def list_offers(table: TableSample, variants: list[int], keylike: list[int]) -> tuple[Offer, ...]:
    """For variants in a column each. `keylike` are the columns of letters or digits."""
    offers: list[Offer] = []
    varied = [x for x in keylike if len(variants) < 4 or not _is_two_valued(table.texts[x])]
    varied = [x for x in varied if not _are_levels(table.texts[x])]
    for column in sorted(varied, key=lambda column: abs(column - variants[-1]))[:2]:
        count = len(set(table.texts[column]))
        if count * 2 == len(variants) > 5:  # each variant has a remark after it
            return tuple(offer_key(table, name_variants(variants[::2]), column, count))
        offers += offer_key(table, name_variants(variants), column, len(variants))
        if offers and count == len(variants):
            break  # it names every variant, and is the nearest
    for column in (variants[0] - 1, variants[-1] + 1):
        is_like = column in table.others and table.kinds[column] is Kind.FREE
        if is_like and column in table.headings and table.is_filled(column):
            offers.append(offer_beside_wrong_ones(table, column, variants))
    if table.are_labelled(variants):
        return tuple(offers)
    ends = {"first": variants[0]}
    if len(variants) > 2 and not (keylike or table.headings):
        ends["last"] = variants[-1]
    for end, column in ends.items():
        named = name_wrong_ones(column, [x for x in variants if x != column])
        offers.append(Offer(f"the {end} answer is always the right one", table.write_option(named)))
    if len(variants) == 2:
        condition = "it is the only answer, and what follows it is a remark"
        offers.append(Offer(condition, table.write_option({"correct": variants[0]})))
    return tuple(offers)


def offer_key(table: TableSample, named: dict[str, int], key: int, count: int) -> Iterator[Offer]:
    """That a column of letters or digits chooses among the `count` variants in those `named`."""
    option, texts = table.write_option(named | {"correct": key}), table.texts[key]
    where = f"{_describe(table, key)} ({', '.join(texts[:3])}…)"
    if table.kinds[key] is Kind.LETTERS:
        yield Offer(f"{where} names the right answer", option)
    numbers = [int(text) for text in texts if re.fullmatch("[0-9]", text)]
    fits = {first: sum(0 <= number - first < count for number in numbers) for first in (1, 0)}
    for first, fitting in fits.items():
        if fitting == max(fits.values()) >= 0.9 * len(texts):
            condition = f"{where} is the right answer's number, counted from {first}"
            yield Offer(condition, f"{option},from={first}")


def offer_beside_wrong_ones(table: TableSample, column: int, wrong: list[int]) -> Offer:
    condition = f"{_describe(table, column)} is the right answer, beside only wrong ones"
    return Offer(condition, table.write_option(name_wrong_ones(column, wrong)))


def offer_whole_cell(table: TableSample, column: int) -> Offer:
    condition = f"all of {_describe(table, column)} is the answer"
    return Offer(condition, table.write_option({"correct": column}))


def offer_first_variant(table: TableSample, variants: list[int], key: int) -> Offer:
    condition = f"{_describe(table, variants[0])} holds the first variant"
    return Offer(condition, table.write_option(name_variants(variants, key)))


def _are_levels(texts: list[str]) -> bool:
    """They come in long runs. Keys do only where nearly all are the same."""
    changes = sum(a != b for a, b in pairwise(texts))
    commonest = max(Counter(texts).values())
    return len(texts) >= max(_MANY, changes * 4, commonest * 1.5)


def _is_two_valued(texts: list[str]) -> bool:
    """As a column of types or points is, and keys to four variants are not."""
    return len(texts) >= _MANY and len(set(texts)) <= 2


def _describe(table: TableSample, column: int) -> str:
    """As its author knows it: lines and fields have no letter."""
    if table.unit == "item":
        return f"the field {quote(table.headings.get(column, '').removesuffix(' field'))}"
    if table.unit and table.kinds.get(column) in (Kind.LETTERS, Kind.DIGITS):
        return "the line of one character"
    return f"line {column} of a question" if table.unit else f"column {format_column(column)}"
