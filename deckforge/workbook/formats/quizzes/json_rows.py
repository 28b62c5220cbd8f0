"""Tells which field of a JSON file's questions is what, and makes a row of each question."""

import json
import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import takewhile
from statistics import mean
from typing import Any

from deckforge.model.place import Place
from deckforge.model.text import fold, quote
from deckforge.workbook.formats.quizzes.json_fields import (
    MOST_FIELDS,
    Fields,
    ends_with_truth,
    read_tick,
    says,
    take_sample,
    to_text,
)
from deckforge.workbook.formats.quizzes.json_options import Options, find_id_name, read_options
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import MEDIA, count_words, names_key, split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.labels import find_variants_start, format_key
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import NoKeyError

Row = dict[str, str]  # by heading

_FEWEST_ALIKE = 4  # questions with one instruction
_LABEL = re.compile(r"(?:[A-Za-z_]{1,9}[ .#]?)?\d+")
_SHOWN = re.compile("(?i)table|tabla|tabell?[ae]|image[mn]?|img|bild|code|liste?")
_STAMP = re.compile(r"[0-9a-f-]{24,36}|\d{4}-\d\d-\d\d[T ]\d\d:.*")


class Schema:
    """Learns from all the items which of their fields is what."""

    def __init__(self, items: list[Fields]) -> None:
        self._items = items
        owners = defaultdict(list)
        for item in items:
            for name in item:
                owners[name].append(item)
        names = sorted(owners, key=lambda name: -len(owners[name]))[:MOST_FIELDS]
        self._owners = {name: take_sample(owners[name]) for name in names}
        names.sort(key=self._find_place)
        self.values = {name: [item[name] for item in self._owners[name]] for name in names}
        self._questions = self._keep_alternatives(self._rank_questions())
        self._lists = self._keep_alternatives(self._rank_lists())
        self._others = [name for name in names if name not in (*self._questions, *self._lists)]

    def make_rows(self) -> list[Row]:
        lists = [_get_first(item, self._lists) for item in self._items]
        has_keys = any(map(_names_answer, self._others))
        options = read_options(
            [each if isinstance(each, list) else [] for each in lists],
            has_keys=has_keys,
        )
        pairs = [*zip(self._items, options, strict=True)]
        ids = {
            name: find_id_name(
                name,
                [(_list_texts(item[name]), own) for item, own in pairs if name in item],
                is_key=_names_answer(name),
            )
            for name in self._others
            if self._lists and (_names_answer(name) if has_keys else not read_heading(name).role)
        }
        rows = [self._make_row(item, own, ids) for item, own in pairs]
        if not any(own.ticked or "correct" in row for own, row in zip(options, rows, strict=True)):
            self._find_open_answers(rows, options)
        else:
            self._complete_questions(rows)
        return rows

    def _find_place(self, name: str) -> float:
        """Where it usually stands among a question's fields."""
        return mean([*item].index(name) for item in self._owners[name][:20])

    def _keep_alternatives(self, names: list[str]) -> list[str]:
        """The first name, and those that stand in its place in questions of another shape."""
        kept: list[str] = []
        for name in names:
            owners = self._owners[name]
            if sum(not item.keys().isdisjoint(kept) for item in owners) * 10 <= len(owners):
                kept.append(name)
        return kept

    def _rank_questions(self) -> list[str]:
        def likelihood(name: str) -> tuple[int, ...]:
            values, heading = self.values[name], read_heading(name)
            texts = [text for text in values if isinstance(text, str)]
            is_text = sum(not text.isdecimal() for text in texts) * 2 > len(values)
            is_asked = sum(map(asks, texts)) * 3 > max(len(values), usual / 2)
            is_named = heading.role is Role.QUESTION or fold(name) in ("front", "term")
            # A sentence after the answers more likely explains them.
            is_early = name in early and sum(map(count_words, texts)) > 2 * len(values)
            length = sum(map(len, texts)) * (heading.role in (None, Role.QUESTION))
            is_sure = is_named and heading.rank != VAGUE and not all(map(_LABEL.fullmatch, texts))
            return is_text, is_sure, is_named or is_asked, is_named and is_asked, is_early, length

        usual = max(map(len, self.values.values()), default=0)
        early = [
            *takewhile(lambda n: not says(n, Role.ANSWER, Role.VARIANT, Role.CORRECT), self.values)
        ]
        ranks = {name: likelihood(name) for name in self.values}
        first, *others = sorted(ranks, key=ranks.__getitem__, reverse=True) or [""]
        asking = (name for name in others if ranks[name][0] and _may_ask(name, self.values[name]))
        return [first, *asking] if first else []

    def _rank_lists(self) -> list[str]:
        sizes = {
            name: sum(len(each) for each in values if isinstance(each, list) and len(each) > 1)
            for name, values in self.values.items()
            if name not in self._questions
        }
        roles = {name: read_heading(name).role for name in sizes}
        lists = sorted(filter(sizes.get, sizes), key=sizes.__getitem__, reverse=True)
        if short := [name for name in lists if name.lower() in ("a", "o")]:
            return short[:1]  # for answers or options
        lists = [name for name in lists if not says(name, Role.CORRECT, Role.WRONG)]
        if named := [name for name in lists if roles[name] is Role.ANSWER]:
            return named
        if [*roles.values()].count(Role.VARIANT) > 1 or Role.WRONG in roles.values():
            return []
        unnamed = [name for name in lists if not roles[name] and self._may_list_variants(name)]
        # Of two lists in step, the wordier one remarks on the other.
        return sorted(
            unnamed, key=lambda n: (not says(n, Role.ANSWER), -sizes[n], len(str(self.values[n])))
        )

    def _may_list_variants(self, name: str) -> bool:
        """Lists of all lengths beside an answer in words are its other spellings, or the like."""
        if not load_heap_words("not_variants").isdisjoint(split_heading(name)):
            return False
        owners = self._owners[name]
        keys = [n for n in self.values if n != name and _names_answer(n)]
        answers = [(to_text(_get_first(item, keys)), _list_texts(item[name])) for item in owners]
        apart = sum(len(answer) > 2 and answer not in texts for answer, texts in answers)
        usual = max(Counter(len(texts) for _answer, texts in answers).values())
        return apart * 2 <= len(owners) or usual >= 0.9 * len(owners)

    def _make_row(self, item: Fields, options: Options, ids: dict[str, str]) -> Row:
        row = {"question": to_text(_get_first(item, self._questions))}
        if not isinstance(lone := _get_first(item, self._lists), list | None):
            row["correct"] = to_text(lone)
        labels = MARKERS if options.is_lettered else range(1, len(MARKERS) + 1)
        row |= {f"option {x}": text for x, text in zip(labels, options.texts, strict=False)}
        if options.ticked:
            row["correct"] = format_key(options.ticked)
        used = [
            next((n for n in names if n in item), "") for names in (self._questions, self._lists)
        ]
        others = [name for name in self.values if name in item and name not in used]

        def rank(name: str) -> tuple[bool, bool]:
            """Beside `correct_index`, an `answer` may only explain, and so may `correct_note`."""
            is_position = ids.get(name) or _is_position(_list_texts(item[name]), options)
            return not is_position, not says(name, Role.CORRECT)

        for name in sorted(others, key=rank) if options.texts else others:
            if "correct" in row and read_heading(name).role is Role.ANSWER:
                # As `answer (2)`, it would head the second variant.
                row[f"{name} field"] = second = "; ".join(_list_texts(item[name]))
                row["correct"] = _join_keys(row["correct"], second, options.texts)
                continue
            if _repeats_key(row.get("correct", ""), item[name]) and _names_answer(name):
                continue
            key_heading = f"{name} (2)" if "correct" in row else "correct"
            row |= _make_cells(name, item[name], options, key_heading, ids.get(name, ""))
        if not options.texts and isinstance(truth := item.get(_find_truth_field(item)), bool):
            row["correct"] = str(truth)
        return row

    def _list_free_fields(self) -> list[str]:
        return [name for name in self._others if not _is_about_question(name, self.values[name])]

    def _complete_questions(self, rows: list[Row]) -> None:
        """Beside one instruction for all, such as “Fill the gap”, another field is the task."""
        free = [name for name in self._list_free_fields() if not _names_answer(name)]
        free = [name for name in free if not read_heading(name).role]
        if any(says(name, Role.PICTURE) for name in self._others):
            return
        if len(free) == 1 and len({row["question"] for row in rows}) * _FEWEST_ALIKE <= len(rows):
            tasks = [row.get(free[0], "") for row in rows]
            if len({*tasks}) > 0.8 * len(rows) and not any(map(MEDIA.fullmatch, tasks)):
                for row in rows:
                    row["question"] += "\n" + row.pop(free[0], "")

    def _find_open_answers(self, rows: list[Row], options: list[Options]) -> None:
        """Where nothing is named as a key: a list of accepted answers, or the one other text."""
        if not self._lists:
            self._find_answer_field(rows)
            return
        name = self._lists[0]
        are_answers = _names_answer(name) and fold(name) not in load_heap_words("variants")
        if are_answers and sum(len(own.texts) == 1 for own in options) * 3 >= len(rows):
            for row, own in zip(rows, options, strict=True):
                for heading in [heading for heading in row if heading.startswith("option ")]:
                    del row[heading]
                row |= {"correct": "".join(own.texts[:1]), "accepted": "; ".join(own.texts[1:])}

    def _find_answer_field(self, rows: list[Row]) -> None:
        free = self._list_free_fields()
        asked = [row["question"] for row in rows if row["question"]]
        if asked and not free and not any("\n" in x or find_variants_start(x) for x in asked):
            raise NoKeyError(
                f"it holds questions, but no answers to them. The first is {quote(asked[0])}.",
                "Give each question a field “answer”.",
                Place(None, 1, unit="item"),
            )
        is_alone = len(free) == 1 and not read_heading(free[0]).role
        if is_alone and len({row.get(free[0]) for row in rows}) * 2 > len(rows):
            for row in rows:
                row["correct"] = row.pop(free[0], "")


def _get_first(item: Fields, names: list[str]) -> Any:
    return next((item[name] for name in names if name in item), None)


def _list_texts(value: Any) -> list[str]:
    return [*map(to_text, value if isinstance(value, list) else [value])]


@lru_cache(maxsize=2048)
def _names_answer(name: str) -> bool:
    role = read_heading(name).role
    is_first_variant = name[-1:] == "0" and read_heading(f"{name[:-1]}1").role is Role.VARIANT
    return role in (Role.CORRECT, Role.ANSWER) or (
        not (role or is_first_variant) and names_key(name)
    )


def _may_ask(name: str, values: list[Any]) -> bool:
    role = read_heading(name).role
    asking = sum(isinstance(value, str) and asks(value) for value in values)
    is_stated = fold(name) in load_heap_words("statements")
    return role is Role.QUESTION or is_stated or (not role and asking * 2 > len(values))


def _is_about_question(name: str, values: list[Any]) -> bool:
    """An id, a date, an author, a level: anything that cannot be its answer."""
    if role := read_heading(name).role:
        return role not in (Role.VARIANT, Role.ANSWER, Role.CORRECT, Role.WRONG)
    words = {"id", *load_heap_words("not_a_category"), *load_heap_words("not_variants")}
    is_stamp = all(isinstance(value, str) and _STAMP.fullmatch(value) for value in values)
    return is_stamp or not (words.isdisjoint(split_heading(name)) or names_key(name))


def _make_cells(name: str, value: Any, options: Options, key_heading: str, id_name: str) -> Row:
    role, values = read_heading(name).role, _list_texts(value)
    if options.texts and (role is Role.VARIANT or says(name, Role.WRONG)):  # the list has them all
        return {} if {*values} <= {*options.texts} else {f"{name} field": "; ".join(values)}
    if isinstance(value, list) and says(name, Role.WRONG):
        return {f"wrong {n}": text for n, text in enumerate(values[: len(MARKERS)], 1)}
    is_aside = role or fold(name) in load_heap_words("not_variants")
    if not is_aside and isinstance(value, list) and any(map(_is_table_or_picture, value)):
        return {f"{name} passage": json.dumps(value, ensure_ascii=False)}  # sets the question aside
    ids = options.list_ids(id_name) if id_name else []
    if ids and {each.casefold() for each in values} <= {*ids}:
        return {key_heading: format_key([ids.index(each.casefold()) for each in values])}
    is_key = _names_answer(name) and (
        role or says(name, Role.CORRECT) or _is_position(values, options)
    )
    if not is_key or (isinstance(value, str) and fold(name) in load_heap_words("variants")):
        return {f"{name} field" if role is Role.QUESTION else name: "; ".join(values)}
    if key_heading != "correct" and len(values[0]) > 2 and not _is_position(values, options):
        return {f"{name} field": "; ".join(values)}
    if ids and all(map(str.isdecimal, values)):
        return {key_heading: f"id {values[0]}"}  # of no variant, and not a position
    if options.texts or len(values) == 1:
        return {key_heading: _make_key(values, options.texts)}
    return {key_heading: values[0], "accepted": "; ".join(values[1:])}


def _repeats_key(key: str, value: Any) -> bool:
    """`b)`, which a variant's own field gave, and its number from 0 or from 1."""
    index = MARKERS.find(key[0]) if key[1:] == ")" else -1
    return index >= 0 and value in (str(index), str(index + 1))


def _join_keys(first: str, second: str, texts: list[str]) -> str:
    """The first alone, unless the second is the text or the letter of some other variant."""
    names = [*texts[: len(MARKERS)], *MARKERS.upper()[: len(texts)]]
    if second not in names or second.isdecimal():
        return first
    index = texts.index(second) if second in texts else MARKERS.index(second.lower())
    position = first.strip("().").lower()
    is_plain = first in texts or len(position) == 1
    agrees = first == texts[index] or position in (MARKERS[index], str(index), str(index + 1))
    return f"{first} or {second}" if is_plain and not agrees else first


def _is_table_or_picture(part: Any) -> bool:
    """One of the parts that a question is made of: `{"type": "table", …}`."""
    fields = part.items() if isinstance(part, dict) else ()
    return any(name[:3] in ("typ", "tip") and _SHOWN.fullmatch(str(kind)) for name, kind in fields)


def _is_position(values: list[str], options: Options) -> bool:
    """Whether they name variants, or are a tick for each."""
    are_ticks = len(values) >= len(options.texts) > 1 and None not in map(read_tick, values)
    return are_ticks or all(len(value) == 1 or value in options.texts for value in values)


def _find_truth_field(item: Fields) -> str:
    return next(
        (
            name
            for name, value in item.items()
            if _names_answer(name) or (isinstance(value, bool) and ends_with_truth(name))
        ),
        "",
    )


def _make_key(values: list[str], texts: list[str]) -> str:
    """As letters, where it is a tick for each variant, or several of their texts."""
    if len(values) >= len(texts) > 1:
        ticks = [*map(read_tick, values)]
        are_indexes = values == ["0", "1"] or values == ["1", "0"] == texts
        if None not in ticks and any(ticks) and not are_indexes:
            return format_key([index for index, is_right in enumerate(ticks) if is_right])
    if len(values) > 1 and set(values) <= set(texts) and not all(map(str.isdecimal, values)):
        return format_key([*map(texts.index, values)])
    return ", ".join(x if x in texts or not texts else x.removesuffix(".0") for x in values)
