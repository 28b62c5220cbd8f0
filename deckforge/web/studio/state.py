"""The open deck: opening it, changing it, and following its files in a thread."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import copy_context
from copy import copy
from dataclasses import dataclass, field, replace
from threading import Condition, Event, Lock, Thread

from deckforge.deck.matching import PlacedQuestion
from deckforge.jobs.proofreading import list_notes_files
from deckforge.jobs.steps.editing import save_revision
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.errors import BadChoiceError, DeckforgeError
from deckforge.model.progress import DISPLAY
from deckforge.model.question import Question
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import Notebook
from deckforge.storage.undo import FileChangedError, require_writable, undo_last
from deckforge.web.studio.dropped_files import tell_origin
from deckforge.web.studio.matches import RunningMatches
from deckforge.web.studio.memory import Memory, identify_deck
from deckforge.web.studio.snapshot import Snapshot, Stage, Stamp, pause_collector, read_stamp
from deckforge.web.studio.uploads import Uploads
from deckforge.workbook.editing.revision import Revision


@dataclass
class ProofreadingSteps:
    """What the page may come back to."""

    # By fingerprint: a note on one is kept even if the question changes while it is typed.
    shown: dict[str, tuple[Notebook, PlacedQuestion]] = field(default_factory=dict)
    closed: dict[str, tuple[Notebook, Flag]] = field(default_factory=dict)  # by id
    restarted: tuple[Notebook, list[Question]] | None = None  # with what had been read


# Polled rather than notified: it is a few stats, and it works on the network drives of schools.
POLL_SECONDS = 0.02
# A program that saves may leave its file missing, locked or half written for this long.
SAVING_SECONDS = 2.0
PICTURES_SECONDS = 1.0
# Python runs one thread at a time, so checks pause while the page is asking, up to a limit.
QUIET_SECONDS, LONGEST_PAUSE = 0.06, 0.4


class _OvertakenError(Exception):
    """The deck that is being checked is no longer the one to show."""


class Studio:
    snapshot: Snapshot  # the last that could be read
    problem: str | None  # why the file cannot be read now

    def __init__(self, request: DeckRequest, *, named: bool = True, chosen: bool = True) -> None:
        """A deck that is not `named` was found in the folder; one not `chosen` only stands in."""
        self.revision = time.time_ns() // 1_000_000  # so that an open page notices a restart
        self.matches = RunningMatches()
        self.proofreading = ProofreadingSteps()
        self.memory, self.uploads = Memory(), Uploads()
        self.requests: dict[str, DeckRequest] = {}  # each opened deck's options, by its id
        self.asked_at = 0.0  # when the page last began a request, or was told to
        self._changed = Condition()
        self._writing = Lock()
        self._closed = Event()
        self.open(request, chosen=chosen)
        self.named = named

    @property
    def request(self) -> DeckRequest:
        return self.snapshot.request

    def open(self, request: DeckRequest, *, chosen: bool = True) -> None:
        """If the deck cannot be read, this raises and the earlier one stays open."""
        request = replace(request, language=None) if request.wants_all else request
        stamp = read_stamp(request.path)
        snapshot = Snapshot(request)
        self.matches.open_edition(request, snapshot.arrangement.edition)
        self.requests[identify_deck(request.path)] = request
        if chosen:
            self.memory.remember_deck(request)
        with self._changed:
            self._read_stamp, self.named, self.chosen = stamp, True, chosen
            self._notes_files = list_notes_files(request.path, snapshot.arrangement.edition)
            self._notes_stamps = list(map(read_stamp, self._notes_files))
            self.snapshot, self.problem = snapshot, None
            self.announce()

    def require_open(self, deck: str, version: str | None = None) -> Snapshot:
        """The deck as it is on the disk now, if it is the one that the page shows."""
        snapshot, stamp = self.snapshot, read_stamp(self.request.path)
        if identify_deck(snapshot.request.path) != deck:
            raise FileChangedError(
                "Another deck has been opened meanwhile, so nothing was written. "
                "Open this one again in Start."
            )
        if stamp != self._read_stamp:
            earlier, snapshot = snapshot, Snapshot(snapshot.request, earlier=snapshot)
            self._replace(earlier, snapshot, stamp)
        if version not in (None, snapshot.version):
            raise FileChangedError(
                f"{snapshot.request.path.name} has changed meanwhile, so nothing was written. "
                "Look at it as it is now, then try again."
            )
        return snapshot

    @pause_collector()
    def change(
        self, deck: str, revise: Callable[[Snapshot], Revision], version: str | None = None
    ) -> Revision:
        """Saves what `revise` makes of the open deck, and shows it without reading it again."""
        with self._writing:
            snapshot = self.require_open(deck, version)
            request = snapshot.request
            if tell_origin(request.path) != "file":
                raise BadChoiceError("Save a copy in the studio's folder, and change that.")
            require_writable(request.path)
            revision = revise(snapshot)
            if revision.original:
                save_revision(revision)
                stamp = read_stamp(request.path)
                # A new picture's file was not there when the revision was read.
                later = Snapshot(
                    request, None if revision.files else _keep_as_saved(revision), snapshot
                )
                self._replace(self.snapshot, later, stamp)
            return revision

    def undo(self, deck: str, version: str) -> None:
        with self._writing:
            undo_last(self.require_open(deck, version).request.path)
            self.require_open(deck)

    def announce(self) -> None:
        """Has every open page ask again."""
        with self._changed:
            self.revision += 1
            self.asked_at = time.monotonic()
            self._changed.notify_all()

    def wait_for_change(self, seen: int | None, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.revision != seen, seconds)

    @contextmanager
    def following(self) -> Iterator[None]:
        self.asked_at = time.monotonic()
        Thread(target=self._follow, name="deckforge-follow", daemon=True).start()
        try:
            yield
        finally:
            self._closed.set()
            self.uploads.close()

    def _follow(self) -> None:
        last: tuple[Stamp, ...] = ()
        since = retry_at = pictures_at = 0.0
        while not self._closed.wait(POLL_SECONDS):
            if self._writing.locked():
                continue
            if (notes := list(map(read_stamp, self._notes_files))) != self._notes_stamps:
                self._notes_stamps = notes
                self.announce()
            snapshot, now = self.snapshot, time.monotonic()
            if now >= pictures_at:  # there may be hundreds
                pictures_at = now + PICTURES_SECONDS
                if snapshot.has_changed_pictures():
                    self._replace(snapshot, snapshot, None, self.problem)
            stamps = _read_stamps(snapshot)
            if stamps != last:  # it may still be being written
                last, since, retry_at = stamps, now, now
            elif now >= retry_at and (problem := self._catch_up(snapshot, stamps)):
                waited = time.monotonic() - since
                retry_at = since + waited * 1.5  # a locked file is freed without changing
                if waited >= SAVING_SECONDS and problem != self.problem:
                    self._replace(snapshot, snapshot, self._read_stamp, problem)

    def _catch_up(self, snapshot: Snapshot, stamps: tuple[Stamp, ...]) -> str | None:
        """Returns what prevented it."""
        request = snapshot.request
        try:
            if stamps != (self._read_stamp, *snapshot.design_stamps) or self.problem:
                later = Snapshot(request, earlier=snapshot)
                if read_stamp(request.path) == stamps[0]:  # else a newer save is waiting
                    self._replace(snapshot, later, stamps[0])
            elif snapshot.report.stage is not Stage.CHECKED:
                self._check_further(snapshot, stamps)
        except DeckforgeError as error:
            return str(error)
        except Exception as error:  # the next save must still be followed
            logging.getLogger(__name__).debug("Cannot follow the deck", exc_info=True)
            return f"Cannot read {request.path.name}: {error}"
        return None

    def _check_further(self, snapshot: Snapshot, stamps: tuple[Stamp, ...]) -> None:
        """Wherever the checks report their progress, they give way to the page and to a save."""
        look_at = 0.0

        def give_way(_done: int = 0, _total: int = 0) -> None:
            nonlocal look_at
            if (began := time.monotonic()) < look_at:
                return
            while True:
                is_left = self._closed.is_set() or self.snapshot is not snapshot
                if is_left or self._writing.locked() or _read_stamps(snapshot) != stamps:
                    raise _OvertakenError
                now = time.monotonic()
                if now > min(self.asked_at + QUIET_SECONDS, began + LONGEST_PAUSE):
                    break
                time.sleep(POLL_SECONDS)
            look_at = now + max(POLL_SECONDS, (now - began) / 2)

        context = copy_context()
        context.run(DISPLAY.set, lambda _label: nullcontext(give_way))
        with suppress(_OvertakenError):
            give_way()
            context.run(snapshot.check_further)
            self.announce()

    def _replace(
        self, old: Snapshot, new: Snapshot, stamp: Stamp, problem: str | None = None
    ) -> None:
        with self._changed:
            if self.snapshot is old and old.request is new.request:  # else it was overtaken
                self.snapshot, self.problem, self._read_stamp = new, problem, stamp
                self.announce()


def _read_stamps(snapshot: Snapshot) -> tuple[Stamp, ...]:
    return tuple(map(read_stamp, (snapshot.request.path, *snapshot.design_files)))


def _keep_as_saved(revision: Revision) -> Revision:
    """With what has been read of it already, as the start of the next change."""
    saved = copy(revision)
    saved.original, saved.notes = None, ()
    vars(saved).pop("changes", None)
    return saved
