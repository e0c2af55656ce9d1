"""Time the build of the `sentences` config against `chapsum align` on the same files.

python benchmarks/build_speed.py CORPUS [--jobs N] [--keep DIR]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import psutil


def measure(*commands: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the peak in MB of all a command's processes together."""
    start, cpu, peak = time.perf_counter(), sum(getrusage(RUSAGE_CHILDREN)[:2]), 0
    for command in commands:
        process = psutil.Popen([sys.executable, "-m", "chapsum", *command], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
                )
            time.sleep(0.5)
        if process.returncode:
            sys.exit(process.returncode)
    return time.perf_counter() - start, sum(getrusage(RUSAGE_CHILDREN)[:2]) - cpu, peak / 1e6


def main() -> None:
    """Print both timings and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--jobs", default="2", help="the build's processes")
    parser.add_argument("--keep", help="build into this folder")
    arguments = parser.parse_args()
    align = measure(
        *(["align", str(path), "--format", "jsonl"] for path in sorted(arguments.corpus.glob("*.jsonl*")))
    )
    with tempfile.TemporaryDirectory() as folder:
        options = [
            "-o",
            arguments.keep or f"{folder}/built",
            "--config",
            "sentences",
            "--jobs",
            arguments.jobs,
        ]
        build = measure(["dataset", "build", str(arguments.corpus), *options])
    for name, (wall, cpu, memory) in {"align": align, "build": build}.items():
        print(f"{name}: {wall:.1f} s, {cpu:.1f} CPU s, {memory:.0f} MB")
    print(f"build / align: {build[0] / align[0]:.2f} by the clock, {build[1] / align[1]:.2f} in CPU time")


if __name__ == "__main__":
    main()
