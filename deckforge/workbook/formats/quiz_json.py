"""Other programs' JSON: objects with a question, variants and a key, however named or nested.

They become a table with a row for each, which is then read as any other, and by --columns too.
"""

import base64
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from deckforge.catalog.languages import language_of, truth_words
from deckforge.model.place import Place
from deckforge.model.text import fold
from deckforge.workbook.formats.html_text import read_html
from deckforge.workbook.grid import Cell, Sheet, plain_cell
from deckforge.workbook.headings import MARKERS, VAGUE, Role, heading_of
from deckforge.workbook.layouts.column_kinds import names_key, words_of
from deckforge.workbook.layouts.heap_words import heap_words, verdict_of
from deckforge.workbook.layouts.labels import key_of
from deckforge.workbook.layouts.text_lines import asks
from deckforge.workbook.refusal import (
    MAX_CELLS,
    MAX_DEPTH,
    MAX_QUESTIONS,
    RefusalError,
    over_limit,
    too_deep,
    too_many_questions,
)

Fields = dict[str, Any]

_TEXT_NAMES = (
    "text",
    "texto",
    "texte",
    "testo",
    "tekst",
    "content",
    "title",
    "value",
    "val",
    "label",
)
_ID_NAMES = ("id", "key", "letter", "letra", "label", "index", "number", "value")
_GROUP_NAMES = ("name", "title", "nombre", "nome", "nom", "titulo", "titel", "nazwa", "nazev")
_NOT_VARIANTS = {
    "tags",
    "regions",
    "keywords",
    "hints",
    "images",
    "sources",
    "categories",
    "topics",
}
_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.CORRECT, Role.WRONG)
_POSITIONS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_WRAPPING = re.compile(
    r'(?:\s*+(?:```\w*|//.*))*+\s*+(?:(?:const|let|var) \w+ ?= ?)?(?=\{\s*"|\[\s*[{\[])'
)
_LAXITY = re.compile(r'("(?:[^"\\]|\\.)*+"?)|//.*|,(?=(?:\s|//.*+)*+[\]}])')
_LONGEST_LAX = 5_000_000
_MOST_FIELDS = 50
_TAG = re.compile(r"</(?:b|i|p|em|strong|su[bp]|code|span)>|<br ?/?>")


class _Found(NamedTuple):
    fields: Fields
    groups: tuple[str, ...]  # the names of what it is nested in


def unwrap_json(text: str) -> str:
    """JSON pasted from a chat or a script, bare and on the same lines. Other text stays."""
    if not (found := _WRAPPING.match(text[:2000])) or not found[0].strip():
        return text
    body = text[found.end() :].rstrip().removesuffix("```").rstrip().removesuffix(";")
    return "\n" * found[0].count("\n") + body


def read_quiz_json(text: str) -> Sheet:
    found: list[_Found] = []
    for item in _questions(_parsed(text), (), 0):
        found.append(item)
        if len(found) > MAX_QUESTIONS:
            raise too_many_questions()
    if not found:
        raise RefusalError(
            "it is JSON, but no questions were found in it. Give a list of objects such as "
            '{"question": "…", "options": ["…", "…"], "answer": "…"}.'
        )
    items = [_flattened(item.fields) for item in found]
    names = [
        name for name, _ in Counter(n for item in items for n in item).most_common(_MOST_FIELDS)
    ]
    question, variants = _question_name(items, names), _variants_name(items, names)
    rows = [_row(item, names, question, variants) for item in items]
    if not any(heading_of(name).role is Role.CATEGORY for name in names):
        for row, group in zip(rows, _groups(found), strict=False):
            row["category"] = group
    _offer_both_truths(rows)
    return _sheet(rows)


def _parsed(text: str, *, is_strict: bool = True) -> Any:
    """Numbers keep the text that they were written in."""
    if sum(map(text.count, "[{")) > MAX_CELLS or text.count(",") > 3 * MAX_CELLS:
        raise over_limit(f"{MAX_CELLS:,} values")
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
    documents, position, gap = [], 0, re.compile(r"[\s,]*")
    try:
        while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(text, position)
            documents.append(document)  # one a line is common too
    except json.JSONDecodeError as error:
        # People who type JSON leave comments in it, and a comma after the last item.
        if is_strict and len(text) < _LONGEST_LAX:
            return _parsed(_LAXITY.sub(lambda found: found[1] or "", text), is_strict=False)
        raise RefusalError(
            f"its JSON is damaged at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' at')}). Mend it there, or save it again."
        ) from error
    except RecursionError as error:
        raise too_deep() from error
    return documents[0] if len(documents) == 1 else documents


def _questions(value: Any, groups: tuple[str, ...], depth: int) -> Iterator[_Found]:
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        for child in value:
            if isinstance(child, list) and child and isinstance(child[0], str) and asks(child[0]):
                rest = dict(zip(_POSITIONS, child[1:], strict=False))
                yield _Found({"question": child[0]} | rest, groups)
            else:
                yield from _questions(child, groups, depth + 1)
    elif isinstance(value, dict):
        if _is_question(value):
            yield _Found(value, groups)
            return
        own = [
            text
            for name, text in value.items()
            if isinstance(text, str)
            and (heading_of(name).role is Role.CATEGORY or fold(name) in _GROUP_NAMES)
        ]
        for name, child in value.items():
            if "?" in name:
                fields = child if isinstance(child, dict) else {"answer": child}
                is_flat = any(heading_of(n).role in _ANSWERS or names_key(n) for n in fields)
                yield _Found(
                    {"question": name} | (fields if is_flat else {"options": child}), groups
                )
            else:
                yield from _questions(child, (*groups, *own[:1], name), depth + 1)


def _is_question(fields: Fields) -> bool:
    children = [
        child
        for value in fields.values()
        for child in (value[:3] if isinstance(value, list) else [value])
        if isinstance(child, dict)
    ]
    if any(_has_question(child, surely=True) and len(child) > 1 for child in children):
        return _has_question(fields, surely=True) and not any(map(_has_answers, children))
    return (
        len(fields) > 1
        and _has_question(fields, surely=False)
        and (_has_answers(fields) or _has_question(fields, surely=True))
        and not any(_has_list(child) and _has_question(child, surely=False) for child in children)
    )


def _has_question(fields: Fields, *, surely: bool) -> bool:
    for name, value in fields.items():
        heading = heading_of(name)
        if heading.role is Role.QUESTION and isinstance(value, dict):
            value = _text_in(value)
        is_named = heading.role is Role.QUESTION and heading.rank != VAGUE
        if isinstance(value, str) and (is_named or value.endswith("?") or not surely):
            return True
    return False


def _has_answers(fields: Fields) -> bool:
    return _has_list(fields) or any(
        (heading_of(name).role in _ANSWERS and not isinstance(value, dict | list))
        or names_key(name)
        for name, value in fields.items()
    )


def _has_list(fields: Fields) -> bool:
    return any(
        isinstance(value, list)
        and len(value) > 1
        and not isinstance(value[0], list)
        and (isinstance(value[0], str) or heading_of(name).role in _ANSWERS)
        for name, value in fields.items()
    )


def _text_in(fields: Fields) -> str | None:
    """An object's own text: of `{"id": 1, "text": "Lima"}`, Lima."""
    texts = {name: value for name, value in fields.items() if isinstance(value, str)}
    roles = (Role.ANSWER, Role.QUESTION)
    named = [name for name in texts if heading_of(name).role in roles]
    named += [name for word in _TEXT_NAMES for name in texts if word in words_of(name)]
    named += [name for name in texts if fold(name) not in _ID_NAMES and not names_key(name)]
    return texts[named[0]] if named else None


def _flattened(fields: Fields, prefix: str = "", depth: int = 0) -> Fields:
    """Objects within a question give it their fields. One that holds variants becomes a list."""
    flat: Fields = {}
    for name, value in list(fields.items())[:_MOST_FIELDS]:
        role = heading_of(name).role
        if not isinstance(value, dict):
            flat[name if role or not prefix else f"{prefix} {name}"] = value
        elif role is not Role.QUESTION and (options := _as_options(value, role)):
            flat[name] = options
        elif depth < 3:
            text = _text_in(value) if role not in (None, Role.ANSWER) else None
            inner = {key: each for key, each in value.items() if each is not text}
            flat |= _flattened(inner, name, depth + 1) | ({name: text} if text else {})
    return {name: value for name, value in flat.items() if value not in (None, "", [])}


def _as_options(fields: Fields, role: Role | None) -> list[Fields]:
    """`{"a": "Lima", "b": "Quito"}`, or `{"Lima": true, "Quito": false}`."""
    if role is Role.ANSWER and all(isinstance(value, bool) for value in fields.values()):
        return [{"text": text, "correct": is_right} for text, is_right in fields.items()]
    if len(fields) < 2 or not all(
        name.isdecimal() or heading_of(name).role is Role.VARIANT for name in fields
    ):
        return []
    return [
        {**value, "id": name} if isinstance(value, dict) else {"text": value, "id": name}
        for name, value in fields.items()
        if value is not None
    ]


def _question_name(items: list[Fields], names: list[str]) -> str:
    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        texts = [text for item in items[:200] if isinstance(text := item.get(name), str)]
        heading = heading_of(name)
        is_text = sum(not text.isdecimal() for text in texts) * 2 > len(items[:200])
        is_asked = sum(map(asks, texts)) * 3 > len(items[:200])
        is_named = heading.role is Role.QUESTION
        length = sum(map(len, texts)) * (heading.role in (None, Role.QUESTION))
        return is_text, is_named and heading.rank != VAGUE, is_named or is_asked, length

    return max(names, key=likelihood, default="")


def _variants_name(items: list[Fields], names: list[str]) -> str | None:
    def size(name: str) -> tuple[bool, int]:
        lists = [value for item in items if isinstance(value := item.get(name), list)]
        count = sum(len(value) for value in lists if len(value) > 1)
        return bool(count) and heading_of(name).role is Role.ANSWER, count

    roles = {name: heading_of(name).role for name in names}
    if Role.VARIANT in roles.values() or Role.WRONG in roles.values():
        return None
    lists = [n for n in names if roles[n] in (None, Role.ANSWER) and fold(n) not in _NOT_VARIANTS]
    lists = [name for name in lists if size(name)[1] and not _says(name, Role.CORRECT, Role.WRONG)]
    return max(lists, key=size, default=None)


def _says(name: str, *roles: Role) -> bool:
    return any(heading_of(word).role in roles for word in (name, *words_of(name)))


def _row(item: Fields, names: list[str], question: str, variants: str | None) -> dict[str, str]:
    row = {"question": _scalar(item.get(question))}
    options = item.get(variants or "", [])
    if variants and not isinstance(options, list):
        row["correct"], options = _scalar(options), []
    texts = [_scalar(option) for option in options]
    is_lettered = any(isinstance(o, dict) and o.get("id") in ("b", "B") for o in options)
    for index, text in enumerate(texts[: len(MARKERS)]):
        row[f"option {MARKERS[index] if is_lettered else index + 1}"] = text
    if ticked := [index for index, option in enumerate(options) if _is_right(option)]:
        row["correct"] = key_of(ticked)
    for name in (name for name in names if name in item and name not in (question, variants)):
        value, role = item[name], heading_of(name).role
        values = [*map(_scalar, value if isinstance(value, list) else [value])]
        if isinstance(value, list) and _says(name, Role.WRONG):
            row |= {f"wrong {n}": text for n, text in enumerate(values[: len(MARKERS)], 1)}
        elif role in (Role.CORRECT, Role.ANSWER) or (not role and _is_key(name, values, options)):
            heading = f"{name} (2)" if "correct" in row else "correct"
            if options or len(values) == 1:
                row[heading] = _key(values, options, texts)
            else:
                row[heading], row["accepted"] = values[0], "; ".join(values[1:])
        else:
            row[name if role is not Role.QUESTION else f"other {name}"] = "; ".join(values)
    if not options and isinstance(truth := item.get(_truth_name(item)), bool):
        row["correct"] = str(truth)
    return row


def _offer_both_truths(rows: list[dict[str, str]]) -> None:
    """A statement with `"answer": true` is a true-or-false question."""
    statements = [
        row
        for row in rows
        if row.get("correct", "").lower() in ("true", "false")
        and not any(heading_of(name).role in (Role.VARIANT, Role.WRONG) for name in row)
    ]
    if statements:
        words = truth_words(language_of([row["question"] for row in rows]) or "en")
        names = {name for row in rows for name in row if heading_of(name).role is Role.VARIANT}
        pair = sorted(names)[:2] if len(names) > 1 else ["option 1", "option 2"]
        for row in statements:
            key = words[row["correct"].lower() == "false"]
            row |= dict(zip(pair, words, strict=True)) | {"correct": key}


def _is_key(name: str, values: list[str], options: list[Any]) -> bool:
    is_position = all(len(value) == 1 or value in map(_scalar, options) for value in values)
    return names_key(name) and (is_position or _says(name, Role.CORRECT))


def _truth_name(item: Fields) -> str:
    return next((n for n in item if names_key(n) or verdict_of(" ".join(words_of(n)[-1:]))), "")


def _key(values: list[str], options: list[Any], texts: list[str]) -> str:
    """A key that is an option's own id, or several texts, as letters."""
    for name in _ID_NAMES:
        ids = [_scalar(option.get(name)) for option in options if isinstance(option, dict)]
        if set(values) <= set(ids) and len(set(ids)) == len(options):
            texts = ids
            break
    else:
        if len(values) == 1 or not set(values) <= set(texts) or all(map(str.isdecimal, values)):
            return ", ".join(values)
    return key_of([texts.index(value) for value in values])


def _is_right(option: Any) -> bool:
    if isinstance(option, list):
        return True in [value for value in option if isinstance(value, bool)]
    return isinstance(option, dict) and any(
        (_says(name, Role.CORRECT) or verdict_of(" ".join(words_of(name)[-1:])))
        and fold(name) != "key"
        and (value is True or (isinstance(value, str) and (value == "1" or verdict_of(value))))
        for name, value in option.items()
    )


def _scalar(value: Any) -> str:
    if isinstance(value, dict):
        return _text_in(value) or ""
    if isinstance(value, list):
        return next((each for each in value if isinstance(each, str)), "")
    return "" if value is None else str(value)


def _groups(found: list[_Found]) -> list[str]:
    """The innermost names that tell the questions apart, and are no levels or numbers."""
    for depth in range(1, min(len(item.groups) for item in found) + 1):
        names = [item.groups[-depth] for item in found]
        words = {(words_of(name) or [""])[0].rstrip("0123456789") for name in set(names)}
        is_named = words - heap_words("levels_and_kinds") - {""}
        if is_named and 1 < len(set(names)) < len(names):
            return names
    return []


def _decoder(rows: list[dict[str, str]]) -> Callable[[str], str]:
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
    is_legacy = sum(bool(re.search(r"[a-z]{2}\+[a-z]", text)) for text in questions) * 2
    return unquote_plus if is_legacy > len(questions) else str


def _sheet(rows: list[dict[str, str]]) -> Sheet:
    decode = _decoder(rows)

    def order(heading: str) -> tuple[int, str]:
        is_option = heading.startswith(("option ", "wrong "))
        return (0, "") if heading == "question" else (1, heading) if is_option else (2, "")

    def cell(text: str) -> Cell:
        text = decode(text).encode(errors="replace").decode()
        is_markup = (
            _TAG.search(text) and not re.search(r"\bHTML\b", text) and text[0] + text[-1] != "<>"
        )
        return read_html(text, keeps_breaks=True).cell if is_markup else plain_cell(text)

    headings = sorted(dict.fromkeys(heading for row in rows for heading in row), key=order)
    sheet = Sheet(None, {1: {x: cell(h) for x, h in enumerate(headings, 1) if h.strip()}})
    for number, row in enumerate(rows, 1):
        cells = {x: cell(row[h]) for x, h in enumerate(headings, 1) if row.get(h)}
        if cells := {column: each for column, each in cells.items() if each.text}:
            sheet.rows[number + 1] = cells
            sheet.origins[number + 1, 0] = Place(None, number, unit="item")
    return sheet
