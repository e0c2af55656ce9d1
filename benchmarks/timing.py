"""Timing a whole process, for the benchmarks beside this file."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

CHAPSUM = [sys.executable, "-m", "chapsum"]


def run_timed(*command: object) -> tuple[float, float]:
    """The seconds that a command takes, and the most megabytes that it and its children held at once."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(member.memory_info().rss for member in [process, *process.children(True)]))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, peak / 2**20
