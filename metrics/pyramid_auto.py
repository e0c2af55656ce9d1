"""The pyramid without people: an entailment model judges whether a summary conveys each content unit."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit
from tqdm import tqdm

from chapsum.metrics.entailment import EntailmentModel, Pair
from chapsum.metrics.pyramid_evidence import best_premise, coverage, normalize, windows, word_weights
from chapsum.metrics.pyramid_units import sample_units, split_units
from chapsum.metrics.signature import signature

__all__ = ["DEFAULT_MODEL", "AutoJudge", "sample_units", "split_units"]

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


class AutoJudge:
    """Scores content units from 0 to 1. A summary's automatic pyramid score is the mean of its units'."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.signature = signature("pyramid", judge="automatic", model=model)
        self._model = EntailmentModel(model)

    def score(self, summary: str, units: Sequence[str]) -> list[float]:
        """How surely the summary conveys each unit."""
        return self.score_batch([summary], [units])[0]

    def score_batch(self, summaries: Sequence[str], units: Sequence[Sequence[str]]) -> list[list[float]]:
        """`score` for many summaries, each with its own units. A pair that recurs is judged once."""
        evidence = [_evidence(*row) for row in zip(summaries, units, strict=True)]
        pairs = dict.fromkeys(pair for row in evidence for pair, _ in row if all(pair))
        judged = dict(tqdm(self._model.judge(pairs), total=len(pairs), disable=None, leave=False, delay=1))
        return [
            [_combine(judged[pair], share) if all(pair) else 0.0 for pair, share in row] for row in evidence
        ]


def _evidence(summary: str, units: Sequence[str]) -> list[tuple[Pair, float]]:
    candidates, units = windows(normalize(summary)), [normalize(unit) for unit in units]
    if not candidates:
        return [(("", unit), 0.0) for unit in units]
    found = [(best_premise(weights, candidates), weights) for weights in word_weights(units)]
    return [((p.text, unit), coverage(w, p.stems)) for (p, w), unit in zip(found, units, strict=True)]


def _combine(probabilities: np.ndarray, share: float) -> float:
    return float(expit(-1 + 0.25 * logit(probabilities[0].clip(1e-4, 1 - 1e-4)) + 2.5 * share))
