"""R-wtd (Ladhak et al., 2020) as an `evaluate` module."""

from collections.abc import Sequence
from typing import Any, Literal

import datasets
import evaluate

from chapsum.errors import InputError
from chapsum.metrics.scores.references import ManyReferences, report, warn_of_wordless
from chapsum.metrics.scores.rouge import combine
from chapsum.metrics.scores.signature import signature
from chapsum.metrics.scores.weighted_rouge import r_wtd_scores

_INPUTS = """
Args:
    predictions: A list of summaries or sentences.
    references: For each prediction, a text or a list of texts.
    chapters: For each prediction, the chapter that gives the word weights. Without it, the two texts do.
    multi_reference: "mean" (default) or "best".
    use_aggregator: If False, return a list with the score of each prediction.
Returns:
    r_wtd, from 0 to 1, and a signature of the settings.
"""


class RWtd(ManyReferences, evaluate.Metric):
    """The mean of ROUGE-1, ROUGE-2 and ROUGE-L, with rare words weighing more than frequent ones."""

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="ROUGE with words weighted by their smooth inverse frequency in the chapter.",
            citation="Ladhak, Li, Al-Onaizan and McKeown (2020)",
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": text, "references": datasets.List(text)}),
        )

    def _compute(
        self,
        predictions: list[str],
        references: list[list[str]],
        chapters: Sequence[str] | None = None,
        multi_reference: Literal["mean", "best"] = "mean",
        use_aggregator: bool = True,
    ) -> dict[str, Any]:
        if multi_reference not in ("mean", "best"):
            raise InputError(f"multi_reference is {multi_reference!r}; choose from mean, best")
        if chapters is not None and (isinstance(chapters, str) or len(chapters) != len(predictions)):
            raise InputError("chapters must be a list with one text for each prediction")
        warn_of_wordless(dict(enumerate(predictions)), dict(enumerate(references)))
        sources = [None] * len(predictions) if chapters is None else chapters
        scores = [
            {"r_wtd": combine(r_wtd_scores(prediction, texts, chapter), multi_reference)}
            for prediction, texts, chapter in zip(predictions, references, sources, strict=True)
        ]
        signed = signature("r_wtd", refs=multi_reference, weights="pair" if chapters is None else "chapter")
        return {**report(scores, use_aggregator), "signature": signed}
