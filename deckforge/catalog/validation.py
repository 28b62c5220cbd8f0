"""Turns pydantic's complaints into a message with the file, the key and the valid choices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import suggest_name

M = TypeVar("M", bound=BaseModel)


def validate_values(model: type[M], values: Mapping[str, Any], origin: str) -> M:
    """`origin` says where the values were written: a file, a cell or an option."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        lines = [f"{origin}: {_describe(model, mistake)}" for mistake in error.errors()[:10]]
        raise BadChoiceError("\n".join(lines)) from error


@contextmanager
def cite_origin(origin: object) -> Iterator[None]:
    """Starts the message of any bad choice inside with where it was written."""
    try:
        yield
    except BadChoiceError as error:
        raise BadChoiceError(f"{origin}: {error}" if str(origin) else str(error)) from error


def _describe(model: type[BaseModel], mistake: Mapping[str, Any]) -> str:
    steps = mistake["loc"]
    key = ".".join(str(step + 1) if isinstance(step, int) else step for step in steps)
    value = mistake["input"]
    if mistake["type"] == "missing":
        return f"the key “{key}” is missing. Add it."
    if mistake["type"] == "extra_forbidden":
        keys = _list_keys(model, steps[:-1])
        meant = suggest_name(str(steps[-1]), keys)
        return f"there is no key “{key}”.{meant} Choose from {', '.join(keys)}."
    if key == "version" and isinstance(value, int) and value > 1:
        return f"it has format version {value}, from a later deckforge. Upgrade deckforge."
    if mistake["type"] == "string_pattern_mismatch" and "#" in mistake["ctx"]["pattern"]:
        return f"“{key}” cannot be “{value}”. Write a colour as #rrggbb, such as #c8102e."
    reason = mistake["msg"].removeprefix("Value error, ").replace("Input should", "It should")
    if isinstance(value, dict):
        return f"“{key}”: {reason}." if key else f"{reason}."
    return f"“{key}” cannot be “{value}”. {reason}."


def _list_keys(model: type[BaseModel], steps: Sequence[str | int]) -> list[str]:
    for step in steps:
        if step in model.model_fields:
            model = next(_list_models(model.model_fields[str(step)].annotation), model)
    return list(model.model_fields)


def _list_models(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _list_models(argument)
