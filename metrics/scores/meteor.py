"""METEOR as nltk computes it, for many pairs at once.

nltk matches words in three rounds: the same word, the same stem, a synonym of the stem. In each it walks
the hypothesis backwards and takes the last free word of the reference. Here a set of reference positions
is the bits of an integer, so that a match is one `&` and each word is looked up once a reference.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap

import numpy as np
from nltk.stem.porter import PorterStemmer

from chapsum.metrics.scores.wordnet import load_wordnet, synonyms

ALPHA, BETA, GAMMA = 0.9, 3.0, 0.5
_ROUNDS = _EXACT, _STEM, _SYNONYM = range(3)

_stem = lru_cache(maxsize=2**17)(PorterStemmer().stem)


def meteor_matrix(references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]]) -> np.ndarray:
    """METEOR from 0 to 1, a row for each reference and a column for each hypothesis.

    Both are lists of tokens from `chapsum.text.words.tokenize`.
    """
    scores = np.zeros((len(references), len(hypotheses)))
    for row, counts in enumerate(_count_pairs(references, hypotheses)):
        scores[row] = list(starmap(_score, counts))
    return scores


def pooled_meteor(references: Sequence[Sequence[str]], hypothesis: Sequence[str]) -> float:
    """METEOR from the matches, chunks and lengths summed over the references."""
    counts = chain.from_iterable(_count_pairs(references, [hypothesis]))
    return _score(*map(sum, zip(*counts, strict=True)))


def _count_pairs(
    references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]]
) -> Iterator[list[tuple[int, int, int, int]]]:
    """For each reference, the arguments of `_score` with each hypothesis."""
    load_wordnet()
    reference_stems = {_stem(word) for word in chain.from_iterable(references)}
    related = _words_by_synonym(set(chain.from_iterable(hypotheses)), reference_stems)
    backwards = [list(enumerate(hypothesis))[::-1] for hypothesis in hypotheses]
    for reference in references:
        positions = _matching_positions(reference, related)
        yield [(*_match(hypothesis, positions), len(reference), len(hypothesis)) for hypothesis in backwards]


def _words_by_synonym(words: Iterable[str], wanted: set[str]) -> dict[str, list[str]]:
    related = defaultdict(list)
    for word in words:
        for synonym in synonyms(_stem(word)) & wanted:
            related[synonym].append(word)
    return related


def _matching_positions(reference: Sequence[str], related: dict[str, list[str]]) -> dict[str, list[int]]:
    """For each hypothesis word that can match at all, the positions that it may take in each round."""
    positions: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for index, token in enumerate(reference):
        bit, stem = 1 << index, _stem(token)
        positions[token][_EXACT] |= bit
        for word in related.get(stem, ()):
            positions[word][_STEM if _stem(word) == stem else _SYNONYM] |= bit
    return positions


def _match(backwards: list[tuple[int, str]], positions: dict[str, list[int]]) -> tuple[int, int]:
    """The number of matched words, and of the unbroken runs that they form."""
    candidates = [(index, positions[word]) for index, word in backwards if word in positions]
    matches: dict[int, int] = {}
    free = -1
    for round_ in _ROUNDS:
        for index, allowed in candidates:
            if (available := allowed[round_] & free) and index not in matches:
                matches[index] = last = available.bit_length() - 1
                free ^= 1 << last
    return len(matches), sum(matches.get(index - 1) != last - 1 for index, last in matches.items())


def _score(matches: int, chunks: int, reference_length: int, hypothesis_length: int) -> float:
    if not matches:
        return 0.0
    precision, recall = matches / hypothesis_length, matches / reference_length
    penalty = GAMMA * (chunks / matches) ** BETA
    return (1 - penalty) * (precision * recall / (ALPHA * precision + (1 - ALPHA) * recall))
