"""R-wtd of whole summaries.

The aligner's compiled kernel gives the same figures for its millions of pairs, but takes longer to load
than a test split takes to score here.
"""

from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from chapsum.text.words import stem, tokenize

SMOOTHING = 1e-3
_GAP = -1


class _StemNumbers(dict[str, int]):
    """The number of each token's stem, given out when the token is first met."""

    def __init__(self) -> None:
        self._by_stem: dict[str, int] = {}
        self._unused = count()

    def __missing__(self, token: str) -> int:
        self[token] = self._by_stem.setdefault(stem(token), next(self._unused))
        return self[token]


_NUMBERS = _StemNumbers()


def r_wtd_scores(prediction: str, references: Sequence[str], chapter: str | None = None) -> list[float]:
    """R-wtd against each reference, with word frequencies from the chapter or else from the two texts."""
    if chapter is None:
        return [r_wtd_scores(prediction, [text], f"{prediction} {text}")[0] for text in references]
    stems, texts = _renumber([_encode(text) for text in (prediction, *references)])
    source = _encode(chapter)
    frequency = np.bincount(source, minlength=stems.max(initial=0) + 1)[stems] / max(len(source), 1)
    weights, size = SMOOTHING / (SMOOTHING + frequency), len(stems)
    pairs, pair_texts = _renumber([words[:-1] * size + words[1:] for words in texts])

    shared_words, word_totals = _overlaps(texts, weights)
    shared_pairs, pair_totals = _overlaps(pair_texts, weights[pairs // size] + weights[pairs % size])
    shared = np.array([shared_words, shared_pairs, _heaviest_subsequences(texts, weights)])
    totals = np.array([word_totals, pair_totals, word_totals])
    # Rounded, since the order of the sums depends on which words were met before.
    return (2 * shared / np.where(totals > 0, totals, 1)).mean(axis=0).round(9).tolist()


def _encode(text: str) -> np.ndarray:
    tokens = tokenize(text)
    return np.fromiter(map(_NUMBERS.__getitem__, tokens), np.int64, len(tokens))


def _renumber(texts: list[np.ndarray]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The distinct terms of some texts, and each text as indices into them."""
    terms, indices = np.unique(np.concatenate(texts), return_inverse=True)
    return terms, np.split(indices, np.cumsum([len(text) for text in texts[:-1]]))


def _overlaps(texts: list[np.ndarray], weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weight that the first text shares with each of the others, and the weight of both together."""
    counts = np.array([np.bincount(terms, minlength=len(weights)) for terms in texts])
    return np.minimum(counts[0], counts[1:]) @ weights, (counts[0] + counts[1:]) @ weights


def _heaviest_subsequences(texts: list[np.ndarray], weights: np.ndarray) -> np.ndarray:
    """The weight of the first text's heaviest common subsequence with each of the others."""
    summary, *references = texts
    in_summary = np.bincount(summary, minlength=len(weights)) > 0
    # The references share one row of the table, since a NumPy call costs more than its work. Each starts
    # with a gap, and from a floor that those before it cannot reach.
    parts = [[_GAP, *words[in_summary[words]].tolist()] for words in references]
    lengths = list(map(len, parts))
    floors = np.cumsum([0, *lengths[:-1]], dtype=float)
    heaviest = np.repeat(floors, lengths)
    positions: dict[int, list[int]] = {}
    for position, word in enumerate(chain.from_iterable(parts), start=-1):
        positions.setdefault(word, []).append(position)
    steps = {word: (np.array(before), weights[word]) for word, before in positions.items() if word != _GAP}
    one_word_later, carry_forward = heaviest[1:], np.maximum.accumulate
    for before, weight in filter(None, map(steps.get, summary.tolist())):
        one_word_later[before] = heaviest[before] + weight
        carry_forward(heaviest, out=heaviest)
    return heaviest[np.cumsum(lengths) - 1] - floors
