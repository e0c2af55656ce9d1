"""Bootstrap intervals and paired tests over chapters. The same scores always give the same figures."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

RESAMPLES = 2000


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile interval of the mean."""
    low, high = np.percentile(_resampling(len(scores)) @ np.asarray(scores), [2.5, 97.5])
    return float(low), float(high)


def paired_bootstrap(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value of the difference in means between two systems on the same chapters."""
    differences = np.subtract(first, second)
    if len(differences) < 2:
        return 1.0
    observed = differences.mean()
    by_chance = _resampling(len(differences)) @ (differences - observed)
    return (1 + int(np.count_nonzero(abs(by_chance) >= abs(observed)))) / (1 + RESAMPLES)


@lru_cache(maxsize=4)
def _resampling(size: int) -> np.ndarray:
    """Each chapter's share of each resample. A board's thousands of tests all use one such matrix."""
    # The older generator, whose stream NumPy promises never to change.
    return np.random.RandomState(0).multinomial(size, np.full(size, 1 / size), RESAMPLES) / size
