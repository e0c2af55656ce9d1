"""`chapsum summarize`, as a whole process with an empty cache, beside a peer; and on very long input.

summarize_speed.py CORPUS/test.jsonl.gz LONG_BOOK PEER_COMMAND...
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from results import write_table
from timing import CHAPSUM, run_timed

import chapsum

MODELS = ("events", "coverage")


@contextmanager
def empty_cache() -> Iterator[None]:
    """Point this process and its children at a new cache folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        yield


def time_command(file: str, model: str) -> tuple[float, float]:
    """The seconds and megabytes that a file takes, notes included."""
    with empty_cache():
        return run_timed(*CHAPSUM, "summarize", file, "--model", model, "--format", "jsonl")


def time_chapter(words: list[str], model: str) -> float:
    """The seconds that one chapter takes in a process that has loaded the model."""
    with empty_cache():
        chapsum.summarize(" ".join(words[:1000]), model=model)
        started = time.perf_counter()
        chapsum.summarize(" ".join(words), model=model)
        return time.perf_counter() - started


if __name__ == "__main__":
    rows, book, *peer = sys.argv[1:]
    ours = [time_command(rows, model)[0] for model in MODELS]
    theirs, _ = run_timed(*peer, rows)
    seconds, megabytes = zip(*(time_command(book, model) for model in MODELS), strict=True)
    words = "\n\n".join(chapter.text for chapter in chapsum.read_book(book).chapters).split(" ")
    table = [
        ["The test chapters", *(f"{time:.1f} s" for time in ours)],
        [f"Times as fast as the peer, which took {theirs:.1f} s", *(f"{theirs / time:.1f}" for time in ours)],
        ["The long book", *(f"{time:.1f} s" for time in seconds)],
        ["Its peak memory, summed over all processes", *(f"{size:.0f} MB" for size in megabytes)],
    ]
    for length in (30_000, 300_000):
        times = [f"{time_chapter(words[:length], model):.1f} s" for model in MODELS]
        table.append([f"One chapter of {length:,} words", *times])
    write_table("speed.md", "summarize", ["", *(f"`{model}`" for model in MODELS)], table)
