"""The open deck and its running matches. A thread follows the deck's file for changes."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Event, Thread

from deckforge.deck.matching import PlacedQuestion
from deckforge.jobs.fitting import fit_again, fit_deck
from deckforge.jobs.loading import ERRORS_ONLY, DeckRequest
from deckforge.model.errors import DeckforgeError
from deckforge.model.findings import Severity
from deckforge.proofreading.notebook import Notebook
from deckforge.web.studio.matches import RunningMatches
from deckforge.web.studio.snapshot import Snapshot

# Polled rather than notified: it is one stat, and it works on the network drives of schools.
POLL_SECONDS = 0.05
# A program that saves may leave its file missing, locked or half written for this long.
SAVING_SECONDS = 2.0

Stamp = tuple[int, int, int] | None


class Studio:
    snapshot: Snapshot  # the last that could be read
    problem: str | None  # why the file cannot be read now

    def __init__(self, request: DeckRequest) -> None:
        self.revision = time.time_ns() // 1_000_000  # so that an open page notices a restart
        self.matches = RunningMatches()
        # By fingerprint: a note on one is kept even if the question changes while it is typed.
        self.shown_questions: dict[str, tuple[Notebook, PlacedQuestion]] = {}
        self._changed = Condition()
        self._closed = Event()
        self.open(request)

    @property
    def request(self) -> DeckRequest:
        return self.snapshot.loaded.request

    def open(self, request: DeckRequest) -> None:
        """If the deck cannot be read, this raises and the earlier one stays open."""
        stamp = _stamp(request.path)
        snapshot = Snapshot(fit_deck(request, severities=ERRORS_ONLY))
        with self._changed:
            self._read_stamp = stamp
            self._announce(snapshot, None)

    def wait_for_change(self, seen: int | None, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.revision != seen, seconds)

    @contextmanager
    def following(self) -> Iterator[None]:
        Thread(target=self._follow, name="deckforge-desk", daemon=True).start()
        try:
            yield
        finally:
            self._closed.set()

    def _follow(self) -> None:
        last: Stamp = None
        since = retry_at = 0.0
        while not self._closed.wait(POLL_SECONDS):
            snapshot, now = self.snapshot, time.monotonic()
            stamp = _stamp(snapshot.loaded.request.path)
            if stamp != last:  # it may still be being written
                last, since, retry_at = stamp, now, now
            elif now >= retry_at and (problem := self._catch_up(snapshot, stamp)):
                waited = time.monotonic() - since
                retry_at = since + waited * 1.5  # a locked file is freed without changing
                if waited >= SAVING_SECONDS and problem != self.problem:
                    self._replace(snapshot, snapshot, self._read_stamp, problem)

    def _catch_up(self, snapshot: Snapshot, stamp: Stamp) -> str | None:
        """Returns what prevented it."""
        try:
            if stamp != self._read_stamp or self.problem:
                self._read(snapshot, stamp)
            elif not snapshot.checked:
                self._check(snapshot, stamp)
        except DeckforgeError as error:
            return str(error)
        except Exception as error:  # the next save must still be followed
            logging.getLogger(__name__).debug("Cannot follow the deck", exc_info=True)
            return f"Cannot read {snapshot.loaded.request.path.name}: {error}"
        return None

    def _read(self, snapshot: Snapshot, stamp: Stamp) -> None:
        loaded = fit_again(snapshot.loaded)
        if _stamp(loaded.request.path) == stamp:
            self._replace(snapshot, snapshot.followed_by(loaded), stamp)

    def _check(self, snapshot: Snapshot, stamp: Stamp) -> None:
        advice = snapshot.advice_of(Severity.WARNING)
        if _stamp(snapshot.loaded.request.path) == stamp:  # else a newer save is waiting
            advice += snapshot.advice_of(Severity.HINT)
            self._replace(snapshot, Snapshot(snapshot.loaded, tuple(advice), checked=True), stamp)

    def _replace(
        self, old: Snapshot, new: Snapshot, stamp: Stamp, problem: str | None = None
    ) -> None:
        with self._changed:
            if self.snapshot is old:  # else another deck was opened meanwhile
                self._read_stamp = stamp
                self._announce(new, problem)

    def _announce(self, snapshot: Snapshot, problem: str | None) -> None:
        self.snapshot, self.problem = snapshot, problem
        self.revision += 1
        self._changed.notify_all()


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
