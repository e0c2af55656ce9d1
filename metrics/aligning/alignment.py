"""Aligning a summary with its chapter: any metric with any method and unit."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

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
# Matching holds two numbers for each pair, 800 MB at the limit. Scoring needs a dozen, so it works in blocks.
MOST_PAIRS = 50_000_000
_PAIRS_PER_BLOCK = 1_000_000


class Link(NamedTuple):
    """A segment of the summary, the index of its segment of the chapter, and how alike they are."""

    summary: str
    segment: int
    score: float


class _PairFields(NamedTuple):
    summary: str
    chapter: str
    score: float


class Pair(_PairFields):
    """A link with both sides as text, which unpacks as `summary, chapter, score`.

    Attributes:
        chapter_span: Where its `chapter` stands in the chapter's text.
    """

    chapter_span: Span | None = None

    def record(self) -> dict[str, Any]:
        """The pair as JSON holds it."""
        return {
            "summary": self.summary,
            "chapter": self.chapter,
            "chapter_span": self.chapter_span,
            "score": self.score,
        }


class Alignment(NamedTuple):
    """A chapter's segments, and the links of each of its summaries."""

    segments: list[Span]
    links: list[list[Link]]

    def pairs(self, text: str, links: list[Link]) -> list[Pair]:
        """One summary's links, with the segments of the chapter `text` written out."""
        pairs = []
        for link in links:
            span = self.segments[link.segment]
            pairs.append(Pair(link.summary, span.of(text), round(link.score, 6)))
            pairs[-1].chapter_span = span
        return pairs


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
            whole = sentences(text)
            for summary in summaries:  # Before parsing, which is slow and only makes more segments.
                self._check_size(len(whole), len(all_sentences(summary)), summary)
            segments = to_units(text, whole, self.unit, self.parser)
        if not segments:
            return Alignment([], [[] for _ in summaries])
        pieces = [text[start:end] for start, end in segments]
        similarity = self._similarity(pieces)
        return Alignment(segments, [self._link(similarity, pieces, summary) for summary in summaries])

    def _check_size(self, segments: int, parts: int, summary: str) -> None:
        # The methods that grow an extract hold all its words once for every segment.
        size, unit = (parts, "segments") if self.method in _MATCHINGS else (count_words(summary), "words")
        if segments * size > MOST_PAIRS:
            raise InputError(
                f"{segments:,} segments of the chapter times {size:,} {unit} of a summary is over the "
                f"limit of {MOST_PAIRS:,} pairs; align each chapter by itself"
            )

    def _similarity(self, pieces: list[str]) -> Similarity:
        name = self.method if self.method in LEXICAL else self.metric
        return Cosine(pieces, self.encoder) if name == "bert" else LEXICAL[name](pieces)

    def _link(self, similarity: Similarity, pieces: list[str], summary: str) -> list[Link]:
        parts = [
            span.of(summary) for span in to_units(summary, all_sentences(summary), self.unit, self.parser)
        ]
        if not parts:
            return []
        self._check_size(len(pieces), len(parts), summary)
        scores, step = np.empty((len(parts), len(pieces))), max(1, _PAIRS_PER_BLOCK // len(pieces))
        for start in range(0, len(parts), step):
            scores[start : start + step] = similarity.pairs(parts[start : start + step])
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
