"""Chapters with key events, on which the events model trains."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from typing import Any

from chapsum.errors import InputError
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Row, read_rows
from chapsum.metrics.scores.events import Counts, count_told, pool_counts
from chapsum.modeling.events.chapter import units
from chapsum.modeling.extractor_model import LabelledChapter
from chapsum.modeling.selection import default_budget
from chapsum.text.words import count_words
from chapsum.training.chapters import Chapters

_SPLITS = ("train", "validation")


class EventChapters(Chapters):
    """The rows of one split that have key events."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.books = [row.book or str(row.id) for row in rows]
        self.lengths = [count_words(row.text) for row in rows]
        self.budgets = [row.target_words or default_budget(row.text) for row in rows]

    def __getitem__(self, index: int) -> LabelledChapter:
        row = self.rows[index]
        return LabelledChapter(self.books[index], row.text, units(row.text), [], [], row.events or ())

    def summary_lengths(self) -> list[tuple[int, int]]:
        """Each chapter's length and budget."""
        return list(zip(self.lengths, self.budgets, strict=True))

    def score(self, chapter: LabelledChapter, summary: str) -> Counts:
        """How many of the chapter's events the summary tells."""
        return count_told(chapter.events, chapter.text, summary)

    def pool(self, rows: list[Counts]) -> dict[str, float]:
        """The shares of events told. Turning points are too few to help in choosing a checkpoint."""
        scores = {name: 100 * share for name, share in pool_counts(rows).items()}
        return scores | {"mean": fmean(score for name, score in scores.items() if name != "events_turning")}


def open_events(data: str) -> tuple[dict[str, Any], Callable[[str], Chapters]]:
    """What a run records of a data set or a folder of ROWS files, and a way to load each split."""
    splits = {split: _labelled_rows(data, split) for split in _SPLITS}
    if shared := {row.book for row in splits["train"] if row.book} & {r.book for r in splits["validation"]}:
        raise InputError(f'{data}: the book "{min(shared)}" is in both train and validation')
    digest = sha256()
    for rows in splits.values():
        for row in rows:
            digest.update(json.dumps([row.text, [event.record() for event in row.events or ()]]).encode())
    description = {
        "terms": {"name": Path(data).resolve().name if Path(data).exists() else data},
        "rows": {split: len(rows) for split, rows in splits.items()},
        "events": {split: sum(len(row.events or ()) for row in rows) for split, rows in splits.items()},
        "sha256": digest.hexdigest(),
    }
    return description, lambda split: EventChapters(splits[split])


def _labelled_rows(data: str, split: str) -> list[Row]:
    files = [path for path in sorted(Path(data).glob(f"{split}.*")) if RowSource(path).layout()]
    source = RowSource(files[0]) if files else RowSource(data, split)
    rows = [row for row in read_rows(source, Row) if any(event.places for event in row.events or ())]
    if not rows:
        raise InputError(
            f"{source}: no chapter of the {split} split has key events, and this model needs them"
        )
    return rows
