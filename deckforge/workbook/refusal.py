"""Why a file is refused, and the limits on its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deckforge.model.errors import UnreadableFileError
from deckforge.model.place import Place
from deckforge.model.text import quote

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 50 * MEGABYTE
# Where the rest is pictures: of a file that is held in memory, and of one that is read in parts.
MAX_HELD_BYTES = 300 * MEGABYTE
MAX_PICTURED_BYTES = 2000 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_QUESTIONS = 100_000
MAX_ROWS = MAX_QUESTIONS + 1_000  # room for titles and headers
MAX_CELLS = 1_500_000
MAX_DEPTH = 40  # of nesting, in JSON and XML


class RefusalError(UnreadableFileError):
    """The cause and the way out. `files` puts the file's name before them."""


class TooLargeError(RefusalError):
    """The file is past a limit."""


class EmptyFileError(RefusalError):
    """No question is written in it yet."""


class NoLayoutError(RefusalError):
    """Its questions were not found, but naming their parts may help."""


class Offer(NamedTuple):
    """A likely reading: if the condition holds, this value of --columns reads the file."""

    condition: str
    columns: str
    answer: str = ""  # that it gives the question which is shown, once it has been tried

    def __str__(self) -> str:
        here = f" (here {quote(self.answer, 30)})" if self.answer else ""
        return f"If {self.condition}{here}, add: --columns {quote_columns(self.columns)}"


def quote_columns(columns: str) -> str:
    """For a shell. Double quotes work on Windows too, but leave some signs their meaning."""
    if all(character.isalnum() or character in "=,+" for character in columns):
        return columns
    if set(columns) & set('"$`!\\'):
        return "'" + columns.replace("'", "'\\''") + "'"
    return f'"{columns}"'


@dataclass(eq=False)
class NoKeyError(RefusalError):
    """A heap does not show its right answers."""

    cause: str
    way_out: str
    place: Place  # of the question that the cause quotes
    offers: Sequence[Offer] = ()
    rows: Sequence[Sequence[str]] = ()  # the first of the table that the offers' letters refer to

    @property
    def reason(self) -> str:
        """The cause, without the question that it quotes."""
        where = str(self.place._replace(sheet=None, column=None)).capitalize()
        return self.cause.partition(f" {where} has “")[0]

    def __str__(self) -> str:
        lines = [*map(str, self.offers)]
        last = f"If not: {self.way_out}" if lines and self.way_out else self.way_out
        return "\n".join(filter(None, (self.cause, *lines, last)))


def explain_damage(detail: str = "") -> RefusalError:
    return RefusalError(
        f"it is damaged or incomplete{f' ({detail})' if detail else ''}. "
        "Open it in the program that made it and save it again, or go back to an earlier copy."
    )


def explain_wrong_kind(kind: str, way_out: str = "") -> RefusalError:
    way_out = way_out or "Give the questions as an .xlsx, .ods, .xls or .csv file."
    return RefusalError(f"it is {kind}. {way_out}")


def explain_password() -> RefusalError:
    return RefusalError("it is protected by a password. Open it and save a copy without one.")


def explain_limit(limit: str) -> RefusalError:
    return TooLargeError(
        f"it is too large: the limit is {limit}. "
        "Split it, or copy only the questions into a new workbook."
    )


def explain_depth() -> RefusalError:
    return TooLargeError(
        f"it is nested too deeply: the limit is {MAX_DEPTH} levels. Save the questions as a list."
    )


def explain_question_limit() -> RefusalError:
    return explain_limit(f"{MAX_QUESTIONS:,} questions")


def check_size(rows: int, cells: int) -> None:
    """Both count only what holds a value."""
    if rows > MAX_ROWS:
        raise explain_question_limit()
    if cells > MAX_CELLS:
        raise explain_limit(f"{MAX_CELLS:,} filled cells")
