"""Compare the chapters of folders of books with what each folder expects.

`expected.tsv` has the columns file, min_chapters, max_chapters, first_words and last_words. Where the
counts differ, that many optional chapters (a prologue, an epilogue) may lie outside the quoted words.

`expected.jsonl` has `file` and the range of `chapters`, and may have text that the chapters must have (`has`)
or lack (`lacks`), and words of one `title`.
"""

import argparse
import csv
import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from chapsum.books import Book, read_book
from chapsum.text.words import fold

# An epigraph or a synopsis may stand before the first words.
OPENING_WORDS = 200

Checks = dict[str, bool]


def check_ends(row: dict[str, str], book: Book) -> Checks:
    """A row of the table: the count, the first words and the last."""
    fewest, most = int(row["min_chapters"]), int(row["max_chapters"])
    texts = [fold(chapter.text) for chapter in book.chapters]
    optional = max(len(texts) - fewest, 0)
    openings = [" ".join(text.split()[:OPENING_WORDS]) for text in texts[: optional + 1]]
    last_words = fold(row["last_words"])
    # An optional ending that has no heading stays in the last chapter.
    may_run_on = len(texts) < most
    return {
        f"expected {fewest} to {most} chapters": fewest <= len(texts) <= most,
        "first words not found": any(fold(row["first_words"]) in opening for opening in openings),
        "last words not found": any(text.endswith(last_words) for text in texts[-optional - 1 :])
        or (may_run_on and last_words in texts[-1]),
        "Gutenberg's text is left": not any("project gutenberg" in text for text in texts),
    }


def check_words(row: dict[str, Any], book: Book) -> Checks:
    """A line of JSON: the count, and words that must or must not be there."""
    fewest, most = row["chapters"]
    text = "\n\n".join(chapter.text for chapter in book.chapters)
    return {
        f"expected {fewest} to {most} chapters": fewest <= len(book.chapters) <= most,
        "text is missing": row.get("has", "") in text,
        "text is left": "lacks" not in row or row["lacks"] not in text,
        "title not found": any(row.get("title", "") in chapter.title for chapter in book.chapters),
    }


def expectations(folder: Path) -> Iterator[tuple[Path, Callable[[Book], Checks]]]:
    """Each book of a folder, with its check."""
    for path in folder.glob("expected.tsv"):
        lines = path.read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield folder / row["file"], partial(check_ends, row)
    for path in folder.glob("expected.jsonl"):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            yield folder / row["file"], partial(check_words, row)


def main() -> int:
    """Print a line for each book, and return 1 if any of them disagrees."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    books = [found for folder in parser.parse_args().folders for found in expectations(folder)]
    agreeing, total_seconds = 0, 0.0
    for path, check in books:
        started = time.process_time()
        book = read_book(path)
        seconds = time.process_time() - started
        total_seconds += seconds
        faults = [fault for fault, passed in check(book).items() if not passed]
        agreeing += not faults
        print(f"{path.name:44} {len(book.chapters):4} chapters {seconds:5.2f} s  {'; '.join(faults) or 'ok'}")
    print(f"{agreeing} of {len(books)} books agree; reading them took {total_seconds:.2f} s of CPU time")
    return int(agreeing < len(books))


if __name__ == "__main__":
    sys.exit(main())
