"""Writes a file that starts the studio in its folder, for someone who would rather not type."""

import shlex
import stat
import sys
from contextlib import suppress
from pathlib import Path

from deckforge.storage.files import write_whole

_NAME = "Open deckforge studio"
_ARGUMENTS = "-P -m deckforge studio"  # -P: no file in the folder is imported


def write_launcher(folder: Path) -> Path:
    """It names this Python, since a file manager may not know the terminal's PATH."""
    if sys.platform == "win32":
        start = f'"{sys.executable.replace("%", "%%")}" {_ARGUMENTS}'
        lines = ["@echo off", "chcp 65001 >nul", 'pushd "%~dp0"', f"{start} || pause"]
        path, text = folder / f"{_NAME}.cmd", "\r\n".join([*lines, ""])
    else:
        path = folder / f"{_NAME}.{'command' if sys.platform == 'darwin' else 'sh'}"
        start = f"exec {shlex.quote(sys.executable)} {_ARGUMENTS}"
        text = f'#!/bin/sh\ncd "$(dirname "$0")" && {start} "$@"\n'
    write_whole(path, text.encode(errors="surrogateescape"), force=True)
    with suppress(OSError):  # a memory stick may keep no permissions
        path.chmod(path.stat().st_mode | stat.S_IXUSR)
    return path
