"""One question of other programs' JSON as flat fields, each a text or a list."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from deckforge.model.text import fold
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.column_kinds import names_key, split_heading
from deckforge.workbook.layouts.heap_words import read_verdict

Fields = dict[str, Any]

MOST_FIELDS = 50
_TEXT_NAMES = ("text", "texto", "texte", "testo", "tekst", "stem")
_VAGUE_NAMES = ("content", "title", "value", "val", "label", "name")
_ID_NAMES = ("id", "key", "letter", "letra", "label", "index", "number", "value", "identifier")
_DEEPEST = 4
_SAMPLE = 200


def take_sample(values: list[Any]) -> list[Any]:
    """From all through the file, which may hold one kind of question after another."""
    return values[:: len(values) // _SAMPLE + 1]


def flatten(fields: Fields, prefix: str = "", depth: int = 0) -> Fields:
    """Objects within a question give it their fields. One that holds variants becomes a list."""
    flat: Fields = {}
    labelled = {name: value for name, value in fields.items() if _is_label(name)}
    if len(labelled) > 1 and any(isinstance(value, dict) for value in labelled.values()):
        fields = {n: v for n, v in fields.items() if n not in labelled} | {"options": labelled}
    for name, value in islice(fields.items(), MOST_FIELDS):
        heading = read_heading(name)
        is_in_answer = heading.role is Role.QUESTION and says(prefix, Role.ANSWER, Role.CORRECT)
        is_own = not prefix or (heading.role and heading.rank != VAGUE and not is_in_answer)
        value = _unpack(name, value)
        if not isinstance(value, dict):
            flat[name if is_own else f"{prefix} {name}"] = value
        elif depth < _DEEPEST:
            inner = flatten(_name_text(name, value), name, depth + 1)
            text = inner.pop(f"{name} ", None)
            flat |= {f"{name} {n}" if n in fields else n: each for n, each in inner.items()}
            flat |= {name: text} if text else {}
    return {name: value for name, value in flat.items() if value not in (None, "", [])}


def _name_text(name: str, fields: Fields) -> Fields:
    """The text of `"question": {"text": "Who?"}` gets the empty name."""
    role = read_heading(name).role
    is_wrapper = role is Role.ANSWER and any(
        isinstance(each, list | dict) or says(key, Role.CORRECT, Role.WRONG)
        for key, each in fields.items()
    )
    text = None if role is None or is_wrapper else find_text(fields)
    return {"" if text and each is text else key: each for key, each in fields.items()}


def _unpack(name: str, value: Any) -> Any:
    if isinstance(value, str):
        if value.startswith('["') and says(name, Role.ANSWER, Role.WRONG):  # as in a database
            with suppress(ValueError, RecursionError):
                return json.loads(value, parse_float=str, parse_int=str)
        return value
    role = read_heading(name).role
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        return _list_options(value[0], are_answers=False) or value
    if isinstance(value, list):
        is_text = role is Role.QUESTION and all(isinstance(each, str) for each in value)
        return "\n".join(value) if is_text else value
    if not isinstance(value, dict) or role is Role.QUESTION:
        return value
    if role is Role.CORRECT and None not in (ticks := [*map(read_tick, value.values())]):
        is_in_order = all(x in split_heading(n) for x, n in zip(MARKERS, value, strict=False))
        if is_in_order or any(isinstance(each, bool) for each in value.values()):
            return ticks if is_in_order else [n for n in value if read_tick(value[n])]
    return _list_options(value, are_answers=role is Role.ANSWER) or value


def _list_options(fields: Fields, *, are_answers: bool) -> list[Fields]:
    """`{"a": "Lima", "b": "Quito"}`, `{"Lima": true, "Quito": false}`, or lists in step."""
    values = [*fields.values()]
    if len(fields) < 2:
        return []
    are_labels = all(map(_is_label, fields)) and not all(isinstance(v, bool) for v in values)
    are_parts = any(read_heading(name).role not in (None, Role.VARIANT) for name in fields)
    if are_answers and not are_labels:
        if None not in (ticks := [*map(read_tick, values)]) and not are_parts:
            return [{"text": text, "correct": x} for text, x in zip(fields, ticks, strict=True)]
        if all(isinstance(each, list) for each in values) and len({*map(len, values)}) == 1:
            is_keyed = any(says(name, Role.WRONG) for name in fields)
            rows = () if is_keyed else zip(*values, strict=True)
            return [dict(zip(fields, row, strict=True)) for row in rows]
    are_objects = all(isinstance(each, dict) for each in values)
    are_texts = len(fields) > 2 and all(isinstance(each, str) for each in values)
    if not (are_labels or (are_answers and (are_objects or are_texts) and not are_parts)):
        return []
    return [
        {"its name": name}
        | (value if isinstance(value, dict) else {"text": value})
        | ({"correct": True} if read_verdict(name) and not are_labels else {})
        for name, value in (
            sorted(fields.items(), key=_find_turn) if are_labels else fields.items()
        )
        if value is not None
    ]


def _find_turn(field: tuple[str, Any]) -> int:
    return int(field[0][:9]) if field[0].isdecimal() else read_heading(field[0]).letter or 0


def _is_label(name: str) -> bool:
    return name.isdecimal() or read_heading(name).role is Role.VARIANT


def read_option(option: Any) -> Fields:
    """A variant's own fields, also of `["Lima", true]`, `{"a": "Lima"}` and `{"Lima": true}`."""
    if isinstance(option, list):
        return {
            "correct" if isinstance(each, bool) else f"part {index}": each
            for index, each in enumerate(option[:MOST_FIELDS])
        }
    if not isinstance(option, dict):
        return {"text": option}
    if len(option) == 1:
        ((name, value),) = option.items()
        if isinstance(value, bool):
            return {"text": name, "correct": value}
        if isinstance(value, dict):
            return {"its name": name} | value
        return {"its name": name, "text": value, "correct": read_verdict(name)}
    labels = [name for name in option if _is_label(name)]
    if len(labels) == 1 and isinstance(option[labels[0]], str) and not find_text(option, labels):
        rest = {name: value for name, value in option.items() if name != labels[0]}
        return {"its name": labels[0], "text": option[labels[0]]} | rest
    return option


def read_tick(value: Any) -> bool | None:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str) or len(value) > 20:
        return None
    return {"1": True, "0": False}.get(value, read_verdict(value))


def ends_with_truth(name: str) -> bool:
    """`isTrue`, `is_correct`."""
    return bool(read_verdict(" ".join(split_heading(name)[-1:])))


def to_text(value: Any) -> str:
    if isinstance(value, dict):
        return find_text(value) or ""
    if isinstance(value, list):
        return next((each for each in value if isinstance(each, str)), "")
    return "" if value is None else str(value)


def find_text(fields: Fields, besides: list[str] | None = None) -> str | None:
    """An object's own text: of `{"id": 1, "text": "Lima"}`, Lima."""
    names = [
        n for n, value in fields.items() if isinstance(value, str) and n not in (besides or ())
    ]
    name = min(names, key=rank_text_name, default=None)
    return None if name is None or rank_text_name(name) > MOST_FIELDS else str(fields[name])


@lru_cache(maxsize=2048)
def rank_text_name(name: str) -> int:
    """Lower for a likelier name of a text. Past MOST_FIELDS, it is that of an id or a key."""
    words = split_heading(name)
    if read_heading(name).role in (Role.ANSWER, Role.QUESTION):
        return 0
    if says(name, Role.EXPLANATION, Role.PICTURE):
        return MOST_FIELDS
    known = (n for n, word in enumerate((*_TEXT_NAMES, *_VAGUE_NAMES), 1) if word in words)
    is_other = fold(name) in _ID_NAMES or "id" in words or name == "its name" or names_key(name)
    return MOST_FIELDS + 1 if name == "its name" else next(known, MOST_FIELDS - 1 + 2 * is_other)


@lru_cache(maxsize=4096)
def says(name: str, *roles: Role) -> bool:
    """Whether the name, or a word of it, is a heading with one of the roles."""
    words = [word for word in split_heading(name) if not re.fullmatch("[a-h1-8]", word)]
    return any(read_heading(word).role in roles for word in (name, *words))
