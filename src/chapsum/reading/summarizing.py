"""Summarizing a stream of chapters on all cores, with notes on who speaks and who is meant."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from chapsum.books import Chapter
from chapsum.io.workers import map_on_cores
from chapsum.modeling.selection import Extractor, Summary
from chapsum.people import People
from chapsum.reading.scans import scan_once
from chapsum.reading.summaries import ChapterSummary, Task

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[tuple[Any, Any]]]
"""Gives each item with the result of some work on it, in order."""

_MOST_PROCESSES = 16
_CHAPTERS_PER_TASK = 4


def in_turn(work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    """Work in this process."""
    return ((item, work(item)) for item in items)


def on_cores(work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    """Work in one process a core."""
    return map_on_cores(work, items, _MOST_PROCESSES, _CHAPTERS_PER_TASK)


def spread_for(extractor: Extractor) -> Spread:
    """All cores for the shipped models. Others may use threads, a device or state of their own."""
    from chapsum.modeling.coverage.extractor import CoverageExtractor

    return on_cores if isinstance(extractor, CoverageExtractor) and not extractor.has_encoder else in_turn


def summarize_book(
    chapters: Sequence[Chapter], extractor: Extractor, words: int | None = None, notes: bool = True
) -> Iterator[ChapterSummary]:
    """The summary of each chapter, from the book's first on. Its notes use no later chapter."""
    tasks = [Task(chapter.id, chapter.title, chapter.text) for chapter in chapters]
    return summarize_tasks(
        tasks, lambda task: extractor.summarize(task.text, words), spread_for(extractor), notes, earlier=()
    )


def summarize_tasks(
    tasks: Iterable[Task],
    summarize: Callable[[Task], Summary],
    spread: Spread,
    notes: bool,
    earlier: Iterable[Chapter] | None = None,
) -> Iterator[ChapterSummary]:
    """The summary of each task, as soon as it is ready.

    Given `earlier`, the tasks are the chapters that follow those in one book. Otherwise each stands alone.
    """

    def alone(task: Task) -> tuple[Summary, Any]:
        summary = summarize(task)
        return summary, tuple(People().read(task.text).notes(summary.spans)) if notes else None

    if earlier is None or not notes:
        for task, (summary, found) in spread(alone, tasks):
            yield ChapterSummary(task.id, task.title, task.text, summary, found)
        return
    people = People()
    for chapter, scanned in on_cores(lambda chapter: scan_once(chapter.text), earlier):
        people.read(chapter.text, chapter.title, scanned)
    for task, (summary, scanned) in spread(lambda task: (summarize(task), scan_once(task.text)), tasks):
        found = tuple(people.read(task.text, task.title, scanned).notes(summary.spans))
        yield ChapterSummary(task.id, task.title, task.text, summary, found)
