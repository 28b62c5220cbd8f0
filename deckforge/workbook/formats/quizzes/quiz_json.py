"""Other programs' JSON: objects with a question, variants and a key, however named or nested.

They become a table with a row for each, which is then read as any other, and by --columns too.
"""

import base64
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from deckforge.catalog.languages import choose_truth_words
from deckforge.model.place import Place
from deckforge.workbook.formats.quizzes.json_fields import flatten
from deckforge.workbook.formats.quizzes.json_names import clarify_names
from deckforge.workbook.formats.quizzes.json_objects import Found, find_questions
from deckforge.workbook.formats.quizzes.json_rows import Row, Schema
from deckforge.workbook.formats.quizzes.languages import (
    MOST_LANGUAGES,
    keep_named_language,
    lift_translations,
    list_named_languages,
)
from deckforge.workbook.grid import Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.column_kinds import split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.labels import format_key
from deckforge.workbook.refusal import EmptyFileError, NoKeyError, NoLayoutError

_FEWEST = 4  # questions, among which a pattern is more than chance
_STATEMENT = re.compile(r"(?=.*\w{4})[^?？=_]*[^?？=_:…]")
_WORDED = (Role.QUESTION, Role.VARIANT, Role.WRONG, Role.EXPLANATION, Role.ACCEPTED)
# JSON takes the start of LaTeX's \frac or \times for an escape, unless the backslash is doubled.
_COMMAND = re.compile(r"\f(?=rac|orall)|\x08(?=[a-z]{2})|\t(?=imes|heta|ext\{)|\r(?=ight)")


def read_quiz_json(values: list[Any]) -> Sheet:
    first = values[0] if values and isinstance(values[0], dict) else {}
    if "response_code" in first and not first.get("results"):
        raise EmptyFileError(
            "it is a reply of the Open Trivia Database that holds no questions. Wait five "
            "seconds, and download them again, perhaps fewer."
        )
    if not (sheet := tabulate_objects(values)):
        raise NoLayoutError(
            "it is JSON, but no questions were found in it. Give a list of objects such as "
            '{"question": "…", "options": ["…", "…"], "answer": "…"}.'
        )
    return sheet


def tabulate_objects(document: Any) -> Sheet | None:
    document = lift_translations(document)
    languages = list_named_languages(document)
    if rows := _make_translated_rows(document, languages):
        return _make_sheet(rows, [f" ({code})" if code else "" for code in languages])
    return _make_sheet(rows, [""]) if (rows := _make_rows(document)) else None


def _make_rows(document: Any) -> list[Row]:
    if not (found := find_questions(document)):
        return []
    schema = Schema(clarify_names([flatten(item.fields) for item in found]))
    rows = schema.make_rows()
    if not any(read_heading(name).role is Role.CATEGORY for name in schema.values):
        for row, group in zip(rows, _choose_groups(found, rows), strict=False):
            row["category"] = group
    _offer_both_truths(rows)
    _list_variants_alike(rows)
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
        words = choose_truth_words([row["question"] for row in rows])
        names = {name for row in rows for name in row if read_heading(name).role is Role.VARIANT}
        pair = sorted(names)[:2] if len(names) > 1 else ["option 1", "option 2"]
        for row in statements:
            key = words[row["correct"].lower() == "false"]
            row |= dict(zip(pair, words, strict=True)) | {"correct": key}


def _list_variants_alike(rows: list[Row]) -> None:
    """A table has one set of columns for listed, lettered and wrong variants."""
    if not any("option 1" in row or "option a" in row for row in rows):
        return
    labels = MARKERS if any("option a" in row for row in rows) else range(1, len(MARKERS) + 1)
    for row in rows:
        wrong = [row.pop(name) for name in [*row] if read_heading(name).role is Role.WRONG]
        turns = {
            read_heading(n).letter or 0: n for n in row if read_heading(n).role is Role.VARIANT
        }
        texts = [row.pop(turns.get(x, ""), "") for x in range(max(turns, default=-1) + 1)]
        if wrong and not texts:
            texts, row["correct"] = [row.get("correct", ""), *wrong], format_key([0])
        row |= {f"option {x}": text for x, text in zip(labels, texts, strict=False)}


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
