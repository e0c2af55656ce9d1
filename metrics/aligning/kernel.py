"""Weighted ROUGE-1, -2 and -L between all pairs of texts, compiled.

Texts come packed: the word ids of all in one array, and the offsets at which each starts and the last ends.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

UNIGRAMS, BIGRAMS, SUBSEQUENCE = 0, 1, 2
_NOWHERE = -1


def _compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    def compile_function(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # Numba found no folder that it may write to, so each process compiles anew.
            return njit(nogil=True, **options)(function)

    return compile_function


@_compiled()
def overlaps(
    reference_words: np.ndarray,
    reference_offsets: np.ndarray,
    words: np.ndarray,
    offsets: np.ndarray,
    weights: np.ndarray,
    with_subsequence: bool,
    after_first: bool,
) -> np.ndarray:
    """The weight that each reference shares with each candidate, as `[kind, reference, candidate]`.

    Only the words that a pair has in common cost more than a lookup: every word of the reference leads to
    a chain of its positions there. With `after_first`, candidates match only the n-grams that the first left.
    """
    shared = np.zeros((3, len(reference_offsets) - 1, len(offsets) - 1))
    last_position = np.full(len(weights), _NOWHERE)
    for row in range(len(reference_offsets) - 1):
        reference = reference_words[reference_offsets[row] : reference_offsets[row + 1]]
        earlier = np.empty(len(reference), np.int64)
        for position, word in enumerate(reference):
            earlier[position] = last_position[word]
            last_position[word] = position
        # Which candidate last used each position; this spares clearing it between candidates.
        used_by = np.full((2, len(reference)), _NOWHERE)
        heaviest = np.zeros(len(reference) + 1)
        for column in range(len(offsets) - 1):
            heaviest[:] = 0
            end, mark = offsets[column + 1], len(offsets) if after_first and column == 0 else column
            for index in range(offsets[column], end):
                word = words[index]
                position = last_position[word]
                following = words[index + 1] if index + 1 < end else _NOWHERE
                unigram_open = bigram_open = True
                while position != _NOWHERE:
                    if unigram_open and used_by[UNIGRAMS, position] < column:
                        used_by[UNIGRAMS, position], unigram_open = mark, False
                        shared[UNIGRAMS, row, column] += weights[word]
                    same_pair = position + 1 < len(reference) and reference[position + 1] == following
                    if bigram_open and same_pair and used_by[BIGRAMS, position] < column:
                        used_by[BIGRAMS, position], bigram_open = mark, False
                        shared[BIGRAMS, row, column] += weights[word] + weights[following]
                    if with_subsequence:
                        _extend(heaviest, position, weights[word])
                    position = earlier[position]
            shared[SUBSEQUENCE, row, column] = heaviest[-1]
        last_position[reference] = _NOWHERE
    return shared


@_compiled(inline="always")
def _extend(heaviest: np.ndarray, position: int, weight: float) -> None:
    # heaviest[p] is the best common subsequence within the reference's first p words. Positions are met
    # from right to left, so one word of the candidate is never matched twice.
    reached = heaviest[position] + weight
    while position + 1 < len(heaviest) and heaviest[position + 1] < reached:
        heaviest[position + 1] = reached
        position += 1


@_compiled()
def totals(words: np.ndarray, offsets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The whole weight of each text, as `[kind, text]`."""
    total = np.zeros((3, len(offsets) - 1))
    for text in range(len(offsets) - 1):
        for index in range(offsets[text], offsets[text + 1]):
            total[UNIGRAMS, text] += weights[words[index]]
            total[SUBSEQUENCE, text] += weights[words[index]]
            if index > offsets[text]:
                total[BIGRAMS, text] += weights[words[index - 1]] + weights[words[index]]
    return total


@_compiled()
def extracts(words: np.ndarray, offsets: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each text, the extract that joins it and the `chosen` ones (ascending) in their order; packed."""
    chosen_length = 0
    for text in chosen:
        chosen_length += offsets[text + 1] - offsets[text]
    joined = np.empty(len(words) + chosen_length * (len(offsets) - 1), words.dtype)
    joined_offsets = np.zeros_like(offsets)
    end = 0
    for candidate in range(len(offsets) - 1):
        for part in (chosen[chosen < candidate], np.full(1, candidate), chosen[chosen > candidate]):
            for text in part:
                for index in range(offsets[text], offsets[text + 1]):
                    joined[end] = words[index]
                    end += 1
        joined_offsets[candidate + 1] = end
    return joined[:end], joined_offsets
