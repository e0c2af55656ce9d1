"""Compare the chapters of a folder of books with its expected.tsv.

The table has the columns file, min_chapters, max_chapters, first_words and last_words. Where the
counts differ, that many optional chapters (a prologue, an epilogue) may lie outside the quoted words.
"""

import argparse
import csv
import sys
import time
from pathlib import Path

from chapsum.books import Book, read_book
from chapsum.text.words import fold

# An epigraph or a synopsis may stand before the first words.
OPENING_WORDS = 200


def faults(book: Book, row: dict[str, str]) -> list[str]:
    """How the book differs from its row of the table."""
    fewest, most = int(row["min_chapters"]), int(row["max_chapters"])
    texts = [fold(chapter.text) for chapter in book.chapters]
    optional = max(len(texts) - fewest, 0)
    openings = [" ".join(text.split()[:OPENING_WORDS]) for text in texts[: optional + 1]]
    last_words = fold(row["last_words"])
    # An optional ending that has no heading stays in the last chapter.
    may_run_on = len(texts) < most
    checks = {
        f"expected {fewest} to {most} chapters": fewest <= len(texts) <= most,
        "first words not found": any(fold(row["first_words"]) in opening for opening in openings),
        "last words not found": any(text.endswith(last_words) for text in texts[-optional - 1 :])
        or (may_run_on and last_words in texts[-1]),
        "Gutenberg's text is left": not any("project gutenberg" in text for text in texts),
    }
    return [fault for fault, passed in checks.items() if not passed]


def main() -> int:
    """Print a line for each book, and return 1 if any of them disagrees."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with (folder / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    agreeing = 0
    for row in rows:
        started = time.process_time()
        book = read_book(folder / row["file"])
        seconds = time.process_time() - started
        found = faults(book, row)
        agreeing += not found
        print(
            f"{row['file']:32} {len(book.chapters):4} chapters {seconds:5.2f} s  {'; '.join(found) or 'ok'}"
        )
    print(f"{agreeing} of {len(rows)} books agree")
    return int(agreeing < len(rows))


if __name__ == "__main__":
    sys.exit(main())
