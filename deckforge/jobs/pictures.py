"""Gets at a question's picture where there is no page to show it on, or no file behind it."""

import time
from contextlib import suppress
from pathlib import Path

from deckforge.jobs.loading import DeckRequest, read_arrangement
from deckforge.model.deck import Deck
from deckforge.model.errors import DeckforgeError
from deckforge.model.picture import QuestionPicture
from deckforge.storage.files import data_folder, write_whole

_KEPT_SECONDS = 24 * 60 * 60


def write_viewable_copy(picture: QuestionPicture) -> Path:
    """A file for someone at a terminal to open. Its name tells nothing, and it lasts a day."""
    from deckforge.storage.pictures import file_ending, read_picture

    folder = data_folder() / "pictures"
    for old in folder.glob("*"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                old.unlink()
    content = read_picture(picture)
    write_whole(path := folder / f"{picture.id[:10]}{file_ending(content)}", content)
    return path.absolute()


def find_picture_files(stored: Deck, request: DeckRequest) -> Deck:
    """A stored deck knows only its pictures' ids. Those that the file still has are found."""
    try:
        questions = read_arrangement(request).draft.questions
    except DeckforgeError:
        return stored
    found = {question.picture: question.picture for question in questions}
    cards = [
        card.model_copy(
            update={
                "questions": tuple(
                    q.model_copy(update={"picture": found.get(q.picture, q.picture)})
                    for q in card.questions
                )
            }
        )
        for card in stored.cards
    ]
    return stored.model_copy(update={"cards": tuple(cards)})
