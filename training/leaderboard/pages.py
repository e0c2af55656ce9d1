"""A leaderboard as a Markdown table and as a self-contained page."""

import math
from itertools import combinations, pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from chapsum.io.templates import templates_in
from chapsum.metrics.scores.scoring import LABELS
from chapsum.metrics.scores.significance import RESAMPLES, paired_bootstrap
from chapsum.training.leaderboard.results import PYRAMID, Result, paired_scores

PAGES = ("README.md", "index.html")
GENERATED = "<!-- Written by chapsum leaderboard from the files in results/. -->"
RANKING_METRIC = "rouge1"
_MOST_TICKS = 6
_ENOUGH_CHAPTERS = 30
_CAUTION = (
    f"Some scores rest on fewer than {_ENOUGH_CHAPTERS} chapters; "
    "their intervals are too narrow and their p-values too small."
)


class _Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class _Entry(NamedTuple):
    id: int
    rank: int | None
    result: Result
    estimates: dict[str, _Estimate]


def render(results: list[Result]) -> dict[str, str]:
    """The text of each page, by file name."""
    results = _on_one_pyramid_sample(results)
    labels = {**LABELS, PYRAMID: "Pyramid (automatic)"}
    metrics = {name: label for name, label in labels.items() if any(r.values(name) for r in results)}
    entries = _rank(results, list(metrics))
    systems = [entry for entry in entries if entry.rank]
    sizes = [len(entry.result.values(name)) for entry in entries for name in entry.estimates]
    context = {
        "generated": GENERATED,
        "metrics": metrics,
        "ranking_metric": RANKING_METRIC,
        "entries": entries,
        "systems": systems,
        "neighbours": list(pairwise(systems)),
        "tests": _paired_tests(entries, list(metrics)),
        "ticks": {
            name: _ticks([e.estimates[name] for e in entries if name in e.estimates]) for name in metrics
        },
        "chapters": len(results[0].scores[RANKING_METRIC]),
        "pyramid": next((result.pyramid for result in results if result.values(PYRAMID)), None),
        "has_speed": any(result.speed for result in results),
        "resamples": RESAMPLES,
        "caution": _CAUTION if min(sizes) < _ENOUGH_CHAPTERS else None,
    }
    templates = templates_in(Path(__file__).parent)
    return {name: templates.get_template(f"{name}.jinja").render(context) for name in PAGES}


def _on_one_pyramid_sample(results: list[Result]) -> list[Result]:
    """Cut every pyramid sample to the smallest, which all the others begin with."""
    results = [result.model_copy(deep=True) for result in results]
    samples = [result.pyramid.scores for result in results if result.pyramid]
    for sample in samples:
        del sample[min(map(len, samples)) :]
    return results


def _rank(results: list[Result], metrics: list[str]) -> list[_Entry]:
    ordered = sorted(results, key=lambda r: (r.kind != "system", -r.mean(RANKING_METRIC), r.name))
    ranked = [result.mean(RANKING_METRIC) for result in ordered if result.kind == "system"]
    return [
        _Entry(
            index,
            ranked.index(ranked[index]) + 1 if index < len(ranked) else None,
            result,
            {
                name: _Estimate(result.mean(name), *result.interval(name))
                for name in metrics
                if result.values(name)
            },
        )
        for index, result in enumerate(ordered)
    ]


def _paired_tests(entries: list[_Entry], metrics: list[str]) -> dict[str, tuple[float, float]]:
    """The difference and its p-value by `metric:first:second`, the first entry being the earlier."""
    tests = {}
    for first, second in combinations(entries, 2):
        for metric in metrics:
            ones, others = paired_scores(first.result, second.result, metric)
            if ones:
                test = round(fmean(ones) - fmean(others), 2), round(paired_bootstrap(ones, others), 4)
                tests[f"{metric}:{first.id}:{second.id}"] = test
    return tests


def _ticks(estimates: list[_Estimate]) -> list[float]:
    low, high = min(e.low for e in estimates), max(e.high for e in estimates)
    step = next(step for step in (0.2, 0.5, 1, 2, 5, 10, 20) if high - low <= step * _MOST_TICKS)
    return [round(step * tick, 1) for tick in range(math.floor(low / step), math.floor(high / step) + 2)]
