"""Other programs' JSON: objects with a question, variants and a key, however named or nested.

They become a table with a row for each, which is then read as any other, and by --columns too.
"""

import base64
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import unquote, unquote_plus

from deckforge.catalog.languages import detect_language, get_truth_words
from deckforge.model.place import Place
from deckforge.model.text import fold, quote
from deckforge.workbook.formats.quizzes.json_fields import (
    MOST_FIELDS,
    Fields,
    ends_with_truth,
    flatten,
    read_tick,
    says,
    take_sample,
    to_text,
)
from deckforge.workbook.formats.quizzes.json_names import clarify_names
from deckforge.workbook.formats.quizzes.json_objects import Found, find_questions
from deckforge.workbook.formats.quizzes.json_options import Options, find_id_name, read_options
from deckforge.workbook.formats.quizzes.languages import (
    MOST_LANGUAGES,
    keep_named_language,
    list_named_languages,
)
from deckforge.workbook.grid import Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import MEDIA, names_key, split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.labels import find_variants_start, format_key
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import NoKeyError, RefusalError

Row = dict[str, str]  # by heading

_FEWEST = 4  # questions, among which a pattern is more than chance
_STATEMENT = re.compile(r"(?=.*\w{4})[^?？=_]*[^?？=_:…]")
_LABEL = re.compile(r"(?:[A-Za-z_]{1,9}[ .#]?)?\d+")
_WORDED = (Role.QUESTION, Role.VARIANT, Role.WRONG, Role.EXPLANATION, Role.ACCEPTED)
# JSON takes the start of LaTeX's \frac or \times for an escape, unless the backslash is doubled.
_COMMAND = re.compile(r"\f(?=rac|orall)|\x08(?=[a-z]{2})|\t(?=imes|heta|ext\{)|\r(?=ight)")
_STAMP = re.compile(r"[0-9a-f-]{24,36}|\d{4}-\d\d-\d\d[T ]\d\d:.*")


def read_quiz_json(values: list[Any]) -> Sheet:
    first = values[0] if values and isinstance(values[0], dict) else {}
    if "response_code" in first and not first.get("results"):
        raise RefusalError(
            "it is a reply of the Open Trivia Database that holds no questions. Wait five "
            "seconds, and download them again, perhaps fewer."
        )
    if not (sheet := tabulate_objects(values)):
        raise RefusalError(
            "it is JSON, but no questions were found in it. Give a list of objects such as "
            '{"question": "…", "options": ["…", "…"], "answer": "…"}.'
        )
    return sheet


def tabulate_objects(document: Any) -> Sheet | None:
    languages = list_named_languages(document)
    if rows := _make_translated_rows(document, languages):
        return _make_sheet(rows, [f" ({code})" if code else "" for code in languages])
    return _make_sheet(rows, [""]) if (rows := _make_rows(document)) else None


def _make_rows(document: Any) -> list[Row]:
    if not (found := find_questions(document)):
        return []
    table = _Table(clarify_names([flatten(item.fields) for item in found]))
    rows = table.make_rows()
    if not any(read_heading(name).role is Role.CATEGORY for name in table.values):
        for row, group in zip(rows, _choose_groups(found, rows), strict=False):
            row["category"] = group
    _offer_both_truths(rows)
    _list_wrong_ones_alike(rows)
    return rows


def _make_translated_rows(document: Any, languages: list[str]) -> list[Row]:
    """With columns for each further language. None if they do not translate the first."""
    if not 0 < len(languages) <= MOST_LANGUAGES:
        return []
    try:
        first, *others = (
            _make_rows(keep_named_language(document, x, languages)) for x in languages
        )
    except NoKeyError:
        return []  # the languages are its questions and answers
    rows = [dict(row) for row in first]
    for language, theirs in zip(languages[1:], others, strict=True):
        pairs = [*zip(first, theirs, strict=True)] if len(theirs) == len(first) else []
        is_asked = any(ours["question"] != row["question"] for ours, row in pairs)
        if not is_asked or sum(_have_one_key(*pair) for pair in pairs) < 0.8 * len(pairs):
            return []
        for row, (ours, own) in zip(rows, pairs, strict=True):
            if ours != own and _have_one_key(ours, own):
                worded = (heading for heading in own if read_heading(heading).role in _WORDED)
                keys = {"correct"} & own.keys() if not _list_variants(own) else ()
                row |= {f"{heading} ({language})": own[heading] for heading in (*worded, *keys)}
    return rows


def _list_variants(row: Row) -> list[str]:
    return [text for heading, text in row.items() if read_heading(heading).role is Role.VARIANT]


def _have_one_key(first: Row, second: Row) -> bool:
    """Whether the variants stand in the same order, as far as their keys show."""
    ours, theirs = _list_variants(first), _list_variants(second)
    key, other = first.get("correct", ""), second.get("correct", "")
    if len(ours) != len(theirs) or not ours:
        return len(ours) == len(theirs)
    return (
        ours.index(key) == theirs.index(other) if key in ours and other in theirs else key == other
    )


class _Table:
    """Learns from all the items which of their fields is what."""

    def __init__(self, items: list[Fields]) -> None:
        self._items = items
        owners = defaultdict(list)
        for item in items:
            for name in item:
                owners[name].append(item)
        names = sorted(owners, key=lambda name: -len(owners[name]))[:MOST_FIELDS]
        self._owners = {name: take_sample(owners[name]) for name in names}
        self.values = {name: [item[name] for item in self._owners[name]] for name in names}
        self._questions = self._keep_alternatives(self._rank_questions())
        self._lists = self._keep_alternatives(self._rank_lists())
        self._others = [name for name in names if name not in (*self._questions, *self._lists)]

    def make_rows(self) -> list[Row]:
        lists = [_get_first(item, self._lists) for item in self._items]
        options = read_options(
            [each if isinstance(each, list) else [] for each in lists],
            has_keys=any(map(_names_answer, self._others)),
        )
        pairs = [*zip(self._items, options, strict=True)]
        ids = {
            name: find_id_name(
                name,
                [(_list_texts(item[name]), own) for item, own in pairs if name in item],
                is_key=_names_answer(name),
            )
            for name in self._others
            if self._lists and (_names_answer(name) or not read_heading(name).role)
        }
        rows = [self._make_row(item, own, ids) for item, own in pairs]
        if not any(own.ticked or "correct" in row for own, row in zip(options, rows, strict=True)):
            self._find_open_answers(rows, options)
        else:
            self._complete_questions(rows)
        return rows

    def _keep_alternatives(self, names: list[str]) -> list[str]:
        """The first name, and those that stand in its place in questions of another shape."""
        kept: list[str] = []
        for name in names:
            owners = self._owners[name]
            if sum(not item.keys().isdisjoint(kept) for item in owners) * 10 <= len(owners):
                kept.append(name)
        return kept

    def _rank_questions(self) -> list[str]:
        def likelihood(name: str) -> tuple[bool, bool, bool, bool, int]:
            values, heading = self.values[name], read_heading(name)
            texts = [text for text in values if isinstance(text, str)]
            is_text = sum(not text.isdecimal() for text in texts) * 2 > len(values)
            is_asked = sum(map(asks, texts)) * 3 > max(len(values), usual / 2)
            is_named = heading.role is Role.QUESTION or fold(name) in ("front", "term")
            length = sum(map(len, texts)) * (heading.role in (None, Role.QUESTION))
            is_sure = is_named and heading.rank != VAGUE and not all(map(_LABEL.fullmatch, texts))
            return is_text, is_sure, is_named or is_asked, is_named and is_asked, length

        usual = max(map(len, self.values.values()), default=0)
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
        if len(free) == 1 and len({row["question"] for row in rows}) * _FEWEST <= len(rows):
            tasks = [row.get(free[0], "") for row in rows]
            if len({*tasks}) > 0.8 * len(rows) and not any(map(MEDIA.fullmatch, tasks)):
                for row in rows:
                    row["question"] += "\n" + row.pop(free[0], "")

    def _find_open_answers(self, rows: list[Row], options: list[Options]) -> None:
        """Where nothing is named as a key: a list of accepted answers, or the one other text."""
        if sum(len(own.texts) == 1 for own in options) * 3 >= len(rows):
            for row, own in zip(rows, options, strict=True):
                for heading in [heading for heading in row if heading.startswith("option ")]:
                    del row[heading]
                row |= {"correct": "".join(own.texts[:1]), "accepted": "; ".join(own.texts[1:])}
        elif not self._lists:
            free = self._list_free_fields()
            if not free and (asked := next(filter(None, (row["question"] for row in rows)), "")):
                if not any(
                    "\n" in row["question"] or find_variants_start(row["question"]) for row in rows
                ):
                    raise NoKeyError(
                        f"it holds questions, but no answers to them. The first is {quote(asked)}.",
                        "Give each question a field “answer”.",
                        Place(None, 1, unit="item"),
                    )
            elif len(free) == 1 and len(self._others) > 1 and not read_heading(free[0]).role:
                for row in rows:
                    row["correct"] = row.pop(free[0], "")


def _get_first(item: Fields, names: list[str]) -> Any:
    return next((item[name] for name in names if name in item), None)


def _list_texts(value: Any) -> list[str]:
    return [*map(to_text, value if isinstance(value, list) else [value])]


@lru_cache(maxsize=2048)
def _names_answer(name: str) -> bool:
    role = read_heading(name).role
    return role in (Role.CORRECT, Role.ANSWER) or (not role and names_key(name))


def _may_ask(name: str, values: list[Any]) -> bool:
    role = read_heading(name).role
    asking = sum(isinstance(value, str) and asks(value) for value in values)
    return role is Role.QUESTION or (not role and asking * 2 > len(values))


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
    ids = options.list_ids(id_name) if id_name else []
    if ids and {each.casefold() for each in values} <= {*ids}:
        return {key_heading: format_key([ids.index(each.casefold()) for each in values])}
    is_key = _names_answer(name) and (
        role or says(name, Role.CORRECT) or _is_position(values, options)
    )
    if not is_key or (isinstance(value, str) and fold(name) in load_heap_words("variants")):
        return {f"{name} field" if role is Role.QUESTION else name: "; ".join(values)}
    if key_heading != "correct" and len(values[0]) > 2 and values[0] not in options.texts:
        return {f"{name} field": "; ".join(values)}
    if ids and all(map(str.isdecimal, values)):
        return {key_heading: f"id {values[0]}"}  # of no variant, and not a position
    if options.texts or len(values) == 1:
        return {key_heading: _make_key(values, options.texts)}
    return {key_heading: values[0], "accepted": "; ".join(values[1:])}


def _offer_both_truths(rows: list[Row]) -> None:
    """A statement with `"answer": true` is a true-or-false question."""
    lone = [
        row
        for row in rows
        if not any(read_heading(name).role in (Role.VARIANT, Role.WRONG) for name in row)
    ]
    keys = Counter(row.get("correct", "") for row in lone)
    for yes, no in ("TF", "VF", "10"):
        is_habit = keys[yes] and keys[no] and keys[yes] + keys[no] >= _FEWEST
        for row in lone if is_habit and (yes != "1" or len(keys) == 2) else ():
            if row.get("correct") in (yes, no) and _STATEMENT.fullmatch(row["question"]):
                row["correct"] = str(row["correct"] == yes)
    statements = [row for row in lone if row.get("correct", "").lower() in ("true", "false")]
    if statements:
        words = get_truth_words(detect_language([row["question"] for row in rows]) or "en")
        names = {name for row in rows for name in row if read_heading(name).role is Role.VARIANT}
        pair = sorted(names)[:2] if len(names) > 1 else ["option 1", "option 2"]
        for row in statements:
            key = words[row["correct"].lower() == "false"]
            row |= dict(zip(pair, words, strict=True)) | {"correct": key}


def _list_wrong_ones_alike(rows: list[Row]) -> None:
    """One table cannot have both lists of variants and answers beside wrong ones."""
    if not any("option 1" in row or "option a" in row for row in rows):
        return
    labels = MARKERS if any("option a" in row for row in rows) else range(1, len(MARKERS) + 1)
    for row in rows:
        wrong = [row.pop(name) for name in [*row] if read_heading(name).role is Role.WRONG]
        texts = [row.pop(name) for name in [*row] if re.fullmatch("option [a-h1-8]", name)]
        if wrong and not texts:
            texts, row["correct"] = [row.get("correct", ""), *wrong], format_key([0])
        row |= {f"option {x}": text for x, text in zip(labels, texts, strict=False)}


def _is_position(values: list[str], options: Options) -> bool:
    return all(len(value) == 1 or value in options.texts for value in values)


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


def _choose_groups(found: list[Found], rows: list[Row]) -> list[str]:
    """The innermost names that tell the questions apart, and are no levels or numbers."""
    keyed = [item for item, row in zip(found, rows, strict=True) if "correct" in row] or found
    for depth in range(1, min(len(item.groups) for item in keyed) + 1):
        names = [item.groups[-depth] for item in keyed]
        words = {(split_heading(name) or [""])[0].rstrip("0123456789") for name in set(names)}
        is_named = words - load_heap_words("levels_and_kinds") - {""}
        if is_named and 1 < len(set(names)) < len(names):
            return [(item.groups[-depth:] or names)[0] for item in found]
    return []


def _choose_decoder(rows: list[Row]) -> Callable[[str], str]:
    """The Open Trivia Database does not say which of its encodings a file is in."""

    def from_base64(text: str) -> str:
        try:
            return base64.b64decode(text, validate=True).decode()
        except ValueError:
            return text

    questions = [row["question"] for row in rows]
    if any(" " in text for text in questions):
        return str
    if all(" " in from_base64(text) for text in questions):
        return from_base64
    if sum("%20" in text for text in questions) * 2 > len(questions):
        return unquote
    is_legacy = sum(bool(re.search(r"[a-z]{2}\+[a-z]|%3F$", text)) for text in questions) * 2
    return unquote_plus if is_legacy > len(questions) else str


def _make_sheet(rows: list[Row], marks: list[str]) -> Sheet:
    """`marks` end the headings of each language. The first one's are yet to be added."""
    decode = _choose_decoder(rows)

    def order(heading: str) -> tuple[int, int, str]:
        mark = heading[-5:] if heading[-5:] in marks[1:] else marks[0]
        heading = heading.removesuffix(mark)
        rank = 0 if heading == "question" else 2 - heading.startswith(("option ", "wrong "))
        return marks.index(mark), rank, heading * (rank == 1)

    def cell(text: str) -> Cell:
        text = _COMMAND.sub(lambda found: json.dumps(found[0])[1:-1], text)
        return make_plain_cell(decode(text).encode(errors="replace").decode())

    headings = sorted(dict.fromkeys(heading for row in rows for heading in row), key=order)
    own = (h + marks[0] * (len(marks) > 1 and f"{h}{marks[-1]}" in headings) for h in headings)
    sheet = Sheet(None, {1: {x: cell(h) for x, h in enumerate(own, 1) if h.strip()}})
    for number, row in enumerate(rows, 1):
        cells = {x: cell(row[h]) for x, h in enumerate(headings, 1) if row.get(h)}
        if cells := {column: each for column, each in cells.items() if each.text}:
            sheet.rows[number + 1] = cells
            sheet.origins[number + 1, 0] = Place(None, number, unit="item")
    return sheet
