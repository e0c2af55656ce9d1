"""Every overlap metric of a system's summaries, as `chapsum evaluate` and the leaderboard report them."""

from collections.abc import Iterator
from functools import partial

from chapsum.io.workers import map_on_cores
from chapsum.metrics.scores.predictions import Chapters, Predictions
from chapsum.metrics.scores.references import warn_of_wordless
from chapsum.metrics.scores.rouge import RougeMetrics, combine
from chapsum.metrics.scores.signature import signature
from chapsum.metrics.scores.weighted_rouge import r_wtd_scores

LABELS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "content": "Content",
    "meteor": "METEOR",
    "r_wtd": "R-wtd",
}
_CHAPTERS_WORTH_A_PROCESS = 50


def scoring_signature(metrics: RougeMetrics) -> str:
    """The signature of the scores that `score_chapters` gives."""
    return signature("chapter_rouge+r_wtd", **metrics.settings(), weights="chapter")


def score_chapters(
    predictions: Predictions, chapters: Chapters, metrics: RougeMetrics, jobs: int | None = 1
) -> Iterator[dict[str, float]]:
    """The scores of each chapter in turn, from 0 to 100; none for a chapter without a reference summary.

    With `jobs=None`, as many processes as pay off.
    """
    references = {id_: [summary.text for summary in row.summaries] for id_, row in chapters.items()}
    warn_of_wordless(predictions, references)
    tasks = [(predictions[id_], references[id_], row.text) for id_, row in chapters.items()]
    most = len(tasks) // _CHAPTERS_WORTH_A_PROCESS if jobs is None else jobs
    for _, scores in map_on_cores(partial(_score, metrics), tasks, most, items_per_task=8):
        yield scores


def _score(metrics: RougeMetrics, task: tuple[str, list[str], str]) -> dict[str, float]:
    prediction, references, chapter = task
    if not references:
        return {}
    scores = metrics.score(prediction, references)
    scores["r_wtd"] = combine(r_wtd_scores(prediction, references, chapter), metrics.multi_reference)
    return {name: 100 * score for name, score in scores.items()}
