"""The open deck. A thread follows its file, and the page waits here for each change."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Event, Thread

from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import ERRORS_ONLY, review_deck
from deckforge.jobs.revising import revised
from deckforge.model.errors import DeckforgeError
from deckforge.model.findings import Severity
from deckforge.studio.edition import Edition
from deckforge.studio.tables import Tables

# Polled rather than notified: it is one stat, and it works on the network drives of schools.
GLANCE_SECONDS = 0.05
# A program that saves may leave its file missing, locked or half written for this long.
PATIENCE_SECONDS = 2.0

Stamp = tuple[int, int, int] | None


class Desk:
    edition: Edition  # the last that could be read
    problem: str | None  # why the file cannot be read now

    def __init__(self, request: DeckRequest) -> None:
        self.revision = time.time_ns() // 1_000_000  # so that an open page notices a restart
        self.tables = Tables()
        self._changed = Condition()
        self._closed = Event()
        self.open(request)

    @property
    def request(self) -> DeckRequest:
        return self.edition.review.request

    def open(self, request: DeckRequest) -> None:
        """If the deck cannot be read, this raises and the earlier one stays open."""
        stamp = _stamp(request.path)
        edition = Edition(review_deck(request, severities=ERRORS_ONLY))
        with self._changed:
            self._read_stamp = stamp
            self._announce(edition, None)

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
        while not self._closed.wait(GLANCE_SECONDS):
            edition, now = self.edition, time.monotonic()
            stamp = _stamp(edition.review.request.path)
            if stamp != last:  # it may still be being written
                last, since, retry_at = stamp, now, now
            elif now >= retry_at and (problem := self._catch_up(edition, stamp)):
                waited = time.monotonic() - since
                retry_at = since + waited * 1.5  # a locked file is freed without changing
                if waited >= PATIENCE_SECONDS and problem != self.problem:
                    self._replace(edition, edition, self._read_stamp, problem)

    def _catch_up(self, edition: Edition, stamp: Stamp) -> str | None:
        """Returns what prevented it."""
        try:
            if stamp != self._read_stamp or self.problem:
                self._read(edition, stamp)
            elif not edition.checked:
                self._check(edition, stamp)
        except DeckforgeError as error:
            return str(error)
        except Exception as error:  # the next save must still be followed
            logging.getLogger(__name__).debug("Cannot follow the deck", exc_info=True)
            return f"Cannot read {edition.review.request.path.name}: {error}"
        return None

    def _read(self, edition: Edition, stamp: Stamp) -> None:
        review = revised(edition.review)
        if _stamp(review.request.path) == stamp:
            self._replace(edition, edition.followed_by(review), stamp)

    def _check(self, edition: Edition, stamp: Stamp) -> None:
        advice = edition.advice_of(Severity.WARNING)
        if _stamp(edition.review.request.path) == stamp:  # else a newer save is waiting
            advice += edition.advice_of(Severity.HINT)
            self._replace(edition, Edition(edition.review, tuple(advice), checked=True), stamp)

    def _replace(
        self, old: Edition, new: Edition, stamp: Stamp, problem: str | None = None
    ) -> None:
        with self._changed:
            if self.edition is old:  # else another deck was opened meanwhile
                self._read_stamp = stamp
                self._announce(new, problem)

    def _announce(self, edition: Edition, problem: str | None) -> None:
        self.edition, self.problem = edition, problem
        self.revision += 1
        self._changed.notify_all()


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
