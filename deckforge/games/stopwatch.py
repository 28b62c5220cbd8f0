"""A match's playing time, on a clock that a test can replace."""

import time
from collections.abc import Callable


class Stopwatch:
    def __init__(self, elapsed: float = 0, clock: Callable[[], float] = time.monotonic) -> None:
        """`elapsed` is the seconds played before the match was saved."""
        self._clock = clock
        self._zero = clock() - elapsed

    @property
    def elapsed(self) -> float:
        return self._clock() - self._zero
