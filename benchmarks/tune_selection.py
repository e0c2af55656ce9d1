"""Tune or ablate a coverage model's preferences on validation, without running its network again.

tune_selection.py MODEL CORPUS/validation.jsonl.gz '{}' '{pair: 0}' '{salience: 0, cut: 0}'

Without trials, it writes the table of what each part is worth.
"""

import sys
from dataclasses import replace
from statistics import fmean

import yaml
from results import write_table

from chapsum.io.rows import SummarizedRow, read_records
from chapsum.metrics.scores.rouge import RougeMetrics
from chapsum.metrics.scores.scoring import LABELS
from chapsum.modeling.coverage.extractor import CoverageExtractor, lay_out
from chapsum.modeling.coverage.network import NUMPY, predict
from chapsum.modeling.coverage.selection import choose_passages
from chapsum.modeling.coverage.terms import Terms
from chapsum.modeling.extractors import load_extractor
from chapsum.text.segments import sentences
from chapsum.text.words import count_words

METRICS = ("rouge1", "rouge2", "rougeL", "content")
ABLATIONS: dict[str, dict[str, float]] = {
    "The model as it ships": {},
    "Without the sentences' salience": {"salience": 0},
    "Without pairs of words": {"pair": 0},
    "Without cuts to clauses": {"cut": 0},
    "Without extra weight on content words": {"content": 1, "content_cost": 0},
    "Without the preferences for reading": {
        "pronoun": 1,
        "unattributed": 1,
        "question": 1,
        "fewest_words": 0,
        "cover_ends": False,
    },
}


class Tuner:
    """The validation chapters with the network's predictions for each."""

    def __init__(self, extractor: CoverageExtractor, rows: list[SummarizedRow]) -> None:
        self.preferences, self._chapters = extractor.preferences, []
        for row in rows:
            layout = lay_out(row.text, sentences(row.text))
            terms = Terms.of(row.text, layout.sentences)
            length = row.target_words / extractor.usual_budget(layout)
            expected = (
                predict(extractor.weights, extractor.inputs(layout, terms), NUMPY),
                row.target_words,
                length,
            )
            self._chapters.append((row, layout, layout.passages(), terms, expected))

    def score(self, **changes: float) -> dict[str, float]:
        """The mean scores, and the length, with some preferences changed."""
        metrics, rows, written, allowed = RougeMetrics(meteor=False), [], 0, 0
        preferences = replace(self.preferences, **changes)
        for row, layout, passages, terms, expected in self._chapters:
            summary = layout.summary(choose_passages(passages, terms, *expected, preferences))
            rows.append(metrics.score(summary.text, [reference.text for reference in row.summaries]))
            written, allowed = written + count_words(summary.text), allowed + row.target_words
        scores = {name: round(100 * fmean(row[name] for row in rows), 2) for name in rows[0]}
        return scores | {"length": round(written / allowed, 3)}


if __name__ == "__main__":
    model, path, *trials = sys.argv[1:]
    tuner = Tuner(load_extractor(model), list(read_records(path, SummarizedRow)))
    for trial in trials:
        print(trial, tuner.score(**yaml.safe_load(trial)), flush=True)
    if not trials:
        scores = {name: tuner.score(**changes) for name, changes in ABLATIONS.items()}
        table = [[name, *(f"{row[metric]:.2f}" for metric in METRICS)] for name, row in scores.items()]
        write_table("coverage-model.md", "parts", ["", *(LABELS[metric] for metric in METRICS)], table)
