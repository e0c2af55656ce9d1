"""Time `chapsum evaluate`, from start to exit, in turns with another scorer."""

import argparse
import os
import subprocess
import sys
import time
from statistics import median

from results import write_table


def timed(command: list[str]) -> tuple[float, float]:
    """Wall-clock and CPU seconds of a command and its child processes."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
    after, wall = os.times(), time.perf_counter() - start
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    """Tabulate the median times of each command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("predictions")
    parser.add_argument("references")
    parser.add_argument("--other", help="a Python script that takes the references, then the predictions")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    evaluate = ["-m", "chapsum", "evaluate", arguments.predictions, "--references", arguments.references]
    commands = {
        "chapsum evaluate": evaluate,
        "chapsum evaluate --no-meteor": [*evaluate, "--no-meteor"],
        "chapsum evaluate --no-meteor --jobs 1": [*evaluate, "--no-meteor", "--jobs", "1"],
    }
    if arguments.other:
        commands["other"] = [arguments.other, arguments.references, arguments.predictions]
    rounds = [list(map(timed, commands.values())) for _ in range(arguments.runs)]
    table = []
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(median, zip(*runs, strict=True))
        table.append([f"`{name}`", f"{wall:.1f}", f"{cpu:.1f}"])
    write_table("metrics.md", "speed", ["command", "wall-clock s", "CPU s"], table)


if __name__ == "__main__":
    main()
