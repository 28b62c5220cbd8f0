"""A small JSON file of flags, as a page that has no notes file of its own saves them."""

from typing import Literal

from pydantic import ValidationError

from deckforge.model.base import Frozen
from deckforge.model.question import Question
from deckforge.model.text import quote
from deckforge.workbook.refusal import RefusalError

VERSION = 1


class SavedFlag(Frozen):
    id: str | int  # need only differ within the file
    note: str
    date: str
    card: int | None = None
    question: Question  # as in the deck's JSON


class FlagFile(Frozen):
    format: Literal["deckforge-flags"]
    version: Literal[1]
    flags: tuple[SavedFlag, ...]


def read_flag_file(text: str) -> tuple[SavedFlag, ...]:
    try:
        return FlagFile.model_validate_json(text).flags
    except ValidationError as error:
        mistake = error.errors()[0]
        if mistake["loc"] == ("format",):
            cause = "it is JSON, but no file of flags. Give flags or a review from deckforge."
        elif mistake["loc"] == ("version",) and isinstance(mistake["input"], int):
            cause = (
                f"it has version {mistake['input']}, from a later deckforge; "
                f"this one reads version {VERSION}. Upgrade deckforge."
            )
        else:
            where = ".".join(map(str, mistake["loc"]))
            cause = f"it is damaged{where and f' at {quote(where)}'}. Save the flags again."
        raise RefusalError(cause) from error
