"""Names in JSON that mean something only beside each other: `c`, `optionTwo`, `isBCorrect`."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from deckforge.workbook.formats.quizzes.json_fields import Fields, read_tick, says, take_sample
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.labels import format_key

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z](?![a-z])|\d+|[^\W\d_]+")
_ORDINALS = ("first second third fourth fifth sixth", "one two three four five six")
_NUMBERS = {word: str(n) for words in _ORDINALS for n, word in enumerate(words.split(), 1)}


def clarify_names(items: list[Fields]) -> list[Fields]:
    if not any("b" in item or "B" in item for item in items):
        items = [*map(_spell_out_initials, items)]
    items = _list_named_variants(items)
    return [_read_ticks({_write_ordinal(n): v for n, v in item.items()}) for item in items]


def _spell_out_initials(item: Fields) -> Fields:
    """With no `b` beside them, `a` is short for the answer, and `c` for the correct one."""
    names = {}
    if any(isinstance(value, list) or name[-1:] == "2" for name, value in item.items()):
        short = (name for name in item if name.lower() in load_heap_words("short_keys"))
        names = {n: "correct" for n in short if n == "c" or re.fullmatch(r"\w", str(item[n]))}
    if any(read_heading(name).role is Role.QUESTION for name in item):
        names |= {name: "answer" for name in "aA" if isinstance(item.get(name), str | bool)}
    return {names[n] if n in names and names[n] not in item else n: v for n, v in item.items()}


def _list_named_variants(items: list[Fields]) -> list[Fields]:
    """`"answer": "two"` names the field `two`, so that field and its likes are the variants."""
    sample = take_sample(items)
    pointing = [(n, v) for x in sample for n, v in x.items() if isinstance(v, str) and v in x]
    for key, count in Counter(name for name, value in pointing if name != value).most_common(1):
        named = {value for name, value in pointing if name == key}
        if count < 0.8 * len(sample) or len(named) < 2 or any(len(name) < 2 for name in named):
            break
        stems = {name[:-1] for name in named}
        for item in items:
            names = [n for n in item if n != key and (n in named or {n[:-1]} == stems)]
            item["options"] = [{"its name": name, "text": item.pop(name)} for name in names]
            item["correct"] = item.pop(key, "")
    return items


@lru_cache(maxsize=2048)
def _write_ordinal(name: str) -> str:
    """`secondAnswer` is `answer 2`."""
    words = [word.lower() for word in _WORD.findall(name[:50])]
    numbers = [_NUMBERS[word] for word in words if word in _NUMBERS]
    rest = " ".join(word for word in words if word not in _NUMBERS)
    is_listed = len(numbers) == 1 and read_heading(rest).role in (Role.ANSWER, Role.WRONG)
    return f"{rest} {numbers[0]}" if is_listed else name


def _read_ticks(item: Fields) -> Fields:
    """`correct1`, `correct2` and so on, of which each is true or false, are one key."""
    series: dict[str, dict[int, str]] = defaultdict(dict)
    for name in item:
        if found := _split_tick_name(name):
            series[found[0]][found[1]] = name
    for names in series.values():
        ticks = {turn: read_tick(item[name]) for turn, name in names.items()}
        if len(names) > 1 and None not in ticks.values() and min(names) == 0:
            item = {name: value for name, value in item.items() if name not in names.values()}
            ticked = [turn for turn, is_right in ticks.items() if is_right]
            item |= {"correct letter": format_key(ticked)} if ticked else {}
    return item


@lru_cache(maxsize=2048)
def _split_tick_name(name: str) -> tuple[str, int] | None:
    """The rest of the name, and the index of its variant."""
    words = [word.lower() for word in _WORD.findall(name[:50])]
    markers = [word for word in words if len(word) == 1 and word in f"{MARKERS}012345678"]
    rest = " ".join(word for word in words if word not in markers)
    if len(markers) != 1 or not says(rest, Role.CORRECT):
        return None
    return rest, MARKERS.index(markers[0]) if markers[0].isalpha() else int(markers[0]) - 1
