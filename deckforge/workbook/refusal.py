"""Why a file is refused, and the limits on its size."""

from deckforge.model.errors import UnreadableFileError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_QUESTIONS = 100_000
MAX_ROWS = MAX_QUESTIONS + 1_000  # room for titles and headers
MAX_CELLS = 1_500_000


class RefusalError(UnreadableFileError):
    """The cause and the way out. `files` puts the file's name before them."""


def damaged(detail: str = "") -> RefusalError:
    return RefusalError(
        f"it is damaged or incomplete{f' ({detail})' if detail else ''}. "
        "Open it in the program that made it and save it again, or go back to an earlier copy."
    )


def wrong_kind(kind: str, way_out: str = "") -> RefusalError:
    way_out = way_out or "Give the questions as an .xlsx, .ods, .xls or .csv file."
    return RefusalError(f"it is {kind}. {way_out}")


def password_protected() -> RefusalError:
    return RefusalError("it is protected by a password. Open it and save a copy without one.")


def over_limit(limit: str) -> RefusalError:
    return RefusalError(
        f"it is too large: the limit is {limit}. "
        "Split it, or copy only the questions into a new workbook."
    )


def too_many_questions() -> RefusalError:
    return over_limit(f"{MAX_QUESTIONS:,} questions")


def check_size(rows: int, cells: int) -> None:
    """Both count only what holds a value."""
    if rows > MAX_ROWS:
        raise too_many_questions()
    if cells > MAX_CELLS:
        raise over_limit(f"{MAX_CELLS:,} filled cells")
