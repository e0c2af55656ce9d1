"""Aligning a summary with its chapter: any metric with any method and unit."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from chapsum.errors import InputError
from chapsum.metrics.aligning import matching
from chapsum.metrics.aligning.names import DEFAULT_ENCODER, METHODS, METRICS, PARSERS, UNITS
from chapsum.metrics.aligning.similarity import LEXICAL, Cosine, Similarity
from chapsum.text.segments import all_sentences, sentences
from chapsum.text.spans import Span
from chapsum.text.units import to_units
from chapsum.text.words import count_words

_MATCHINGS = {"stable": matching.stable, "greedy": matching.greedy, "cb": matching.greedy}
_UP_TO_SUMMARY_LENGTH = {"wl", "k"}
_WHILE_RISING = {"ws", "k", "n"}


class Link(NamedTuple):
    """A segment of the summary, the index of its segment of the chapter, and how alike they are."""

    summary: str
    segment: int
    score: float


class Pair(NamedTuple):
    """A link with both sides as text."""

    summary: str
    chapter: str
    score: float


class Alignment(NamedTuple):
    """A chapter's segments, and the links of each of its summaries."""

    segments: list[Span]
    links: list[list[Link]]

    def pairs(self, text: str, links: list[Link]) -> list[Pair]:
        """One summary's links, with the segments of the chapter `text` written out."""
        return [
            Pair(link.summary, self.segments[link.segment].of(text), round(link.score, 6)) for link in links
        ]


@dataclass(frozen=True)
class Aligner:
    """One way to align. The methods `cb`, `k` and `n` make the baselines' labels, by their own metric."""

    metric: str = "r-wtd"
    method: str = "stable"
    unit: str = "sentence"
    encoder: str = DEFAULT_ENCODER
    parser: str = "spacy"

    def __post_init__(self) -> None:
        for name, choices in {"metric": METRICS, "method": METHODS, "unit": UNITS, "parser": PARSERS}.items():
            if getattr(self, name) not in choices:
                raise InputError(f"unknown {name} {getattr(self, name)!r}; choose from {', '.join(choices)}")

    def align(self, text: str, summaries: list[str], segments: list[Span] | None = None) -> Alignment:
        """Link each summary to the chapter `text`, which is cut and tokenized once for all of them."""
        if segments is None:
            segments = to_units(text, sentences(text), self.unit, self.parser)
        if not segments:
            return Alignment([], [[] for _ in summaries])
        pieces = [text[start:end] for start, end in segments]
        similarity = self._similarity(pieces)
        return Alignment(segments, [self._link(similarity, pieces, summary) for summary in summaries])

    def _similarity(self, pieces: list[str]) -> Similarity:
        name = self.method if self.method in LEXICAL else self.metric
        return Cosine(pieces, self.encoder) if name == "bert" else LEXICAL[name](pieces)

    def _link(self, similarity: Similarity, pieces: list[str], summary: str) -> list[Link]:
        parts = [
            span.of(summary) for span in to_units(summary, all_sentences(summary), self.unit, self.parser)
        ]
        if not parts:
            return []
        scores = similarity.pairs(parts)
        if self.method in _MATCHINGS:
            pairs = _MATCHINGS[self.method](scores)
        else:
            chosen = matching.grow_extract(
                partial(similarity.extracts, summary),
                list(map(count_words, pieces)),
                count_words(summary) if self.method in _UP_TO_SUMMARY_LENGTH else np.inf,
                only_while_rising=self.method in _WHILE_RISING,
            )
            # These methods choose for the summary as a whole; each choice is shown with its nearest part.
            pairs = [(int(scores[:, column].argmax()), column) for column in chosen]
        return [Link(parts[row], column, float(scores[row, column])) for row, column in pairs]
