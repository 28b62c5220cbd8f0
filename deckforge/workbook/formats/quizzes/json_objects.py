"""Finds the objects that are questions in other programs' JSON, however it is nested."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from deckforge.model.text import fold
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import count_words, names_key, split_heading
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import (
    MAX_DEPTH,
    MAX_QUESTIONS,
    explain_depth,
    explain_question_limit,
)

Fields = dict[str, Any]

_TEXT_NAMES = ("text", "texto", "texte", "testo", "tekst")
_VAGUE_NAMES = ("content", "title", "value", "val", "label")
ID_NAMES = ("id", "key", "letter", "letra", "label", "index", "number", "value")
_GROUP_NAMES = ("name", "title", "nombre", "nome", "nom", "titulo", "titel", "nazwa", "nazev")
_ANSWERS = (Role.VARIANT, Role.ANSWER, Role.CORRECT, Role.WRONG)
_FEWEST_MAPPED = 3
_POSITIONS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]


class Found(NamedTuple):
    fields: Fields
    groups: tuple[str, ...]  # the names of what it is nested in


def find_questions(document: Any) -> list[Found]:
    found = list(islice(_walk(document, (), 0), MAX_QUESTIONS + 1))
    if len(found) > MAX_QUESTIONS:
        raise explain_question_limit()
    return found


def _walk(value: Any, groups: tuple[str, ...], depth: int) -> Iterator[Found]:
    if depth > MAX_DEPTH:
        raise explain_depth()
    if isinstance(value, list):
        for child in value:
            if isinstance(child, list) and child and isinstance(child[0], str) and asks(child[0]):
                rest = dict(zip(_POSITIONS, child[1:], strict=False))
                yield Found({"question": child[0]} | rest, groups)
            else:
                yield from _walk(child, groups, depth + 1)
    elif isinstance(value, dict):
        if columns := _find_columns(value) or _find_mapped_columns(value, groups):
            rows = zip(*columns.values(), strict=True)
            yield from (Found(dict(zip(columns, row, strict=True)), groups) for row in rows)
            return
        if _is_question(value):
            yield Found(value, groups)
            return
        own = [
            text
            for name, text in value.items()
            if isinstance(text, str)
            and (read_heading(name).role is Role.CATEGORY or fold(name) in _GROUP_NAMES)
        ]
        for name, child in value.items():
            if "?" in name:
                fields = child if isinstance(child, dict) else {"answer": child}
                is_flat = any(read_heading(n).role in _ANSWERS or names_key(n) for n in fields)
                yield Found(
                    {"question": name} | (fields if is_flat else {"options": child}), groups
                )
            else:
                yield from _walk(child, (*groups, *own[:1], name), depth + 1)


def _find_columns(fields: Fields) -> Fields:
    """`{"questions": […], "answers": […]}`: lists of one length, of which one is the questions."""
    lists = {name: value for name, value in fields.items() if isinstance(value, list) and value}
    if len(lists) < 2 or len({len(value) for value in lists.values()}) > 1:
        return {}
    texts = {n: value for n, value in lists.items() if all(isinstance(x, str) for x in value[:50])}
    is_named = any(read_heading(name).role is Role.QUESTION for name in texts)
    is_asked = any(sum(map(asks, value[:50])) * 2 > len(value[:50]) > 3 for value in texts.values())
    return lists if is_named or is_asked else {}


def _find_mapped_columns(fields: Fields, groups: tuple[str, ...]) -> Fields:
    """`{"Who wrote Emma": "Austen", …}`: sentences that ask, or that stand under `answers`."""
    if len(fields) < _FEWEST_MAPPED or any(
        type(v) not in (str, int, float) for v in fields.values()
    ):
        return {}
    names = list(islice(fields, 200))
    sentences = sum(asks(name) or count_words(name) > 2 for name in names)
    is_named = any(read_heading(name).role in (Role.QUESTION, Role.ANSWER) for name in groups[-1:])
    # A few under `options` may be one question's variants, each with its verdict.
    is_named &= len(fields) > len(MARKERS)
    are_asked = sentences >= 0.8 * len(names) and (
        is_named or sum(map(asks, names)) * 4 > len(names)
    )
    return {"question": [*fields], "answer": [*fields.values()]} if are_asked else {}


def _is_question(fields: Fields) -> bool:
    children = [
        child
        for name, value in fields.items()
        if (objects := _list_first_objects(value)) and not _are_variants(objects, name, fields)
        for child in objects
    ]
    if any(_has_question(child, surely=True) and len(child) > 1 for child in children):
        return _has_question(fields, surely=True) and not any(map(_has_answers, children))
    return (
        len(fields) > 1
        and _has_question(fields, surely=False)
        and (_has_answers(fields) or _has_question(fields, surely=True))
        and not any(_has_list(child) and _has_question(child, surely=False) for child in children)
    )


def _list_first_objects(value: Any) -> list[Fields]:
    values = value[:3] if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, dict)]


def _are_variants(objects: list[Fields], name: str, parent: Fields) -> bool:
    """A variant may end with a question mark too, as a title does."""
    if any(_has_list(each) or any(map(_names_question, each)) for each in objects):
        return False
    if read_heading(name).role in _ANSWERS:
        return _has_question(parent, surely=True)
    are_ticked = all(any(isinstance(v, bool) for v in each.values()) for each in objects)
    is_asked = any(_names_question(n) and isinstance(v, str) for n, v in parent.items())
    return is_asked and are_ticked and not all(_has_question(o, surely=True) for o in objects)


def _names_question(name: str) -> bool:
    heading = read_heading(name)
    return heading.role is Role.QUESTION and heading.rank != VAGUE


def _has_question(fields: Fields, *, surely: bool) -> bool:
    for name, value in fields.items():
        if isinstance(value, dict) and read_heading(name).role is Role.QUESTION:
            value = find_text(value)
        if isinstance(value, str) and (not surely or value.endswith("?") or _names_question(name)):
            return True
    return False


def _has_answers(fields: Fields) -> bool:
    return _has_list(fields) or any(
        (read_heading(name).role in _ANSWERS and not isinstance(value, dict | list))
        or names_key(name)
        for name, value in fields.items()
    )


def _has_list(fields: Fields) -> bool:
    return any(
        isinstance(value, list)
        and len(value) > 1
        and not isinstance(value[0], list)
        and (isinstance(value[0], str) or read_heading(name).role in _ANSWERS)
        for name, value in fields.items()
    )


def find_text(fields: Fields) -> str | None:
    """An object's own text: of `{"id": 1, "text": "Lima"}`, Lima."""
    texts = {name: value for name, value in fields.items() if isinstance(value, str)}
    roles = (Role.ANSWER, Role.QUESTION)
    named = [name for name in texts if read_heading(name).role in roles]
    words = (*_TEXT_NAMES, *_VAGUE_NAMES)
    named += [name for word in words for name in texts if word in split_heading(name)]
    named += [name for name in texts if fold(name) not in ID_NAMES and not names_key(name)]
    return texts[named[0]] if named else None
