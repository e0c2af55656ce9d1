"""The pyramid without people: an entailment model judges whether a summary conveys each content unit."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit
from tqdm import tqdm

from chapsum.metrics.pyramids.entailment import EntailmentModel
from chapsum.metrics.pyramids.evidence import Evidence, find_evidence
from chapsum.metrics.pyramids.units import sample_units, split_units
from chapsum.metrics.scores.references import warn_of_wordless
from chapsum.metrics.scores.signature import signature

__all__ = ["DEFAULT_MODEL", "AutoJudge", "sample_units", "split_units"]

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# A logistic regression on 40 topics of REALSumm; benchmarks/pyramid_auto.py refits and cross-validates it.
WEIGHTS = np.array([-1.19, 0.2, 2.21])
# Raised to this power, only a probability above 0.98 or so counts; the model often sees weaker contradictions
# where people see none.
_CERTAINTY = 100


class AutoJudge:
    """Scores content units from 0 to 1. A summary's automatic pyramid score is the mean of its units'.

    The model reads a short summary whole, and of a long one the passages that share most words with a unit.
    If `exhaustive`, it also reads every other passage, which finds a paraphrase that shares none.
    """

    def __init__(self, model: str = DEFAULT_MODEL, exhaustive: bool = False) -> None:
        self.settings = {"judge": "automatic", "model": model, "exhaustive": exhaustive}
        self.signature = signature("pyramid", **self.settings)
        self._model = EntailmentModel(model)
        self._exhaustive = exhaustive

    def score(self, summary: str, units: Sequence[str]) -> list[float]:
        """How surely the summary conveys each unit."""
        return self.score_batch([summary], [units])[0]

    def score_batch(self, summaries: Sequence[str], units: Sequence[Sequence[str]]) -> list[list[float]]:
        """`score` for many summaries, each with its own units. A question that recurs is asked once."""
        warn_of_wordless(dict(enumerate(summaries)), dict(enumerate(units)))
        rows = [find_evidence(*row, self._exhaustive) for row in zip(summaries, units, strict=True)]
        pairs = dict.fromkeys((e.premise, e.unit) for row in rows for found in row for e in found)
        judged = dict(tqdm(self._model.judge(pairs), total=len(pairs), disable=None, leave=False, delay=1))

        def weigh(evidence: Evidence) -> float:
            entailment, contradiction = judged[evidence.premise, evidence.unit]
            return float(presence(entailment, contradiction, evidence.coverage))

        return [[max(map(weigh, found), default=0.0) for found in row] for row in rows]


def features(entailment: np.ndarray, coverage: np.ndarray | float) -> np.ndarray:
    """What the regression weighs: a constant, the log odds of entailment, and the share of words found."""
    return np.stack([np.ones_like(entailment), logit(entailment.clip(1e-5, 1 - 1e-5)), coverage], axis=-1)


def presence(
    entailment: np.ndarray,
    contradiction: np.ndarray,
    coverage: np.ndarray | float,
    weights: np.ndarray = WEIGHTS,
) -> np.ndarray:
    """How likely people would find a unit present, from the model's two probabilities and its coverage."""
    # Shared words must not carry a unit that the summary denies.
    denied = coverage * contradiction**_CERTAINTY
    return expit(features(entailment, coverage) @ weights) * (1 - denied)
