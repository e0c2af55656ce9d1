"""From summaries to a result."""

import hashlib
import json
from collections.abc import Iterable
from statistics import fmean

from tqdm import tqdm

from chapsum.errors import InputError
from chapsum.io.rows import Row
from chapsum.metrics.scores.predictions import Chapters, Predictions
from chapsum.metrics.scores.references import name_some
from chapsum.metrics.scores.rouge import RougeMetrics
from chapsum.metrics.scores.scoring import score_chapters, scoring_signature
from chapsum.modeling.selection import Extractor, default_budget
from chapsum.text.words import count_words
from chapsum.training.leaderboard.results import Column, Kind, Pyramid, Result

UNITS_PER_CHAPTER = 10


def budget(row: Row) -> int:
    """The words that a chapter's summary is allowed."""
    return row.target_words or default_budget(row.text)


def predict(extractor: Extractor, chapters: Chapters) -> Predictions:
    """Summarize each chapter to its budget."""
    rows = _progress(chapters.items(), "summarizing")
    return {id_: extractor.summarize(row.text, budget(row)).text for id_, row in rows}


def score_predictions(
    name: str, predictions: Predictions, chapters: Chapters, *, kind: Kind = "system", meteor: bool = True
) -> Result:
    """Score a summary of each chapter. A guide may skip chapters, and is not scored against itself."""
    metrics, scored = RougeMetrics(meteor=meteor), _to_score(predictions, chapters, kind)
    signature = scoring_signature(metrics)
    rows = list(_progress(score_chapters(predictions, scored, metrics), "scoring", len(scored)))
    scores = {
        metric: _column(dict(zip(scored, (row[metric] for row in rows), strict=True)), sorted(chapters))
        for metric in rows[0]
    }
    return Result(
        name=name,
        kind=kind,
        signature=signature,
        data_fingerprint=data_fingerprint(chapters),
        predictions_fingerprint=predictions_fingerprint(predictions),
        length=round(
            sum(count_words(predictions[id_]) for id_ in scored) / sum(map(budget, scored.values())), 3
        ),
        scores=scores,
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
    sample = sorted(chapters, key=_fingerprint)[len(done) : sample_size]
    units = {
        id_: drawn
        for id_ in sample
        if id_ in scored
        and (drawn := sample_units(sorted(s.text for s in scored[id_].summaries), UNITS_PER_CHAPTER, id_))
    }
    judged = judge.score_batch([predictions[id_] for id_ in units], list(units.values()))
    new = _column({id_: 100 * fmean(row) for id_, row in zip(units, judged, strict=True)}, sample)
    return result.model_copy(update={"pyramid": Pyramid(signature=signature, scores=[*done, *new])})


def is_scored_from(result: Result, predictions: Predictions, chapters: Chapters) -> bool:
    """Whether these are the summaries and the data behind a result."""
    given = (predictions_fingerprint(predictions), data_fingerprint(chapters))
    return (result.predictions_fingerprint, result.data_fingerprint) == given


def data_fingerprint(chapters: Chapters) -> str:
    """A hash of all that bears on a score: neither order nor line breaks change it."""
    return _fingerprint(
        [
            [id_, budget(row), _one_line(row.text), sorted(_one_line(s.text) for s in row.summaries)]
            for id_, row in sorted(chapters.items())
        ]
    )


def predictions_fingerprint(predictions: Predictions) -> str:
    """A hash of a system's summaries."""
    return _fingerprint(sorted((id_, _one_line(summary)) for id_, summary in predictions.items()))


def _to_score(predictions: Predictions, chapters: Chapters, kind: Kind) -> Chapters:
    if kind == "guide":
        return {
            id_: row.model_copy(
                update={"summaries": [s for s in row.summaries if s.text != predictions[id_]]}
            )
            for id_, row in chapters.items()
            if id_ in predictions
        }
    if unmatched := sorted(predictions.keys() ^ chapters.keys()):
        raise InputError(f"the predictions and the chapters differ in these ids: {name_some(unmatched)}")
    return chapters


def _column(scores: dict[str, float], ids: list[str]) -> Column:
    return [round(scores[id_], 2) if id_ in scores else None for id_ in ids]


def _fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _progress(items: Iterable, task: str, total: int | None = None) -> Iterable:
    return tqdm(items, task, total, unit=" chapters", disable=None, leave=False, delay=0.3)
