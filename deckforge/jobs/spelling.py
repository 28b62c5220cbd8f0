"""A deck's spelling settings: which dictionary checks it, and the words that it accepts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deckforge.model.draft import Arrangement
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import fold

if TYPE_CHECKING:
    from deckforge.checks.spelling.dictionaries import Dictionary
    from deckforge.jobs.steps.loading import DeckRequest
    from deckforge.model.edits import SetSetting

_OFF = ("", "no", "off", "false", "0", "ne", "nepravda", "nao", "nu", "hayir")


def choose_dictionary(request: "DeckRequest", arrangement: Arrangement) -> "Dictionary | None":
    """None unless the request or the Settings sheet asks for spelling.

    A missing dictionary is only a note where the sheet asks for it, as that travels between
    computers, and for a translation, so that the other editions are still checked.
    """
    written = _read_setting(arrangement)
    is_wanted = request.spelling or bool(request.dictionaries)
    if not (is_wanted or wants_spelling(arrangement)):
        return None
    from deckforge.checks.spelling.dictionaries import find_dictionary

    named = request.dictionaries
    if not (named or arrangement.first) and written.lower().endswith((".dic", ".oxt")):
        named = (request.path.parent / written,)
    try:
        dictionary = find_dictionary(arrangement.setup.language, named)
    except BadChoiceError as error:
        if request.dictionaries or (is_wanted and not arrangement.first):
            raise
        _add_note(arrangement, str(error))
        return None
    _add_note(arrangement, f"Checked the spelling with {' and '.join(dictionary.names)}.")
    return dictionary


def wants_spelling(arrangement: Arrangement) -> bool:
    written = _read_setting(arrangement)
    return fold(written) not in _OFF or written in ("✓", "✔")


def _read_setting(arrangement: Arrangement) -> str:
    return entry.text if (entry := arrangement.draft.settings.spelling) else ""


def _add_note(arrangement: Arrangement, note: str) -> None:
    """A report on all editions shows the notes of the first."""
    for each in filter(None, (arrangement, arrangement.first)):
        each.draft.notes.append(note)


def accept_words(arrangement: Arrangement, words: Sequence[str]) -> "SetSetting":
    """The edit that adds them to the deck's own list."""
    from deckforge.model.edits import SetSetting

    last = [entry.text for entry in arrangement.draft.settings.accepted_words[-1:]]
    return SetSetting("Accepted words", ", ".join([*last, *words]))
