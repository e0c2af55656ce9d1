"""The words of some segments as arrays, from which models compute each word's role in its chapter."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from chapsum.text.spans import Span
from chapsum.text.words import tokenize

_IN_WORD = np.array([chr(code).isalnum() for code in range(128)])


@dataclass(frozen=True)
class WordArrays:
    """One entry for each token, in the text's order."""

    tokens: list[str]
    start: np.ndarray
    segment: np.ndarray
    capital: np.ndarray

    @classmethod
    def of(cls, text: str, segments: Sequence[Span]) -> "WordArrays":
        """Tokenize the segments, which are in order and do not overlap."""
        first, last = segments[0].start, segments[-1].end
        plain = text[first:last].encode("ascii", "replace")  # One byte for each character keeps the offsets.
        codes = np.frombuffer(plain, np.uint8)
        start = np.flatnonzero(np.diff(_IN_WORD[codes].astype(np.int8), prepend=0) == 1)
        capital = (codes[start] >= ord("A")) & (codes[start] <= ord("Z"))
        segment = locate(start + first, segments)
        kept = np.flatnonzero(segment >= 0)
        tokens = tokenize(plain.decode())
        return cls(
            [tokens[index] for index in kept.tolist()], start[kept] + first, segment[kept], capital[kept]
        )

    @property
    def opens_segment(self) -> np.ndarray:
        """Whether each token is the first of its segment."""
        return np.diff(self.segment, prepend=-1) > 0


def locate(offsets: np.ndarray, spans: Sequence[Span]) -> np.ndarray:
    """For each offset, the index of the span that holds it, or -1."""
    edges = np.searchsorted(np.array(spans, np.int64).ravel(), offsets, side="right")
    return np.where(edges % 2 == 1, edges // 2, -1)


def number_words(words: Iterable[str]) -> tuple[np.ndarray, list[str]]:
    """Number the distinct words as they appear: each word's number, and the distinct words."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, words), np.int64), list(numbers)
