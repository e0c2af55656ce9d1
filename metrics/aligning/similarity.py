"""How alike a chapter's segments and a summary are, by each metric of Ladhak et al., section 4.1."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Protocol

import numpy as np

from chapsum.metrics.aligning import kernel
from chapsum.metrics.aligning.kernel import BIGRAMS, SUBSEQUENCE, UNIGRAMS
from chapsum.metrics.scores.weighted_rouge import SMOOTHING
from chapsum.text.words import content_stems, stems, tokenize

Packed = tuple[np.ndarray, np.ndarray]


class Similarity(Protocol):
    """A metric, prepared for the segments of one chapter."""

    def pairs(self, references: list[str]) -> np.ndarray:
        """The score of every segment against every reference, as `[reference, segment]`."""
        ...

    def extracts(self, reference: str, chosen: list[int]) -> np.ndarray:
        """For every segment, the score of the extract that adds it to the `chosen` ones."""
        ...


class Rouge:
    """The mean of some kinds of ROUGE, with smooth inverse frequency weights or with all weights 1."""

    def __init__(
        self,
        segments: list[str],
        kinds: Sequence[int] = (UNIGRAMS, BIGRAMS, SUBSEQUENCE),
        tokenizer: Callable[[str], list[str]] = stems,
        *,
        weighted: bool = False,
        recall: bool = False,
    ) -> None:
        self._kinds, self._tokenizer, self._recall = list(kinds), tokenizer, recall
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._segments = self._pack(segments)
        self._references: dict[str, Packed] = {}
        self._weights = np.ones(len(self._ids))
        if weighted:
            words = self._segments[0]
            frequency = np.bincount(words, minlength=len(self._ids)) / max(len(words), 1)
            self._weights = SMOOTHING / (SMOOTHING + frequency)

    def pairs(self, references: list[str]) -> np.ndarray:
        """The score of every segment against every reference."""
        return self._score(self._pack(references), self._segments)

    def extracts(self, reference: str, chosen: list[int]) -> np.ndarray:
        """For every segment, the score of the extract that adds it to the `chosen` ones."""
        if reference not in self._references:
            self._references[reference] = self._pack([reference])
        if SUBSEQUENCE in self._kinds:
            candidates = kernel.extracts(*self._segments, np.array(sorted(chosen), np.int64))
            return self._score(self._references[reference], candidates)[0]
        # N-grams add up, so the chosen segments are read once and not once for every candidate.
        words, offsets = self._segments
        taken = np.concatenate([words[:0], *(words[offsets[i] : offsets[i + 1]] for i in sorted(chosen))])
        candidates = np.concatenate([taken, words]), np.concatenate([[0], offsets + len(taken)])
        return self._score(self._references[reference], candidates, after_first=True)[0]

    def _pack(self, texts: list[str]) -> Packed:
        tokens = list(map(self._tokenizer, texts))
        offsets = np.cumsum([0, *map(len, tokens)], dtype=np.int64)
        return np.fromiter(map(self._ids.__getitem__, chain.from_iterable(tokens)), np.int64), offsets

    def _score(self, references: Packed, candidates: Packed, after_first: bool = False) -> np.ndarray:
        # A word that the chapter lacks has frequency 0, and so weight 1.
        weights = np.concatenate([self._weights, np.ones(len(self._ids) - len(self._weights))])
        shared = kernel.overlaps(*references, *candidates, weights, SUBSEQUENCE in self._kinds, after_first)
        written = kernel.totals(*candidates, weights)[:, None, :]
        if after_first:
            shared, written = shared[..., :1] + shared[..., 1:], written[..., :1] + written[..., 1:]
        wanted = kernel.totals(*references, weights)[:, :, None]
        whole = wanted if self._recall else (wanted + written) / 2
        return (shared / np.where(whole > 0, whole, 1))[self._kinds].mean(axis=0)


class RougeAndMeteor:
    """The mean of ROUGE-1, -2, -L and METEOR. The weights apply to the three ROUGEs."""

    def __init__(self, segments: list[str], *, weighted: bool) -> None:
        self._rouge = Rouge(segments, weighted=weighted)
        self._tokens = list(map(tokenize, segments))

    def pairs(self, references: list[str]) -> np.ndarray:
        """The score of every segment against every reference."""
        return self._mean(self._rouge.pairs(references), references, self._tokens)

    def extracts(self, reference: str, chosen: list[int]) -> np.ndarray:
        """For every segment, the score of the extract that adds it to the `chosen` ones."""
        candidates = [
            [token for member in sorted({*chosen, added}) for token in self._tokens[member]]
            for added in range(len(self._tokens))
        ]
        return self._mean(self._rouge.extracts(reference, chosen), [reference], candidates)[0]

    @staticmethod
    def _mean(rouge: np.ndarray, references: list[str], candidates: list[list[str]]) -> np.ndarray:
        from chapsum.metrics.scores.meteor import meteor_matrix

        return (3 * rouge + meteor_matrix(list(map(tokenize, references)), candidates)) / 4


class Cosine:
    """The cosine between an encoder's token vectors, averaged over each text."""

    def __init__(self, segments: list[str], encoder: str) -> None:
        from chapsum.metrics.aligning.encoder import load_encoder

        self._encoder = load_encoder(encoder)
        self._sums = self._encoder.sum_vectors(segments)
        self._references: dict[str, np.ndarray] = {}

    def pairs(self, references: list[str]) -> np.ndarray:
        """The score of every segment against every reference."""
        return unit_rows(self._encoder.sum_vectors(references)) @ unit_rows(self._sums).T

    def extracts(self, reference: str, chosen: list[int]) -> np.ndarray:
        """For every segment, the score of the extract that adds it to the `chosen` ones."""
        if reference not in self._references:
            self._references[reference] = unit_rows(self._encoder.sum_vectors([reference]))[0]
        return unit_rows(self._sums + self._sums[chosen].sum(axis=0)) @ self._references[reference]


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1."""
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)


# The three baselines' labels each fix their own metric, so they are named here too.
LEXICAL: dict[str, Callable[[list[str]], Similarity]] = {
    "r-wtd": lambda segments: Rouge(segments, weighted=True),
    "rm": lambda segments: RougeAndMeteor(segments, weighted=False),
    "rm-wtd": lambda segments: RougeAndMeteor(segments, weighted=True),
    "r-1": lambda segments: Rouge(segments, [UNIGRAMS], content_stems),
    "r-l": lambda segments: Rouge(segments, [SUBSEQUENCE]),
    "r-1-recall": lambda segments: Rouge(segments, [UNIGRAMS], content_stems, recall=True),
    "r-l-recall": lambda segments: Rouge(segments, [SUBSEQUENCE], recall=True),
    "cb": lambda segments: Rouge(segments, [SUBSEQUENCE], lambda text: text.lower().split(), recall=True),
    "k": lambda segments: Rouge(segments, [UNIGRAMS], content_stems, recall=True),
    "n": lambda segments: Rouge(segments, [UNIGRAMS, BIGRAMS]),
}
