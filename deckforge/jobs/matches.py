"""Starts a match, saves it after every action, and resumes it, also after the deck has changed."""

import glob
import hashlib
import json
import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from pydantic_core import from_json

from deckforge.catalog.languages import find_language
from deckforge.catalog.validation import validate_values
from deckforge.catalog.words import Words, load_words
from deckforge.deck.matching import make_content_key
from deckforge.games.match import Match, SavedArtwork, SavedMatch
from deckforge.games.rules import Action, IllegalActionError, StaleActionError
from deckforge.games.spec import require_board_game
from deckforge.games.table import BOT_ACCURACY, Player, Table
from deckforge.jobs.dropped_decks import is_same_deck, list_dropped_copies
from deckforge.jobs.steps.loading import DeckRequest, load_deck, read_arrangement
from deckforge.model.deck import Deck, Setup, list_pictures
from deckforge.model.errors import (
    BadChoiceError,
    DeckforgeError,
    UnreadableFileError,
    UnwritableFileError,
)
from deckforge.model.game import ARTWORK
from deckforge.storage.files import find_data_folder, write_whole

Notify = Callable[[str], None]

_VERSION = max(get_args(SavedMatch.model_fields["version"].annotation))
_ARTWORK_ENDING = ".artwork"


class OvertakenError(StaleActionError):
    """Another window has saved the deck's match since this one last did."""


@dataclass
class RunningMatch:
    """A match that keeps itself saved. Each edition has one saved match, in the data folder."""

    match: Match
    deck_path: Path
    file_digest: str
    notify: Notify
    last_save: bytes  # as this window last read or wrote it
    saving_failed: bool = False
    seen_digest: str = ""  # of a later file, whose changes the match has been told of
    is_artwork_saved: bool = False
    edition: str | None = None  # a translation's language

    @property
    def has_people(self) -> bool:
        return not all(player.bot for player in self.match.table.players)

    @property
    def is_overtaken(self) -> bool:
        """The studio and any number of terminals share the save, and the one behind gives way."""
        current = _read_save(self.deck_path, self.edition) if self.has_people else self.last_save
        return current != self.last_save and _read_moves(current) not in (
            None,
            _read_moves(self.last_save),
        )

    def act(self, action: Action, step: int | None = None) -> None:
        self._require_latest()
        self.match.act(action, step)
        self._save()

    def undo(self, step: int | None = None) -> None:
        self._require_latest()
        self.match.undo(step)
        self._save()

    def follow_deck(self, request: DeckRequest) -> None:
        """If the deck's file has changed, take its cards where the match can, and say which."""
        digest, old = _hash_file(self.deck_path), self.match
        if digest in ("", self.seen_digest or self.file_digest) or old.winner is not None:
            return
        self.seen_digest = digest
        new, explanation = _take_current_cards(request, SavedMatch.of(old, self.file_digest), old)
        if explanation:
            self.notify(explanation)
        if new is not old:
            # An answer that was picked from the old variants is stale.
            new.step, new.stopwatch = old.step + (new.asked != old.asked), old.stopwatch
            self.match, self.file_digest = new, digest

    def leave(self) -> bool:
        """Stop the clock. True if the match can be resumed; one never begun replaces no other."""
        if not self.has_people or (
            not self.match.step and has_unfinished_match(self.deck_path, self.edition)
        ):
            return False
        if not self.is_overtaken:
            self._save()
        return not self.saving_failed

    def _require_latest(self) -> None:
        if self.is_overtaken:
            raise OvertakenError(load_words(self.match.deck, "play")("overtaken"))

    def _save(self) -> None:
        """A full disk is said once, and the match goes on."""
        if not self.has_people:  # a demonstration must not replace a match that people will finish
            return
        saved = SavedMatch.of(self.match, self.file_digest).model_dump_json(
            exclude_none=True, exclude={"deck": {"game": set(ARTWORK)}}
        )
        path = save_path(self.deck_path, self.edition)
        try:
            if not self.is_artwork_saved:
                _save_artwork(self.match.deck, path)
                self.is_artwork_saved = True
            write_whole(path, content := saved.encode())
        except UnwritableFileError:
            if not self.saving_failed:
                self.notify(load_words(self.match.deck, "play")("cannot_save", folder=path.parent))
            self.saving_failed = True
        else:
            self.last_save, self.saving_failed = content, False


def seat_players(
    setup: Setup, people: int | Sequence[str], bots: int = 0, bot_accuracy: float = BOT_ACCURACY
) -> tuple[Player, ...]:
    """`people` is their number or their names. The bots sit after them."""
    words = load_words(setup, "play")
    require_board_game(setup).require_seats(
        (people if isinstance(people, int) else len(people)) + bots
    )
    given = [""] * people if isinstance(people, int) else people
    names = [" ".join(name.split()) for name in given]
    names = [name or words("player", number=seat + 1) for seat, name in enumerate(names)]
    names += [words("bot", number=number + 1) for number in range(bots)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadChoiceError(f"Two players are called “{twice}”. Give each a name of their own.")
    return tuple(
        Player(name=name, bot=seat >= len(given), accuracy=bot_accuracy)
        for seat, name in enumerate(names)
    )


def start_match(
    deck_path: Path,
    deck: Deck,
    table: Table,
    *,
    seed: int | None = None,
    edition: str | None = None,
    notify: Notify = lambda _notice: None,
) -> RunningMatch:
    match = Match(deck, table, secrets.randbelow(1_000_000) if seed is None else seed)
    return RunningMatch(
        match,
        deck_path,
        _hash_file(deck_path),
        notify,
        _read_save(deck_path, edition),
        edition=edition,
    )


def resume_match(
    request: DeckRequest, *, edition: str | None = None, notify: Notify = lambda _notice: None
) -> RunningMatch:
    """The deck's saved match, with its own rules and language. A changed deck is explained."""
    last_save = _read_save(request.path, edition)
    saved, match = _load(request.path, edition)
    if list_pictures(saved.deck):
        saved = saved.model_copy(update={"deck": _find_picture_files(saved.deck, request)})
        match = saved.replayed()
    # A picture's own file can change while the deck's does not.
    lacks_pictures = not all(picture.file for picture in list_pictures(saved.deck).values())
    if lacks_pictures or _hash_file(request.path) != saved.file_digest:
        match, explanation = _take_current_cards(request, saved, match)
        if explanation:
            notify(explanation)
        if match.deck is saved.deck:
            running = RunningMatch(
                match, request.path, saved.file_digest, notify, last_save, edition=edition
            )
            return replace(running, seen_digest=_hash_file(request.path))
    return RunningMatch(
        match, request.path, _hash_file(request.path), notify, last_save, edition=edition
    )


def find_saved_edition(request: DeckRequest) -> str | None:
    """The translation whose match to resume: the one asked for, or else the last one played."""
    usual = _name_usual_save(request.path, None)
    saves = {}
    with suppress(OSError):
        found = usual.parent.glob(f"{glob.escape(usual.stem)}.[a-z][a-z].json")
        saves = {path.suffixes[-2][1:]: path.stat().st_mtime for path in found}
    if request.language:
        return code if (code := find_language(request.language)) in saves else None
    return (
        None
        if has_unfinished_match(request.path)
        else max(saves, key=saves.__getitem__, default=None)
    )


def has_unfinished_match(deck_path: Path, edition: str | None = None) -> bool:
    try:
        return _load(deck_path, edition)[1].winner is None
    except DeckforgeError:
        return False


def save_path(deck_path: Path, edition: str | None = None) -> Path:
    """A later release's save is left as it is, and this release keeps its own beside it."""
    usual = _name_usual_save(deck_path, edition)
    with suppress(OSError):
        version = _read_fields(usual.read_bytes()).get("version")
        if isinstance(version, int) and version > _VERSION:
            return usual.with_suffix(f".v{_VERSION}.json")
    return usual


def _name_usual_save(deck_path: Path, edition: str | None) -> Path:
    place = hashlib.sha256(bytes(deck_path.resolve())).hexdigest()[:12]
    ending = f".{edition}.json" if edition else ".json"
    return find_data_folder() / "matches" / f"{deck_path.stem[:40]}-{place}{ending}"


def _read_save(deck_path: Path, edition: str | None) -> bytes:
    try:
        return save_path(deck_path, edition).read_bytes()
    except OSError:
        return b""


@lru_cache(maxsize=1)  # a save holds the whole deck, and is asked about several times a step
def _read_fields(save: bytes) -> dict[str, Any]:
    try:
        return {**from_json(save)}
    except (ValueError, TypeError):
        return {}


def _read_moves(save: bytes) -> object:
    """Which match a save holds and how far it has come, whatever its clock says."""
    fields = _read_fields(save)
    return [fields.get(name) for name in ("seed", "table", "log")] if "log" in fields else None


def _load(deck_path: Path, edition: str | None) -> tuple[SavedMatch, Match]:
    path = save_path(deck_path, edition)
    _take_over_from_copy(deck_path, path, edition)
    if not os.path.exists(path):  # noqa: PTH110
        path = _name_usual_save(deck_path, edition)  # so that a later release's save is explained
    way_out = "Start a new match without --resume."
    try:
        saved = validate_values(SavedMatch, json.loads(path.read_bytes()), str(path))
        saved = saved.model_copy(update={"deck": _restore_artwork(saved.deck, path)})
        return saved, saved.replayed()
    except (FileNotFoundError, NotADirectoryError):
        raise BadChoiceError(f"There is no saved match of {deck_path.name}. {way_out}") from None
    except (OSError, ValueError, DeckforgeError) as error:
        cause = str(error).partition("\n")[0].removeprefix(f"{path}: ").rstrip(".")
        raise UnreadableFileError(
            f"Cannot resume the match saved in {path}: {cause}. {way_out}"
        ) from error


def _save_artwork(deck: Deck, save: Path) -> None:
    path, files = save.with_suffix(_ARTWORK_ENDING), deck.game.model_dump(include=set(ARTWORK))
    if any(files.values()):
        write_whole(path, SavedArtwork(**files).model_dump_json(exclude_none=True).encode())
    else:
        with suppress(OSError):
            path.unlink()


def _restore_artwork(deck: Deck, save: Path) -> Deck:
    """A match is worth more than its pictures, so it also resumes without them."""
    try:
        artwork = SavedArtwork.model_validate_json(save.with_suffix(_ARTWORK_ENDING).read_bytes())
    except (OSError, ValueError):
        return deck
    game = deck.game.model_copy(update={key: getattr(artwork, key) for key in ARTWORK})
    return deck.model_copy(update={"game": game})


def _find_picture_files(stored: Deck, request: DeckRequest) -> Deck:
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


def _take_over_from_copy(deck_path: Path, path: Path, edition: str | None) -> None:
    """A match begun on a copy that was dropped on the studio goes on with the real file."""
    for copy in list_dropped_copies(deck_path):
        with suppress(OSError):
            save = save_path(copy, edition)
            if not path.exists() and save.exists() and is_same_deck(copy, deck_path):
                save.rename(path)
                save.with_suffix(_ARTWORK_ENDING).replace(path.with_suffix(_ARTWORK_ENDING))


def _hash_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:  # as while Excel is saving it
        return ""


_LISTED = 8  # card numbers in a message


def _take_current_cards(request: DeckRequest, saved: SavedMatch, match: Match) -> tuple[Match, str]:
    """The match and an explanation. It takes the edits if they leave its course as it was."""
    words, old = load_words(saved.deck, "play"), saved.deck
    try:
        new = load_deck(replace(request, language=old.language))
    except DeckforgeError:
        return match, words("deck_changed_kept", changes=words("change_unusable"))
    if [category.id for category in new.categories] != [category.id for category in old.categories]:
        return match, words("deck_changed_kept", changes=words("change_categories"))
    changes = _describe_changes(words, old, new)
    try:
        edited = saved.replayed(old.model_copy(update={"cards": new.cards}))
    except IllegalActionError:
        edited = match
    if edited is match or _list_positions(edited) != _list_positions(match):
        return match, words("deck_changed_kept", changes=changes)
    return edited, words("deck_changed_taken", changes=changes)


def _list_positions(match: Match) -> list[object]:
    cards = [
        asked and asked.card.number for asked in (*(s.asked for s in match.history), match.asked)
    ]
    return [*cards, *(step.after for step in match.history)]


def _describe_changes(words: Words, old: Deck, new: Deck) -> str:
    before, after = (
        {card.number: [*map(make_content_key, card.questions)] for card in deck.cards}
        for deck in (old, new)
    )
    numbers = {
        "change_edited": [n for n in before if n in after and before[n] != after[n]],
        "change_added": [n for n in after if n not in before],
        "change_removed": [n for n in before if n not in after],
    }
    changes = [
        words(key, count=len(cards), cards=_list_numbers(cards))
        for key, cards in numbers.items()
        if cards
    ]
    return "; ".join(changes) or words("change_no_question")


def _list_numbers(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_LISTED])) + (" …" if len(numbers) > _LISTED else "")
