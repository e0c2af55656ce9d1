"""From summaries to a result."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from tqdm import tqdm

from chapsum.errors import InputError
from chapsum.metrics.scores.events import LEAST_WEIGHTS, count_told, events_signature
from chapsum.metrics.scores.predictions import Chapters, Predictions, has_places
from chapsum.metrics.scores.references import name_some
from chapsum.metrics.scores.rouge import RougeMetrics, precision_and_recall
from chapsum.metrics.scores.scoring import score_chapters, scoring_signature
from chapsum.modeling.selection import Extractor
from chapsum.text.words import count_words
from chapsum.training.leaderboard.fingerprints import (
    budget,
    data_fingerprint,
    events_fingerprint,
    fingerprint,
    predictions_fingerprint,
)
from chapsum.training.leaderboard.form import measure_form
from chapsum.training.leaderboard.results import Column, Events, Kind, Pyramid, Result, Setting, Settings

UNITS_PER_CHAPTER = 10
_OVERLAP_FIELDS = (
    *("signature", "data_fingerprint", "predictions_fingerprint"),
    *("books", "scores", "rouge1_parts", "pyramid"),
)


def predict(extractor: Extractor, chapters: Chapters) -> Predictions:
    """Summarize each chapter to its budget."""
    rows = progress(chapters.items(), "summarizing")
    return {id_: extractor.summarize(row.text, budget(row)).text for id_, row in rows}


def shortest_chapters(chapters: Chapters, count: int) -> Chapters:
    """The `count` shortest chapters of each book: a subset for what is too slow to run on all."""
    books = defaultdict(list)
    for id_ in sorted(chapters, key=lambda id_: (count_words(chapters[id_].text), id_)):
        books[chapters[id_].book].append(id_)
    return {id_: chapters[id_] for id_ in sorted(id_ for ids in books.values() for id_ in ids[:count])}


def score_predictions(
    name: str, predictions: Predictions, chapters: Chapters, *, kind: Kind = "system", meteor: bool = True
) -> Result:
    """Score a summary of each chapter against its reference summaries, its key events or both.

    Only an entry that is not ranked may skip chapters. A guide is not scored against itself.
    """
    scored = _to_score(predictions, chapters, kind)
    overlap = _overlap(predictions, scored, chapters, RougeMetrics(meteor=meteor))
    # A guide paraphrases, so its key-event score would say nothing of it.
    events = None if kind == "guide" else _events(predictions, chapters)
    if not overlap and not events:
        raise InputError(f"{name}: none of its chapters has a summary or a key event to score against")
    form = measure_form((predictions[id_], row.text, budget(row)) for id_, row in scored.items())
    return Result(
        name=name,
        kind=kind,
        predictions_fingerprint=predictions_fingerprint(predictions),
        events=events,
        **form._asdict(),
        **overlap,
    )


def _overlap(
    predictions: Predictions, scored: Chapters, chapters: Chapters, metrics: RougeMetrics
) -> dict[str, Any]:
    scored = {id_: row for id_, row in scored.items() if row.summaries}
    if not scored:
        return {}
    signature, ids = scoring_signature(metrics), sorted(chapters)
    rows = progress(score_chapters(predictions, scored, metrics), "scoring", len(scored))
    parts = {
        id_: precision_and_recall(predictions[id_], [summary.text for summary in row.summaries])
        for id_, row in scored.items()
    }
    return {
        "signature": signature,
        "data_fingerprint": data_fingerprint(chapters),
        "books": book_numbers(chapters, ids),
        "scores": _columns(dict(zip(scored, rows, strict=True)), ids),
        "rouge1_parts": _columns(parts, ids, scale=100),
    }


def _events(predictions: Predictions, chapters: Chapters) -> Events | None:
    ids = sorted(id_ for id_, row in chapters.items() if has_places(row))
    if predictions.keys().isdisjoint(ids):
        return None
    counts = {
        id_: count_told(chapters[id_].events or [], chapters[id_].text, predictions.get(id_, ""))
        for id_ in ids
    }
    return Events(
        signature=events_signature(),
        data_fingerprint=events_fingerprint(chapters),
        predictions_fingerprint=predictions_fingerprint(predictions),
        told={
            metric: [counts[id_][metric][0] if id_ in predictions else None for id_ in ids]
            for metric in LEAST_WEIGHTS
        },
        totals={metric: [counts[id_][metric][1] for id_ in ids] for metric in LEAST_WEIGHTS},
        books=book_numbers(chapters, ids),
    )


def with_pyramid(result: Result, predictions: Predictions, chapters: Chapters, sample_size: int) -> Result:
    """The result with automatic pyramid scores on at least `sample_size` chapters, or on all.

    Every system gets the same chapters and units, and a larger sample extends a smaller one, so chapters
    that this judge has scored already are kept.
    """
    from chapsum.metrics.pyramids.auto import AutoJudge, sample_units

    if not is_scored_from(result, predictions, chapters):
        raise InputError(f"{result.name}: was scored from other predictions or data")
    judge, scored = AutoJudge(), _to_score(predictions, chapters, result.kind)
    signature = f"{judge.signature}|units:{UNITS_PER_CHAPTER}"
    done = result.pyramid.scores if result.pyramid and result.pyramid.signature == signature else []
    order = sorted(chapters, key=fingerprint)
    sample = order[len(done) : sample_size]
    units = {
        id_: drawn
        for id_ in sample
        if id_ in scored
        and (drawn := sample_units(sorted(s.text for s in scored[id_].summaries), UNITS_PER_CHAPTER, id_))
    }
    judged = judge.score_batch([predictions[id_] for id_ in units], list(units.values()))
    new = _column({id_: 100 * fmean(row) for id_, row in zip(units, judged, strict=True)}, sample)
    books = book_numbers(chapters, order[: len(done) + len(new)])
    pyramid = Pyramid(signature=signature, scores=[*done, *new], books=books)
    return result.model_copy(update={"pyramid": pyramid})


def carry_over(stored: Result | None, new: Result) -> Result:
    """A new result with what the stored one adds: its other part, and judgments of the same summaries."""
    if stored is None:
        return new
    kept: dict[str, Any] = {name: getattr(new, name) or getattr(stored, name) for name in ("group", "note")}
    has_same_summaries = stored.predictions_fingerprint == new.predictions_fingerprint
    if has_same_summaries or not new.scores:
        kept["speed"] = new.speed or stored.speed
    if stored.scores and not new.scores:
        kept |= {name: getattr(stored, name) for name in _OVERLAP_FIELDS}
    elif has_same_summaries and stored.data_fingerprint == new.data_fingerprint:
        kept["pyramid"] = stored.pyramid
    if stored.events and (not new.events or stored.events.model_copy(update={"pyramid": None}) == new.events):
        kept["events"] = stored.events
    return new.model_copy(update=kept)


def settings_for(chapters: Chapters, meteor: bool) -> Settings:
    """The settings that a result on these chapters has."""
    overlap = events = None
    if any(row.summaries for row in chapters.values()):
        overlap = Setting(data_fingerprint(chapters), scoring_signature(RougeMetrics(meteor=meteor)))
    if any(map(has_places, chapters.values())):
        events = Setting(events_fingerprint(chapters), events_signature())
    return Settings(overlap, events)


def is_scored_from(result: Result, predictions: Predictions, chapters: Chapters) -> bool:
    """Whether these are the summaries and the data behind each part of a result that the chapters bear on."""
    given, checks = predictions_fingerprint(predictions), []
    if result.scores and any(row.summaries for row in chapters.values()):
        checks += [
            result.predictions_fingerprint == given,
            result.data_fingerprint == data_fingerprint(chapters),
        ]
    if (events := result.events) and any(map(has_places, chapters.values())):
        checks += [
            events.predictions_fingerprint == given,
            events.data_fingerprint == events_fingerprint(chapters),
        ]
    return all(checks or [result.predictions_fingerprint == given])


def book_numbers(chapters: Chapters, ids: list[str]) -> list[int] | None:
    """A number for the book of each of these chapters, if all name one."""
    books = [chapters[id_].book for id_ in ids]
    numbers = {book: number for number, book in enumerate(dict.fromkeys(books))}
    return [numbers[book] for book in books] if all(books) else None


def progress(items: Iterable, task: str, total: int | None = None) -> Iterable:
    """Show a bar of chapters on standard error, if that is a terminal."""
    return tqdm(items, task, total, unit=" chapters", disable=None, leave=False, delay=0.3)


def _to_score(predictions: Predictions, chapters: Chapters, kind: Kind) -> Chapters:
    unmatched = predictions.keys() ^ chapters.keys() if kind == "system" else predictions.keys() - chapters
    if unmatched:
        raise InputError(
            f"the predictions and the chapters differ in these ids: {name_some(sorted(unmatched))}"
        )
    scored = {id_: row for id_, row in chapters.items() if id_ in predictions}
    if kind != "guide":
        return scored
    return {
        id_: row.model_copy(update={"summaries": [s for s in row.summaries if s.text != predictions[id_]]})
        for id_, row in scored.items()
    }


def _columns(rows: dict[str, dict[str, float]], ids: list[str], scale: float = 1) -> dict[str, Column]:
    metrics = next(iter(rows.values()))
    return {name: _column({id_: scale * row[name] for id_, row in rows.items()}, ids) for name in metrics}


def _column(scores: dict[str, float], ids: list[str]) -> Column:
    return [round(scores[id_], 2) if id_ in scores else None for id_ in ids]
