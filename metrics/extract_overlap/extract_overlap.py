"""The overlap of an extract with people's extracts, as an `evaluate` module."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import datasets
import evaluate

from chapsum.errors import InputError
from chapsum.metrics.scores.overlap import extract_overlap, mean_overlap
from chapsum.metrics.scores.signature import signature

_INPUTS = """
Args:
    predictions: A list of extracts. An extract is a list of paragraph ids: integers or strings.
    references: For each prediction, the extracts of two or more people.
    use_aggregator: If False, return a list with the score of each prediction.
Returns:
    optimistic, pessimistic, intersection, union and human, each from 0 to 1, and a signature.
"""


class ExtractOverlap(evaluate.Metric):
    """The optimistic, pessimistic, intersection and union measures, and the overlap of two people."""

    def add_batch(self, *, predictions: Any = None, references: Any = None, **inputs: Any) -> None:
        """Add extracts and their references, checked first, since `evaluate` would cast them blindly."""
        extracts = [_ids(extract) for extract in _items(predictions, "predictions")]
        people = [
            [_ids(extract) for extract in _items(group, "the references of a prediction")]
            for group in _items(references, "references")
        ]
        if len(extracts) != len(people):
            raise InputError(f"there are {len(extracts)} predictions and {len(people)} references")
        if not extracts:
            raise InputError("there are no predictions")
        super().add_batch(predictions=extracts, references=people, **inputs)

    def add(self, *, prediction: Any = None, reference: Any = None, **inputs: Any) -> None:
        """Add one extract and its references."""
        # `evaluate` takes the plural names here too.
        example = {"predictions": prediction, "references": reference, **inputs}
        self.add_batch(**{name: [value] for name, value in example.items()})

    def _info(self) -> evaluate.MetricInfo:
        extract = datasets.List(datasets.Value("string"))
        return evaluate.MetricInfo(
            description="The overlap of extracts with those that people made of the same texts.",
            citation="Mitra, Singhal and Buckley (1997)",
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": extract, "references": datasets.List(extract)}),
        )

    def _compute(
        self, predictions: list[list[str]], references: list[list[list[str]]], use_aggregator: bool = True
    ) -> dict[str, Any]:
        scores = list(map(extract_overlap, predictions, references))
        columns = {name: [row[name] for row in scores] for name in scores[0]}
        return {
            **(mean_overlap(scores) if use_aggregator else columns),
            "signature": signature("extract_overlap"),
        }


def _items(batch: Any, name: str) -> list[Any]:
    if isinstance(batch, str | Mapping) or not isinstance(batch, Iterable):
        raise InputError(f"{name} must be a list, not {type(batch).__name__}")
    return list(batch)


def _ids(extract: Any) -> list[str]:
    ids = _items(extract, "an extract")
    for item in ids:
        if isinstance(item, bool) or not isinstance(item, str | Integral):
            raise InputError(f"a paragraph id must be an integer or a string, not {type(item).__name__}")
    return list(map(str, ids))
