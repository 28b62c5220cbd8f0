"""Sets up the standard streams: closed ones, a full disk, and the pipes and colours of Windows."""

from __future__ import annotations

import codecs
import io
import locale
import os
import sys
from typing import TYPE_CHECKING

from deckforge.model.errors import UnreadableFileError, UnwritableFileError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

STDOUT_NAMES = ("-", "/dev/stdout", "/dev/fd/1")  # no message may be mixed into what goes there

_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


class _Output(io.FileIO):
    """Explains its first failure and then discards, since Python writes again as it exits."""

    has_failed = False

    def write(self, content: ReadableBuffer, /) -> int:
        if not self.has_failed:
            try:
                return super().write(content)
            except BrokenPipeError:  # the reader has had enough, and Click ends quietly
                raise
            except OSError as error:
                self.has_failed = True
                raise UnwritableFileError(
                    f"Cannot write the output: {(error.strerror or str(error)).lower()}. "
                    "Send it to another place."
                ) from error
        return memoryview(content).nbytes


def prepare_streams() -> None:
    """After this no stream is None, and none fails on a letter that it cannot carry."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif mode == "w" and not (given := getattr(sys, name)).isatty():
            output = io.BufferedWriter(_Output(given.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(output, given.encoding, line_buffering=True))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
            if sys.platform == "win32":
                _prepare_on_windows(stream)


def require_stdout() -> None:
    """For a command whose whole result is what it shows."""
    if sys.__stdout__ is None:
        raise UnwritableFileError(
            "Cannot show the result: the output is closed. Send it to a terminal or a file."
        )


def require_stdin() -> None:
    if sys.__stdin__ is None:
        raise UnreadableFileError(
            "Cannot read your answers: the input is closed. Run this in a terminal."
        )


def _prepare_on_windows(stream: io.TextIOWrapper) -> None:
    if stream.isatty():
        if stream.writable() and not _turn_colour_on(stream):
            os.environ["NO_COLOR"] = "1"
    elif not os.environ.get("PYTHONIOENCODING"):
        # A pipe starts in the country's code page, which lacks most of the world's letters.
        codecs.register_error("code-page", _read_in_code_page)
        stream.reconfigure(encoding="utf-8", errors="replace" if stream.writable() else "code-page")


def _read_in_code_page(error: UnicodeError) -> tuple[str, int]:
    """Older programs still pipe their text in it."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(locale.getencoding(), "replace"), error.end


def _turn_colour_on(stream: io.TextIOWrapper) -> bool:
    """cmd.exe shows escape codes as text until asked, and Click does not ask."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):  # else it is NUL
            return bool(kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES))
    return True
