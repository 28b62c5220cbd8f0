"""The bar that a command shows on a terminal while its work takes long.

Rich has one, but importing it beside the busy main thread takes 0.3 s, for the sake of one line.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from shutil import get_terminal_size
from threading import Event, Lock, Thread

from deckforge.model.progress import Advance

QUIET_SECONDS = 0.8  # a shorter command needs no bar
_REDRAW_SECONDS = 0.1
_LINE, _BAR = 64, 20  # characters


@dataclass(eq=False)
class _Step:
    label: str
    done: int = 0
    total: int = 0

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total

    def describe(self, tick: int) -> str:
        if not self.total:
            return self.label + "." * (tick // 3 % 4)
        share = self.done / self.total
        return f"{self.label} {'█' * round(share * _BAR):░<{_BAR}} {share:.0%}"


class ProgressBar:
    """Shows the innermost running step. A thread draws it, so it moves in any kind of work."""

    def __init__(self) -> None:
        self._shown_from = time.monotonic() + QUIET_SECONDS
        self._steps: list[_Step] = []
        self._lock, self._finished = Lock(), Event()
        self._drawing = Thread()

    @contextmanager
    def show(self, label: str) -> Iterator[Advance]:
        step = _Step(label)
        with self._lock:
            self._steps.append(step)
            if len(self._steps) == 1:
                self._finished.clear()
                self._drawing = Thread(target=self._draw, daemon=True)
                self._drawing.start()
        try:
            yield step.advance
        finally:
            with self._lock:
                self._steps.remove(step)
                if not self._steps:
                    self._finished.set()
                    self._drawing.join()  # the bar is gone before the command writes again

    def _draw(self) -> None:
        if self._finished.wait(max(self._shown_from - time.monotonic(), _REDRAW_SECONDS)):
            return
        for tick in count():
            for step in self._steps[-1:]:
                _write(step.describe(tick))
            if self._finished.wait(_REDRAW_SECONDS):
                break
        _write("")


def _write(line: str) -> None:
    """Over the last line, and with no escape codes, so that any terminal shows it."""
    width = min(_LINE, get_terminal_size().columns - 1)
    with suppress(OSError):  # a closed terminal is reported by the command's own output
        sys.stderr.write(f"\r{line:<{width}.{width}}\r")
        sys.stderr.flush()
