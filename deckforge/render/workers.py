"""Runs work on finished PDFs in other processes, since PDFium and pypdf each use only one core.

`multiprocessing` would serve, but on Windows and macOS its workers run the main script again, so a
plain script that calls `deckforge.print_game` would fail. Its workers also outlive a killed parent.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any, Self, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

FEWEST_PAGES = 60  # fewer are done before a process has started
_MOST_WORKERS = 4  # more would wait for the pages to be painted, and each takes memory
_RESULT = b"deckforge's result:\n"  # a Python may print other things, as on starting


class Workers:
    """A thread for each core. For a job of many `pages`, each hands its calls to a process.

    The processes start at once and import `modules`, while the first PDF is being painted. Leaving
    the `with` block ends them. They write no files.
    """

    def __init__(self, pages: int, *modules: str) -> None:
        self._count = min(_count_cores(), _MOST_WORKERS)
        self._threads = ThreadPoolExecutor(self._count)
        self._workers = [_Worker() for _ in range(self._count)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            if pages >= FEWEST_PAGES and self._count > 1:
                worker.start(modules)
            self._idle.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def submit(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> Future[_Result]:
        """All is pickled. A function that is used again at once is sent only the first time."""
        return self._threads.submit(self._call, function, arguments)

    def starmap(
        self, function: Callable[[*_Arguments], _Result], calls: Iterable[tuple[*_Arguments]]
    ) -> Iterator[_Result]:
        """In order. Unlike `Executor.map`, it runs only a few calls ahead, which bounds memory."""
        waiting: deque[Future[_Result]] = deque()
        for arguments in calls:
            waiting.append(self.submit(function, *arguments))
            if len(waiting) > 2 * self._count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def _call(self, function: Callable[..., _Result], arguments: tuple[Any, ...]) -> _Result:
        worker = self._idle.get()
        try:
            return worker.call(function, arguments)
        finally:
            self._idle.put(worker)


class _Worker:
    """What its process cannot do, it does itself: so errors are raised here, as usual."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._sent: object = None
        self._is_killed = False

    def start(self, modules: Iterable[str]) -> None:
        if not sys.executable or hasattr(sys, "frozen"):  # there is no Python to start
            return
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *modules],  # -P: not from the user's folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def call(self, function: Callable[..., _Result], arguments: tuple[Any, ...]) -> _Result:
        if (process := self._process) and process.stdin and process.stdout:
            request = None if function is self._sent else function, arguments
            self._sent = function
            try:
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                while (line := process.stdout.readline()) and not line.endswith(_RESULT):
                    pass
                result: _Result = pickle.load(process.stdout)
                return result
            except Exception:  # pickle raises many kinds
                self.close()
        if self._is_killed:
            raise CancelledError
        return function(*arguments)

    def kill(self) -> None:
        """It may be called during a call, which then ends."""
        self._is_killed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()


def _count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _serve(modules: Iterable[str]) -> None:
    """In a worker's process, until its parent ends it or is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    gc.set_threshold(200_000)  # as in the program: reading a PDF makes many objects, and no garbage
    for module in modules:
        import_module(module)
    function: Any = None
    with suppress(EOFError):
        while True:
            sent, arguments = pickle.load(sys.stdin.buffer)
            function = sent or function
            result = function(*arguments)
            sys.stdout.buffer.write(_RESULT)
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(sys.argv[1:])
