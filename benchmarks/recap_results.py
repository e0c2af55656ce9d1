"""The turning points that recaps tell, at each fifth of each labelled book.

recap_results.py EVENTS_CORPUS [MODEL ...]
"""

import sys
from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

from results import write_table

import chapsum
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Row, read_rows
from chapsum.metrics.scores.events import told
from chapsum.text.events import MAIN, TURNING_POINT

WORDS, STOPS = 400, 5


def labelled_books(corpus: str, split: str) -> list[list[Row]]:
    """The labelled chapters of each book."""
    rows = (row for row in read_rows(RowSource(corpus, split), Row) if row.events is not None)
    return [list(chapters) for _, chapters in groupby(rows, lambda row: row.book)]


def verdicts(rows: list[Row], model: str) -> Iterator[tuple[str, bool]]:
    """Whether each turning point so far is told, and each main event of the latest chapter."""
    chapters = (chapsum.Chapter(str(row.id), n, f"Chapter {n}", row.text) for n, row in enumerate(rows, 1))
    book = chapsum.Book(str(rows[0].book), tuple(chapters))
    for stop in (max(1, round(len(rows) * step / STOPS)) for step in range(1, STOPS + 1)):
        recap = chapsum.recap(book, stop, WORDS, model, notes=False).text
        for number, row in enumerate(rows[:stop], 1):
            events = [event for event in row.events or () if event.places]
            for event, is_told in zip(events, told(events, row.text, recap), strict=True):
                if event.weight == TURNING_POINT:
                    yield "turning", is_told
                if event.weight >= MAIN and number == stop:
                    yield "latest", is_told


def percentages(books: list[list[Row]], model: str) -> str:
    """Of turning points, and of the latest chapters' main events."""
    found = [verdict for book in books for verdict in verdicts(book, model)]
    shares = (fmean(is_told for kind, is_told in found if kind == wanted) for wanted in ("turning", "latest"))
    return " / ".join(f"{100 * share:.1f}" for share in shares)


if __name__ == "__main__":
    corpus, *models = sys.argv[1:]
    splits = {split: labelled_books(corpus, split) for split in ("validation", "test")}
    rows = [
        [f"`{model}`", *(percentages(books, model) for books in splits.values())]
        for model in models or ["lead", "coverage", "default"]
    ]
    write_table("recaps.md", "turning points", ["model", *splits], rows)
