"""Other programs' JSON: objects with a question, variants and a key, however named or nested.

They become a table with a row for each, which is then read as any other, and by --columns too.
"""

import base64
import re
from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from deckforge.catalog.languages import detect_language, find_language, get_truth_words
from deckforge.model.place import Place
from deckforge.model.text import fold
from deckforge.workbook.formats.quizzes.json_objects import (
    ID_NAMES,
    Fields,
    Found,
    find_questions,
    find_text,
)
from deckforge.workbook.formats.quizzes.json_text import parse_json
from deckforge.workbook.grid import Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import names_key, split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.labels import format_key
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import RefusalError

_MOST_FIELDS = 50


def read_quiz_json(text: str) -> Sheet:
    document = parse_json(text)
    if isinstance(document, dict) and "response_code" in document and not document.get("results"):
        raise RefusalError(
            "it is a reply of the Open Trivia Database that holds no questions. Wait five "
            "seconds, and download them again, perhaps fewer."
        )
    if not (sheet := tabulate_objects(document)):
        raise RefusalError(
            "it is JSON, but no questions were found in it. Give a list of objects such as "
            '{"question": "…", "options": ["…", "…"], "answer": "…"}.'
        )
    return sheet


def tabulate_objects(document: Any) -> Sheet | None:
    if not (found := find_questions(document)):
        return None
    items = [_flatten(item.fields) for item in found]
    if not any("b" in item for item in items):
        items = [*map(_spell_out_initials, items)]
    names = [
        name for name, _ in Counter(n for item in items for n in item).most_common(_MOST_FIELDS)
    ]
    question = _find_question_field(items, names)
    variants = _find_variants_field(items, [name for name in names if name != question])
    rows = [_make_row(item, names, question, variants) for item in items]
    if not any(read_heading(name).role is Role.CATEGORY for name in names):
        for row, group in zip(rows, _choose_groups(found), strict=False):
            row["category"] = group
    _offer_both_truths(rows)
    return _make_sheet(rows)


def _flatten(fields: Fields, prefix: str = "", depth: int = 0) -> Fields:
    """Objects within a question give it their fields. One that holds variants becomes a list."""
    flat: Fields = {}
    for name, value in list(fields.items())[:_MOST_FIELDS]:
        role = read_heading(name).role
        if not isinstance(value, dict):
            flat[name if role or not prefix else f"{prefix} {name}"] = value
        elif role is Role.CORRECT and all(
            read_verdict(_to_text(v)) is not None for v in value.values()
        ):
            flat[name] = [*value.values()] if _are_in_order(value) else None
        elif role is not Role.QUESTION and (options := _read_options(value, role)):
            flat[name] = options
        elif depth < 3:
            text = find_text(value) if role not in (None, Role.ANSWER) else None
            inner = {key: each for key, each in value.items() if each is not text}
            flat |= _flatten(inner, name, depth + 1) | ({name: text} if text else {})
    return {name: value for name, value in flat.items() if value not in (None, "", [])}


def _spell_out_initials(item: Fields) -> Fields:
    """With no `b` beside them, `a` is short for the answer, and `c` for the correct one."""
    names = {"c": "correct"} if any(isinstance(value, list) for value in item.values()) else {}
    if isinstance(item.get("a"), str | bool) and any(
        read_heading(n).role is Role.QUESTION for n in item
    ):
        names["a"] = "answer"
    return {names[n] if n in names and names[n] not in item else n: v for n, v in item.items()}


def _are_in_order(ticks: Fields) -> bool:
    """`{"answer_a_correct": "false", "answer_b_correct": "true"}` has a tick for each variant."""
    return all(letter in split_heading(name) for letter, name in zip(MARKERS, ticks, strict=False))


def _read_options(fields: Fields, role: Role | None) -> list[Fields]:
    """`{"a": "Lima", "b": "Quito"}`, or `{"Lima": true, "Quito": false}`."""
    verdicts = {text: read_verdict(_to_text(value)) for text, value in fields.items()}
    are_bools = all(isinstance(value, bool) for value in fields.values())
    is_lettered = all(read_heading(name).role is Role.VARIANT for name in fields) and not are_bools
    if role is Role.ANSWER and None not in verdicts.values() and not is_lettered:
        return [{"text": text, "correct": is_right} for text, is_right in verdicts.items()]
    texts = [name for name, value in fields.items() if isinstance(value, str)]
    is_listed = not any(read_heading(name).role or find_language(name) for name in texts)
    if role is Role.ANSWER and is_listed and len(texts) == len(fields) > 2:
        return [{"text": text, "correct": read_verdict(name)} for name, text in fields.items()]
    if len(fields) < 2 or not all(
        name.isdecimal() or read_heading(name).role is Role.VARIANT for name in fields
    ):
        return []
    return [
        {**value, "id": name} if isinstance(value, dict) else {"text": value, "id": name}
        for name, value in fields.items()
        if value is not None
    ]


def _find_question_field(items: list[Fields], names: list[str]) -> str:
    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        texts = [text for item in items[:200] if isinstance(text := item.get(name), str)]
        heading = read_heading(name)
        is_text = sum(not text.isdecimal() for text in texts) * 2 > len(items[:200])
        is_asked = sum(map(asks, texts)) * 3 > len(items[:200])
        is_named = heading.role is Role.QUESTION
        length = sum(map(len, texts)) * (heading.role in (None, Role.QUESTION))
        return is_text, is_named and heading.rank != VAGUE, is_named or is_asked, length

    return max(names, key=likelihood, default="")


def _find_variants_field(items: list[Fields], names: list[str]) -> str | None:
    def size(name: str) -> tuple[bool, int]:
        lists = [value for item in items if isinstance(value := item.get(name), list)]
        count = sum(len(value) for value in lists if len(value) > 1)
        return bool(count) and read_heading(name).role is Role.ANSWER, count

    roles = {name: read_heading(name).role for name in names}
    if lone := [name for name in names if name.lower() in ("a", "o") and size(name)[1]]:
        return lone[0]  # short for answers or options
    is_listed = any(size(name)[0] for name in names)
    if not is_listed and (
        [*roles.values()].count(Role.VARIANT) > 1 or Role.WRONG in roles.values()
    ):
        return None
    others = load_heap_words("not_variants")
    lists = [n for n in names if roles[n] in (None, Role.ANSWER) and fold(n) not in others]
    lists = [name for name in lists if size(name)[1] and not _says(name, Role.CORRECT, Role.WRONG)]
    return max(lists, key=size, default=None)


def _says(name: str, *roles: Role) -> bool:
    return any(read_heading(word).role in roles for word in (name, *split_heading(name)))


def _make_row(
    item: Fields, names: list[str], question: str, variants: str | None
) -> dict[str, str]:
    row = {"question": _to_text(item.get(question))}
    options = item.get(variants or "", [])
    if not isinstance(options, list):
        row["correct"], options = _to_text(options), []
    is_lettered = any(isinstance(o, dict) and o.get("id") in ("b", "B") for o in options)
    for index, option in enumerate(options[: len(MARKERS)]):
        row[f"option {MARKERS[index] if is_lettered else index + 1}"] = _to_text(option)
    if ticked := [index for index, option in enumerate(options) if _is_right(option)]:
        row["correct"] = format_key(ticked)
    others = [name for name in names if name in item and name not in (question, variants)]

    def rank(name: str) -> tuple[bool, bool]:
        """Beside `correct_index`, an `answer` may only explain, and so may `correct_message`."""
        values = item[name] if isinstance(item[name], list) else [item[name]]
        return not _is_position([*map(_to_text, values)], options), not _says(name, Role.CORRECT)

    for name in sorted(others, key=rank) if options else others:
        key_heading = f"{name} (2)" if "correct" in row else "correct"
        row |= _make_cells(name, item[name], options, key_heading)
    if not options and isinstance(truth := item.get(_find_truth_field(item)), bool):
        row["correct"] = str(truth)
    return row


def _make_cells(name: str, value: Any, options: list[Any], key_heading: str) -> dict[str, str]:
    role = read_heading(name).role
    values = [*map(_to_text, value if isinstance(value, list) else [value])]
    if options and (role is Role.VARIANT or _says(name, Role.WRONG)):  # the list has them all
        return (
            {} if {*values} <= {*map(_to_text, options)} else {f"{name} field": "; ".join(values)}
        )
    if isinstance(value, list) and _says(name, Role.WRONG):
        return {f"wrong {n}": text for n, text in enumerate(values[: len(MARKERS)], 1)}
    if role in (Role.CORRECT, Role.ANSWER) or _is_key(name, values, options):
        if (
            key_heading != "correct"
            and len(values[0]) > 2
            and values[0] not in map(_to_text, options)
        ):
            return {f"{name} field": "; ".join(values)}
        if options or len(values) == 1:
            return {key_heading: _make_key(values, options)}
        return {key_heading: values[0], "accepted": "; ".join(values[1:])}
    return {f"{name} field" if role is Role.QUESTION else name: "; ".join(values)}


def _offer_both_truths(rows: list[dict[str, str]]) -> None:
    """A statement with `"answer": true` is a true-or-false question."""
    statements = [
        row
        for row in rows
        if row.get("correct", "").lower() in ("true", "false")
        and not any(read_heading(name).role in (Role.VARIANT, Role.WRONG) for name in row)
    ]
    if statements:
        words = get_truth_words(detect_language([row["question"] for row in rows]) or "en")
        names = {name for row in rows for name in row if read_heading(name).role is Role.VARIANT}
        pair = sorted(names)[:2] if len(names) > 1 else ["option 1", "option 2"]
        for row in statements:
            key = words[row["correct"].lower() == "false"]
            row |= dict(zip(pair, words, strict=True)) | {"correct": key}


def _is_key(name: str, values: list[str], options: list[Any]) -> bool:
    is_named = not read_heading(name).role and names_key(name)
    return is_named and (_is_position(values, options) or _says(name, Role.CORRECT))


def _is_position(values: list[str], options: list[Any]) -> bool:
    return all(len(value) == 1 or value in map(_to_text, options) for value in values)


def _find_truth_field(item: Fields) -> str:
    return next(
        (n for n in item if names_key(n) or read_verdict(" ".join(split_heading(n)[-1:]))), ""
    )


def _make_key(values: list[str], options: list[Any]) -> str:
    """As letters, where it is true or false for each option, their own ids, or several texts."""
    verdicts = [read_verdict(value) for value in values]
    if len(values) >= len(options) > 1 and None not in verdicts and any(verdicts):
        return format_key([index for index, is_right in enumerate(verdicts) if is_right])
    for name in ID_NAMES:
        ids = [_to_text(option.get(name)) for option in options if isinstance(option, dict)]
        if set(values) <= set(ids) and len(set(ids)) == len(options):
            return format_key([*map(ids.index, values)])
    texts = [*map(_to_text, options)]
    if len(values) > 1 and set(values) <= set(texts) and not all(map(str.isdecimal, values)):
        return format_key([*map(texts.index, values)])
    return ", ".join(values)


def _is_right(option: Any) -> bool:
    if isinstance(option, list):
        return True in [value for value in option if isinstance(value, bool)]
    if isinstance(option, dict) and re.fullmatch(
        r"1(?:00)?(?:\.0*)?", _to_text(option.get("fraction"))
    ):
        return True  # as in Moodle's backups
    return isinstance(option, dict) and any(
        (_says(name, Role.CORRECT) or read_verdict(" ".join(split_heading(name)[-1:])))
        and fold(name) != "key"
        and (value is True or (isinstance(value, str) and (value == "1" or read_verdict(value))))
        for name, value in option.items()
    )


def _to_text(value: Any) -> str:
    if isinstance(value, dict):
        return find_text(value) or ""
    if isinstance(value, list):
        return next((each for each in value if isinstance(each, str)), "")
    return "" if value is None else str(value)


def _choose_groups(found: list[Found]) -> list[str]:
    """The innermost names that tell the questions apart, and are no levels or numbers."""
    for depth in range(1, min(len(item.groups) for item in found) + 1):
        names = [item.groups[-depth] for item in found]
        words = {(split_heading(name) or [""])[0].rstrip("0123456789") for name in set(names)}
        is_named = words - load_heap_words("levels_and_kinds") - {""}
        if is_named and 1 < len(set(names)) < len(names):
            return names
    return []


def _choose_decoder(rows: list[dict[str, str]]) -> Callable[[str], str]:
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


def _make_sheet(rows: list[dict[str, str]]) -> Sheet:
    decode = _choose_decoder(rows)

    def order(heading: str) -> tuple[int, str]:
        is_option = heading.startswith(("option ", "wrong "))
        return (0, "") if heading == "question" else (1, heading) if is_option else (2, "")

    def cell(text: str) -> Cell:
        return make_plain_cell(decode(text).encode(errors="replace").decode())

    headings = sorted(dict.fromkeys(heading for row in rows for heading in row), key=order)
    sheet = Sheet(None, {1: {x: cell(h) for x, h in enumerate(headings, 1) if h.strip()}})
    for number, row in enumerate(rows, 1):
        cells = {x: cell(row[h]) for x, h in enumerate(headings, 1) if row.get(h)}
        if cells := {column: each for column, each in cells.items() if each.text}:
            sheet.rows[number + 1] = cells
            sheet.origins[number + 1, 0] = Place(None, number, unit="item")
    return sheet
