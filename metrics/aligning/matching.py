"""The alignment methods of Ladhak et al., section 4.2. Among equal scores the earlier segment wins."""

from collections import deque
from collections.abc import Callable

import numpy as np

# Sums of the same weights in another order differ in their last bits; that must not decide a tie.
_DECIMALS = 12


def greedy(scores: np.ndarray) -> list[tuple[int, int]]:
    """Each row in turn takes its best unused column."""
    left = scores.round(_DECIMALS)
    pairs = []
    for row in range(min(scores.shape)):
        column = int(left[row].argmax())
        pairs.append((row, column))
        left[:, column] = -np.inf
    return pairs


def stable(scores: np.ndarray) -> list[tuple[int, int]]:
    """Gale-Shapley matching: no row and column both prefer each other to their partners."""
    rows, columns = scores.shape
    untried = scores.round(_DECIMALS)
    held: dict[int, tuple[float, int]] = {}
    proposals = [0] * rows
    free = deque(range(rows))
    while free:
        row = free.popleft()
        if proposals[row] == columns:
            continue
        proposals[row] += 1
        column = int(untried[row].argmax())
        offer = (untried[row, column], -row)
        untried[row, column] = -np.inf
        if column in held:
            offer, refused = max(offer, held[column]), min(offer, held[column])
            free.append(-refused[1])
        held[column] = offer
    return sorted((-negated_row, column) for column, (_, negated_row) in held.items())


def grow_extract(
    score_additions: Callable[[list[int]], np.ndarray],
    lengths: list[int],
    word_limit: float = np.inf,
    only_while_rising: bool = False,
) -> list[int]:
    """Add the segment that gives the best extract, again and again; the segments in the order taken."""
    chosen: list[int] = []
    best = 0.0
    while len(chosen) < len(lengths) and word_limit > 0:
        scores = score_additions(chosen).round(_DECIMALS)
        scores[chosen] = -np.inf
        added = int(scores.argmax())
        if only_while_rising and scores[added] <= best:
            break
        chosen.append(added)
        best = scores[added]
        word_limit -= lengths[added]
    return chosen
