"""What the metric modules share: one or several references to a prediction, and checks on their text."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from chapsum.errors import InputError, InputWarning
from chapsum.text.words import tokenize

_MOST_NAMED = 10


class ManyReferences:
    """Lets an `evaluate.Metric`, named after it among the bases, take references as strings, lists or a mix.

    `evaluate` would cast a mix to the kind of its first item, and so cut a string into its letters.
    """

    def add_batch(self, *, predictions: Any = None, references: Any = None, **inputs: Any) -> None:
        """Add predictions and their references."""
        predictions = _strings(_items(predictions, "predictions"), "prediction")
        references = [_reference_list(item) for item in _items(references, "references")]
        if len(predictions) != len(references):
            raise InputError(f"there are {len(predictions)} predictions and {len(references)} references")
        if not predictions:
            raise InputError("there are no predictions")
        super().add_batch(predictions=predictions, references=references, **inputs)  # type: ignore[misc]

    def add(self, *, prediction: Any = None, reference: Any = None, **inputs: Any) -> None:
        """Add one prediction and its references."""
        # `evaluate` takes the plural names here too.
        example = {"predictions": prediction, "references": reference, **inputs}
        self.add_batch(**{name: [value] for name, value in example.items()})


def report(scores: Sequence[Mapping[str, float]], use_aggregator: bool = True) -> dict[str, Any]:
    """Each metric's mean over the predictions, or else the list of its scores."""
    columns = {name: [row[name] for row in scores] for name in scores[0]}
    return {name: fmean(column) if use_aggregator else column for name, column in columns.items()}


def warn_of_wordless(predictions: Mapping[Any, str], references: Mapping[Any, Sequence[str]]) -> None:
    """Warn of texts that are not empty though tokenizing leaves nothing of them, and name their keys."""
    groups = {"prediction": {key: [text] for key, text in predictions.items()}, "reference": references}
    for kind, texts in groups.items():
        if keys := [key for key, group in texts.items() if any(map(_is_wordless, group))]:
            message = f"a {kind} with no ASCII letter or digit scores 0; see {name_some(keys)}"
            warnings.warn(message, InputWarning, stacklevel=2)


def name_some(keys: Sequence[object]) -> str:
    """The first few keys, and a count of the rest."""
    named = ", ".join(map(repr, keys[:_MOST_NAMED]))
    return named if len(keys) <= _MOST_NAMED else f"{named} and {len(keys) - _MOST_NAMED} more"


def _is_wordless(text: str) -> bool:
    return not any(map(tokenize, text.split())) and bool(text.strip())


def _items(batch: Any, name: str) -> list[Any]:
    if isinstance(batch, str | Mapping) or not isinstance(batch, Iterable):
        raise InputError(f"{name} must be a list, not {type(batch).__name__}")
    return list(batch)


def _strings(items: list[Any], name: str) -> list[str]:
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"a {name} must be a string, not {type(item).__name__}")
    return items


def _reference_list(item: Any) -> list[str]:
    references = [item] if isinstance(item, str) else _items(item, "the references of a prediction")
    if not references:
        raise InputError("a prediction has an empty list of references")
    return _strings(references, "reference")
