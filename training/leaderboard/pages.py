"""A leaderboard as a Markdown table and as a self-contained page."""

import math
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from chapsum.io.templates import templates_in
from chapsum.metrics.scores.significance import RESAMPLES
from chapsum.training.leaderboard.columns import FLAGS, FORM, METRICS
from chapsum.training.leaderboard.event_pyramid import agreement
from chapsum.training.leaderboard.results import EVENT_PYRAMID, PYRAMID, Result
from chapsum.training.leaderboard.series import Series

PAGES = ("README.md", "index.html")
GENERATED = "<!-- Written by chapsum leaderboard from the files in results/. -->"
RANKING_METRIC = "rouge1"
_RANKING_METRICS = ("events_main", "events_all", RANKING_METRIC)
_MOST_TICKS = 6
_ENOUGH_CHAPTERS = 30
_UNRANKED = {
    "oracle": "An oracle sees the references.",
    "guide": "A guide is one of the references.",
    "control": "A control shows what a score gives to a text that tells nothing.",
    "subset": "The means of an entry on a subset of the chapters cannot be compared with the others'.",
}


class _Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    is_by_book: bool

    @classmethod
    def of(cls, series: Series) -> "_Estimate":
        return cls(series.mean(), *series.interval(), series.is_by_book)


class _Entry(NamedTuple):
    id: int
    rank: int | None
    result: Result
    series: dict[str, Series]
    estimates: dict[str, _Estimate]

    @property
    def chapters(self) -> int:
        return max(len(series.values) for series in self.series.values())


class _Section(NamedTuple):
    title: str | None
    text: str
    entries: list[_Entry]


def render(results: list[Result]) -> dict[str, str]:
    """The text of each page, by file name."""
    results = _on_one_pyramid_sample(results)
    metrics = {name: heading for name, heading in METRICS.items() if any(r.values(name) for r in results)}
    systems = [result for result in results if result.kind == "system"] or results
    ranking = next((m for m in _RANKING_METRICS if any(r.values(m) for r in systems)), RANKING_METRIC)
    entries = _rank(results, list(metrics), ranking)
    sections = _sections(entries)
    all_series = [
        series for entry in entries if entry.result.kind != "subset" for series in entry.series.values()
    ]
    context = {
        "generated": GENERATED,
        "metrics": metrics,
        "form": {name: h for name, h in FORM.items() if any(getattr(r, name) is not None for r in results)},
        "flags": {flag: text for flag, text in FLAGS.items() if any(flag in r.flags for r in results)},
        "ranking_metric": ranking,
        "entries": entries,
        "sections": sections,
        "neighbours": [
            pair
            for section in sections
            for pair in pairwise(section.entries)
            if pair[0].result.kind == "system"
        ],
        "tests": _paired_tests(entries),
        "ticks": {
            name: _ticks([e.estimates[name] for e in entries if name in e.estimates]) for name in metrics
        },
        "chapters": max(len(series.scores) for entry in entries for series in entry.series.values()),
        "books": max((len(set(s.books or ())) for s in all_series if s.is_by_book), default=0),
        "some_by_chapter": not all(series.is_by_book for series in all_series),
        "few_chapters": any(len(s.scores) < _ENOUGH_CHAPTERS for s in all_series) and _ENOUGH_CHAPTERS,
        "resamples": RESAMPLES,
        "overlap": next((result for result in results if result.scores), None),
        "events": next((result.events for result in results if result.events), None),
        "pyramid": next((result.pyramid for result in results if result.values(PYRAMID)), None),
        "judged": _judged(results),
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


def _rank(results: list[Result], metrics: list[str], ranking: str) -> list[_Entry]:
    """Flagged systems come after the others, since more words, or scraps of sentences, buy a higher score."""

    def standing(result: Result) -> tuple[bool, bool, bool, float]:
        is_system, has_score = result.kind == "system", bool(result.values(ranking))
        metric = ranking if has_score else RANKING_METRIC
        score = round(result.mean(metric), 9) if result.values(metric) else 0
        return not is_system, not has_score, is_system and bool(result.flags), -score

    ordered = sorted(results, key=lambda result: (standing(result), result.name))
    standings, entries = list(map(standing, ordered)), []
    for index, result in enumerate(ordered):
        series = {name: result.series(name) for name in metrics if result.values(name)}
        is_ranked = result.kind == "system" and ranking in series
        rank = standings.index(standings[index]) + 1 if is_ranked else None
        entries.append(_Entry(index, rank, result, series, {n: _Estimate.of(s) for n, s in series.items()}))
    return entries


def _sections(entries: list[_Entry]) -> list[_Section]:
    others = [entry for entry in entries if entry.result.kind != "system"]
    kinds = {entry.result.kind for entry in others}
    sections = [
        _Section(None, "", [entry for entry in entries if entry.rank]),
        _Section(
            "Without key events",
            "These were scored against reference summaries alone, and stand in the order of ROUGE-1.",
            [entry for entry in entries if not entry.rank and entry.result.kind == "system"],
        ),
        _Section("Not ranked", " ".join(text for kind, text in _UNRANKED.items() if kind in kinds), others),
    ]
    return [section for section in sections if section.entries]


def _paired_tests(entries: list[_Entry]) -> dict[str, tuple[float, float]]:
    """The difference and its p-value by `metric:first:second`, the first entry being the earlier."""
    tests = {}
    for first, second in combinations(entries, 2):
        for metric, series in first.series.items():
            if metric in second.series and (lead := series.lead_over(second.series[metric])):
                # Adding 0 turns -0.0 into 0.0.
                tests[f"{metric}:{first.id}:{second.id}"] = round(lead.size, 2) + 0, round(lead.p, 4)
    return tests


def _judged(results: list[Result]) -> dict[str, Any] | None:
    """The entries that have the event pyramid, best first, each with its two scores of the same events."""
    pairs = [(r, r.events.pyramid) for r in results if r.events and r.events.pyramid]
    if not pairs:
        return None
    pairs.sort(key=lambda pair: (-pair[0].mean(EVENT_PYRAMID), pair[0].name))
    return {
        "rows": [(r, _Estimate.of(p.series()), _Estimate.of(p.series(verdicts=True))) for r, p in pairs],
        "sample": pairs[0][1],
        "agreement": agreement(results),
    }


def _ticks(estimates: list[_Estimate]) -> list[float]:
    low, high = min(e.low for e in estimates), max(e.high for e in estimates)
    step = next(step for step in (0.2, 0.5, 1, 2, 5, 10, 20) if high - low <= step * _MOST_TICKS)
    return [round(step * tick, 1) for tick in range(math.floor(low / step), math.floor(high / step) + 2)]
