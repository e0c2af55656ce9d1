"""Time `chapsum companion` on a quarter, a half and the whole of a text file, each from an empty cache.

python benchmarks/companion_speed.py BOOK.txt [MODEL]
"""

import os
import sys
import tempfile
from pathlib import Path

from results import write_table
from timing import CHAPSUM, run_timed

from chapsum import read_book
from chapsum.text.words import count_words

SHARES = {"a quarter": 0.25, "a half": 0.5, "the whole": 1.0}


def children_seconds() -> float:
    """The processor time of the commands that have ended, which other work hardly changes."""
    return os.times().children_user + os.times().children_system


def main(book: str, model: str = "default") -> None:
    """Write the table."""
    lines, rows = Path(book).read_bytes().splitlines(keepends=True), []
    for name, share in SHARES.items():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = scratch
            part, companion = Path(scratch) / "part.txt", Path(scratch) / "part.epub"
            part.write_bytes(b"".join(lines[: round(share * len(lines))]))
            before = children_seconds()
            run_timed(*CHAPSUM, "companion", part, "-o", companion, "--model", model)
            seconds, chapters = children_seconds() - before, read_book(part).chapters
        words = sum(count_words(chapter.text) for chapter in chapters)
        rows.append(
            [name, model, len(chapters), f"{words:,}", f"{seconds:.1f}", f"{seconds / words * 1e5:.1f}"]
        )
    header = ["part", "model", "chapters", "words", "CPU seconds", "for 100,000 words"]
    write_table("companion.md", "growth", header, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
