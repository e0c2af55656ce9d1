"""A request to an exported model and its answer, the same in the pipeline and on an endpoint."""

import re
import warnings
from dataclasses import dataclass
from itertools import islice
from typing import Any

from chapsum.modeling.selection import Extractor, Summary
from chapsum.text.spans import Span

_LIMITS = ("max_length", "max_new_tokens")
# These ask a generating model for what an extractor does anyway.
_HARMLESS = ("batch_size", "clean_up_tokenization_spaces", "do_sample", "num_workers", "return_text")
_SHRINKING = 0.85
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Summarizer:
    """What the pipeline does, without transformers."""

    extractor: Extractor

    def __call__(self, inputs: Any, **parameters: Any) -> list[dict[str, Any]]:
        """Summarize one chapter or a list of them."""
        lengths = read_parameters(parameters)
        texts = inputs if isinstance(inputs, list | tuple) else [inputs]
        return [answer(self.extractor, checked_text(text), **lengths) for text in texts]


def read_parameters(parameters: dict[str, Any]) -> dict[str, int]:
    """The keyword arguments of `answer` that a request gives. Any other parameter gets a warning."""
    given = {name: value for name, value in parameters.items() if value is not None}
    lengths = {name: given.pop(name) for name in ("words", *_LIMITS) if name in given}
    for name, value in lengths.items():
        if not isinstance(value, int) or value < 1:
            raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}")
    if ignored := [name for name in given if name not in _HARMLESS]:
        message = f"ignoring {', '.join(ignored)}: this model takes only words and max_length"
        warnings.warn(message, stacklevel=2)
    if limits := [lengths.pop(name) for name in _LIMITS if name in lengths]:
        lengths["most"] = min(limits)
    return lengths


def checked_text(text: Any) -> str:
    """The text of a chapter, if it is one."""
    if not isinstance(text, str) or not text.strip():
        raise ValueError("each input must be the text of a chapter")
    return text


def answer(
    extractor: Extractor, text: str, words: int | None = None, most: int | None = None
) -> dict[str, Any]:
    """A summary of about `words` words and of at most `most`, with the spans that it came from."""
    summary = extractor.summarize(text, words)
    if most is not None and _length(summary) > most:
        summary = _within(extractor, text, most)
    return {"summary_text": summary.text, "spans": [list(span) for span in summary.spans]}


def _within(extractor: Extractor, text: str, most: int) -> Summary:
    """An extractor may pass its budget to end a sentence, so the budget shrinks until the summary fits."""
    budget = most
    while _length(summary := extractor.summarize(text, budget)) > most:
        if budget == 1:
            *_, last = islice(_WORD.finditer(text, *summary.spans[0]), most)
            return Summary.from_spans(text, [Span(summary.spans[0].start, last.end())])
        # One sentence alone is too long at any budget that chooses it.
        budget = max(1, int(budget * (_SHRINKING if len(summary.spans) > 1 else 0.5)))
    return summary


def _length(summary: Summary) -> int:
    return len(summary.text.split())
