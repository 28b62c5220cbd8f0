"""Runs commands in turn, and takes what each process cost."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: float


def cost_of(command):
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with process.stderr:
        said = process.stderr.read().decode(errors="replace")
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{said}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - started, usage.ru_maxrss / MEGABYTE)


def take_medians(measures, rounds):
    """Interleaved, so that a busy moment falls on all alike. Each measure gives a NamedTuple."""
    runs = [[measure() for measure in measures.values()] for _ in range(rounds)]
    return {
        name: costs[0]._make(map(median, zip(*costs, strict=True)))
        for name, costs in zip(measures, zip(*runs, strict=True), strict=True)
    }
