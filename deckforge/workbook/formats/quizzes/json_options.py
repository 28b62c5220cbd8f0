"""What a file's variants say of themselves: their texts, their ticks, and the ids that keys name.

Each is learned from all the questions, so it needs no known name.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from deckforge.model.text import fold
from deckforge.workbook.formats.quizzes.json_fields import (
    MOST_FIELDS,
    Fields,
    ends_with_truth,
    rank_text_name,
    read_option,
    read_tick,
    says,
    take_sample,
    to_text,
)
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.column_kinds import split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words

_MOST_OPTIONS = 26
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d+)?")
_CODE = re.compile(r"\W*|(?=.*\d)(?=.*[a-z])[\w#-]{6,40}")
_INDEX = {"index", "idx", "indice", "indeks", "индекс"}


class Options(NamedTuple):
    """One question's variants."""

    texts: list[str]
    fields: list[Fields]
    ticked: list[int]

    def list_ids(self, name: str) -> list[str]:
        """Empty unless each has its own."""
        ids = _list_values(self.fields, name)
        return ids if all(ids) and len({*ids}) == len(ids) else []

    @property
    def is_lettered(self) -> bool:
        return any(self.list_ids(name)[:2] == ["a", "b"] for name in ("id", "its name"))


def read_options(lists: list[list[Any]], *, has_keys: bool) -> list[Options]:
    """Where the questions `has_keys` of their own, only a tick that is named as one counts."""
    fields = [[*map(read_option, options[:_MOST_OPTIONS])] for options in lists]
    sample = take_sample([options for options in fields if len(options) > 1] or fields)
    counts = Counter(name for options in sample for option in options for name in option)
    names = [name for name, _count in counts.most_common(MOST_FIELDS)]
    ids = [name for name in names if _are_labels(sample, name)]
    ticks = [name for name in names if _names_tick(name)]
    worded = [name for name in names if name not in ticks and name != "its name"]
    worded.sort(key=lambda name: (name in ids, *_rank_as_text(sample, name)))
    # Not the next best field where a text is empty, but its other name in another list.
    worded = [n for i, n in enumerate(worded) if not _stands_beside(sample, n, worded[:i])]
    if not (has_keys or any(_list_ticked(options, ticks) for options in sample)):
        others = (name for name in names if name not in (*ids, *worded))
        ticks = [name for name in others if _is_tick(sample, name, worded)][:1]
    return [
        Options(
            [_get_text(each, worded) for each in options], options, _list_ticked(options, ticks)
        )
        for options in fields
    ]


def _list_values(options: list[Fields], name: str) -> list[str]:
    return [to_text(option.get(name)).strip().casefold() for option in options]


def _get_text(option: Fields, names: list[str]) -> str:
    return next((to_text(option[name]) for name in names if name in option), to_text(option))


def _rank_as_text(sample: list[list[Fields]], name: str) -> tuple[int, ...]:
    """A field of true and false is a tick, unless there is only a remark beside it."""
    is_remark = says(name, Role.EXPLANATION)
    is_tick = _are_ticks(sample, name) and "text" not in split_heading(name)
    return is_remark, is_tick, rank_text_name(name), _are_codes(sample, name)


def _stands_beside(sample: list[list[Fields]], name: str, others: list[str]) -> bool:
    owners = [option for options in sample for option in options if name in option]
    return any(other in option for option in owners for other in others)


def _are_labels(sample: list[list[Fields]], name: str) -> bool:
    """a, b, c or q7_1, q7_2, q7_3 in nearly every question."""

    def is_series(values: list[str]) -> bool:
        ends = "".join(value.rstrip(".)")[-1:] or " " for value in values)
        return ends in MARKERS or ends in "01234567890123456"

    lists = [_list_values(options, name) for options in sample if options and name in options[0]]
    return sum(map(is_series, lists)) >= 0.9 * len(lists) > 0


def _are_ticks(sample: list[list[Fields]], name: str) -> bool:
    values = [option[name] for options in sample for option in options if name in option]
    return all(_read_mark(value) is not None for value in values) and len({*map(str, values)}) < 4


def _are_codes(sample: list[list[Fields]], name: str) -> bool:
    """Such as ids and emoji, which are neither words nor numbers."""
    values = [value for options in sample for value in _list_values(options, name)]
    return sum(bool(_CODE.fullmatch(value)) for value in values) * 2 > len(values)


def _names_tick(name: str) -> bool:
    is_named = says(name, Role.CORRECT) or ends_with_truth(name) or name == "fraction"
    return is_named and fold(name) != "key"


def _read_mark(value: Any) -> float | None:
    """A tick, or the points that a variant earns."""
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        return float(value)
    return 1 if value in ("x", "X", "+", "*", "✓") else read_tick(value)


def _list_ticked(options: list[Fields], names: list[str]) -> list[int]:
    for name in names:
        marks = [_read_mark(option.get(name)) or 0 for option in options]
        if says(name, Role.WRONG):
            marks = [not mark for mark in marks] if any(marks) else []
        # Beside a whole mark, a part counts as wrong.
        is_whole = name == "fraction" and max(marks, default=0) in (1, 100)
        least = max(marks) if is_whole else 0.001
        if ticked := [index for index, mark in enumerate(marks) if mark >= least]:
            return ticked
    return []


def _is_tick(sample: list[list[Fields]], name: str, text_names: list[str]) -> bool:
    """It is set on one variant of most questions, and not as on “Other” or “Yes” in a survey."""
    values = [option[name] for options in sample for option in options if name in option]
    is_state = not load_heap_words("states").isdisjoint(split_heading(name))
    if is_state or any(value and _read_mark(value) is None for value in values):
        return False
    ticked = [(options, _list_ticked(options, [name])) for options in sample]
    lone = [_get_text(options[each[0]], text_names) for options, each in ticked if len(each) == 1]
    some = sum(0 < len(each) < len(options) for options, each in ticked)
    return some >= 0.8 * len(sample) and len(lone) * 2 > len(sample) > 1 and len({*lone}) > 2


def find_id_name(key_name: str, keys: list[tuple[list[str], Options]], *, is_key: bool) -> str:
    """The variants' field whose values these keys are, or "" if there is none.

    Unless its name says that it `is_key`, a digit or a letter may be a level that looks like an id.
    """
    sample = take_sample([(values, options) for values, options in keys if options.texts])
    counts = Counter(name for _values, options in sample for name in options.fields[0])
    by_text = sum({*values} <= {*options.texts} for values, options in sample)
    best, most = "", max(by_text, (0.8 if is_key else 0.9) * len(sample)) - 0.5
    for name, _count in counts.most_common(MOST_FIELDS):
        pairs = [(values, options.list_ids(name)) for values, options in sample]
        found = sum({v.casefold() for v in values} <= {*ids} for values, ids in pairs)
        is_text = all(o.list_ids(name) == [t.casefold() for t in o.texts] for _v, o in sample[:9])
        if found > most and not is_text and not any(_list_doubts(key_name, name, pairs, is_key)):
            best, most = name, found
    return best


def _list_doubts(
    key_name: str, name: str, pairs: Sequence[tuple[list[str], list[str]]], is_key: bool
) -> Iterator[bool]:
    """Ids that count the variants may count from 1, and the keys from 0."""
    if all(len(each) == 1 and each.isdecimal() for _values, ids in pairs for each in ids):
        yield name not in _INDEX and not _INDEX.isdisjoint(split_heading(key_name))
        for values, ids in pairs:
            yield bool(ids) and any(each.isdecimal() and each not in ids for each in values)
    are_short = all(len(each) == 1 for _values, ids in pairs for each in ids)
    yield not is_key and (are_short or len(pairs) < 3)
