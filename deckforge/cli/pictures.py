"""A terminal cannot show a picture, so it says where to see it."""

import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from deckforge.model.errors import DeckforgeError
from deckforge.model.picture import QuestionPicture
from deckforge.storage.files import find_data_folder, write_whole

_KEPT_SECONDS = 24 * 60 * 60


@lru_cache(maxsize=1)  # a screen is redrawn at each step
def locate_picture(picture: QuestionPicture) -> str:
    """An address, which most terminals open on a click; or why there is none."""
    try:
        return _write_viewable_copy(picture).as_uri()
    except DeckforgeError as error:
        # The reader's own message may quote the file's name.
        return str(error) if not picture.file else "It cannot be opened. Run deckforge validate."


def _write_viewable_copy(picture: QuestionPicture) -> Path:
    """A file for someone at a terminal to open. Its name tells nothing, and it lasts a day."""
    from deckforge.storage.pictures import choose_file_ending, read_picture

    folder = find_data_folder() / "pictures"
    for old in folder.glob("*"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                old.unlink()
    content = read_picture(picture)
    write_whole(path := folder / f"{picture.id[:10]}{choose_file_ending(content)}", content)
    return path.absolute()
