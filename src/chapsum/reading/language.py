"""Noticing text that is plainly not English, for which the segmenter and the models were not made."""

import re
import warnings

from chapsum.errors import InputWarning
from chapsum.text.words import STOP_WORDS

# Common in English, and not in its neighbours, which also have "a", "in", "was", "he" and "to".
_ENGLISH = re.compile(
    r"\b(?:the|and|of|that|with|his|she|you|it|not|but|they|were|this|from|have|would|which|what|him)\b",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-ZÀ-ɏ]")
_SAMPLES, _SAMPLE_LENGTH = 8, 500
_ENOUGH_WORDS = 20
_LEAST_SHARE, _LEAST_STOP_WORDS = 0.04, 0.2


def warn_unless_english(text: str, name: str) -> bool:
    """Warn if the text is plainly in another language, and tell whether it was."""
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = sample.lower().split()
    foreign = 2 * len(_OTHER_SCRIPT.findall(sample)) > len(_LETTER.findall(sample)) or (
        len(words) >= _ENOUGH_WORDS
        and len(_ENGLISH.findall(sample)) < _LEAST_SHARE * len(words)
        and sum(word in STOP_WORDS for word in words) < _LEAST_STOP_WORDS * len(words)
    )
    if foreign:
        message = f"{name}: this does not look like English, so the summary may be poor"
        warnings.warn(message, InputWarning, stacklevel=3)
    return foreign
