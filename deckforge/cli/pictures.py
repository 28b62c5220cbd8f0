"""A terminal cannot show a picture, so it says where to see it."""

from functools import lru_cache

from deckforge.jobs.pictures import write_viewable_copy
from deckforge.model.errors import DeckforgeError
from deckforge.model.picture import QuestionPicture


@lru_cache(maxsize=1)  # a screen is redrawn at each step
def locate_picture(picture: QuestionPicture) -> str:
    """An address, which most terminals open on a click; or why there is none."""
    try:
        return write_viewable_copy(picture).as_uri()
    except DeckforgeError as error:
        # The reader's own message may quote the file's name.
        return str(error) if not picture.file else "It cannot be opened. Run deckforge validate."
