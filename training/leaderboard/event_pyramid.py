"""The automatic pyramid with the key events as its units, which also sees a summary that paraphrases."""

from functools import cache, partial
from statistics import StatisticsError, correlation, fmean
from typing import TYPE_CHECKING, NamedTuple

from chapsum.errors import InputError
from chapsum.io.cache import cached
from chapsum.metrics.scores.events import told
from chapsum.metrics.scores.predictions import Chapters, Predictions
from chapsum.metrics.scores.references import name_some
from chapsum.training.leaderboard.entries import book_numbers, is_scored_from, progress, shortest_chapters
from chapsum.training.leaderboard.results import EventPyramid, Result

if TYPE_CHECKING:
    from chapsum.metrics.pyramids.auto import AutoJudge

_FEWEST_TO_CORRELATE = 3


class Agreement(NamedTuple):
    """How far the judge and the key-event score agree on extracts.

    Attributes:
        entries: The number of entries that are extracts.
        events: The number of their events that were judged.
        told: The judge's mean score of the events that the key-event score finds told.
        untold: The same for the others.
        ordered: The percentage of pairs of a told and an untold event in which the told one scores higher.
        correlation: Pearson's r between the entries' two scores, if there are enough of them.
    """

    entries: int
    events: int
    told: float
    untold: float
    ordered: float
    correlation: float | None


def with_event_pyramid(result: Result, predictions: Predictions, chapters: Chapters, count: int) -> Result:
    """The result with the judge's score for each event of the `count` shortest chapters of each book."""
    units = {
        id_: events
        for id_, row in shortest_chapters(chapters, count).items()
        if (events := [event for event in row.events or () if event.places and event.text.strip()])
    }
    if not units or not result.events:
        raise InputError(f'{result.name}: the event pyramid needs key events with their "text"')
    if not is_scored_from(result, predictions, chapters):
        raise InputError(f"{result.name}: was scored from other predictions or data")
    if missing := sorted(units.keys() - predictions):
        raise InputError(f"{result.name}: the event pyramid needs summaries of {name_some(missing)}")
    judge, judged = _judge(), []
    for id_, events in progress(units.items(), "judging"):
        summary, texts = predictions[id_], [event.text for event in events]
        scores = cached("judgments", [judge.signature, summary, *texts], partial(judge.score, summary, texts))
        verdicts = told(events, chapters[id_].text, summary)
        judged.append([(round(100 * score, 1), hit) for score, hit in zip(scores, verdicts, strict=True)])
    pyramid = EventPyramid(
        signature=f"{judge.signature}|units:events|shortest:{count}",
        chapters_a_book=count,
        judged=judged,
        books=book_numbers(chapters, list(units)),
    )
    return result.model_copy(update={"events": result.events.model_copy(update={"pyramid": pyramid})})


def agreement(results: list[Result]) -> Agreement | None:
    """The agreement on those of the results that are extracts; None unless some events are told, some not."""
    pyramids = [r.events.pyramid for r in results if r.is_extract and r.events and r.events.pyramid]
    events = [event for pyramid in pyramids for chapter in pyramid.judged for event in chapter]
    hits, misses = ([score for score, hit in events if hit == wanted] for wanted in (True, False))
    if not hits or not misses:
        return None
    from scipy.stats import mannwhitneyu

    ordered = mannwhitneyu(hits, misses, method="asymptotic").statistic / (len(hits) * len(misses))
    return Agreement(
        len(pyramids), len(events), fmean(hits), fmean(misses), 100 * float(ordered), _correlation(pyramids)
    )


def _correlation(pyramids: list[EventPyramid]) -> float | None:
    if len(pyramids) < _FEWEST_TO_CORRELATE:
        return None
    try:
        return correlation([p.series().mean() for p in pyramids], [p.series(True).mean() for p in pyramids])
    except StatisticsError:  # All the entries score the same.
        return None


@cache
def _judge() -> "AutoJudge":
    from chapsum.metrics.pyramids.auto import AutoJudge

    return AutoJudge()
