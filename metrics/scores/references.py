"""What the metric modules share: one or several references to a prediction, and checks on their text."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from chapsum.errors import InputError, InputWarning
from chapsum.text.words import tokenize

_MOST_NAMED = 10


class AddsInBatches:
    """Sends each `add` of an `evaluate.Metric`, named after it among the bases, through its `add_batch`."""

    def add(self, *, prediction: Any = None, reference: Any = None, **inputs: Any) -> None:
        """Add one prediction and its references."""
        # `evaluate` takes the plural names here too.
        example = {"predictions": prediction, "references": reference, **inputs}
        self.add_batch(**{name: [value] for name, value in example.items()})  # type: ignore[attr-defined]


class ManyReferences(AddsInBatches):
    """Lets an `evaluate.Metric`, named after it among the bases, take references as strings, lists or a mix.

    `evaluate` would cast a mix to the kind of its first item, and so cut a string into its letters.
    """

    def add_batch(self, *, predictions: Any = None, references: Any = None, **inputs: Any) -> None:
        """Add predictions and their references."""
        predictions = strings(items(predictions, "predictions"), "prediction")
        references = [_reference_list(item) for item in items(references, "references")]
        check_lengths(predictions, references=references)
        super().add_batch(predictions=predictions, references=references, **inputs)  # type: ignore[misc]


def without_empty(references: Sequence[str]) -> Sequence[str]:
    """The references that hold some text, since an empty one would only lower the mean; all, if none does."""
    return [text for text in references if text.strip()] or references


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


def items(batch: Any, name: str) -> list[Any]:
    """A batch as a list. A string or a dictionary is refused, though it could be iterated."""
    if isinstance(batch, str | Mapping) or not isinstance(batch, Iterable):
        raise InputError(f"{name} must be a list, not {type(batch).__name__}")
    return list(batch)


def strings(texts: list[Any], name: str) -> list[str]:
    """The texts, if all are strings."""
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"a {name} must be a string, not {type(text).__name__}")
    return texts


def check_lengths(predictions: Sequence[Any], **others: Sequence[Any]) -> None:
    """Refuse a batch without predictions, or with other inputs that do not match them one for one."""
    for name, batch in others.items():
        if len(batch) != len(predictions):
            raise InputError(f"there are {len(predictions)} predictions and {len(batch)} {name}")
    if not predictions:
        raise InputError("there are no predictions")


def _reference_list(item: Any) -> list[str]:
    references = [item] if isinstance(item, str) else items(item, "the references of a prediction")
    if not references:
        raise InputError("a prediction has an empty list of references")
    return list(without_empty(strings(references, "reference")))
