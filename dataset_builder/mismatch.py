"""Finding summaries that were paired with the wrong chapter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from chapsum.text.words import STOP_WORDS

# How many times closer to another chapter a summary must be, and how close at least.
_MISMATCH_RATIO = 1.5
_MISMATCH_FLOOR = 0.05


class BookIndex:
    """The chapters of one book as tf-idf vectors, to ask which of them a summary is about."""

    def __init__(self, chapters: Sequence[Counter[str]]) -> None:
        words = list(chain.from_iterable(chapters))
        self._columns = {word: column for column, word in enumerate(dict.fromkeys(words))}
        columns = np.fromiter(map(self._columns.__getitem__, words), int)
        self._idf = np.log((len(chapters) + 1) / np.bincount(columns))
        self._idf[[self._columns[word] for word in STOP_WORDS & self._columns.keys()]] = 0
        starts = np.cumsum([0, *map(len, chapters)])
        rows = zip(chapters, np.split(columns, starts[1:-1]), strict=True)
        weights = np.concatenate([self._weigh(counts.values(), own) for counts, own in rows])
        self._chapters = csr_array((weights, columns, starts), shape=(len(chapters), len(self._columns)))

    def better_chapter(self, summary: Counter[str], own: int) -> int | None:
        """The chapter that the summary fits far better than its own, if there is one."""
        known = {self._columns[word]: count for word, count in summary.items() if word in self._columns}
        columns, vector = np.fromiter(known, int), np.zeros(len(self._columns))
        vector[columns] = self._weigh(known.values(), columns)
        fits = self._chapters @ vector
        return int(fits.argmax()) if fits.max() > max(_MISMATCH_RATIO * fits[own], _MISMATCH_FLOOR) else None

    def _weigh(self, counts: Iterable[int], columns: np.ndarray) -> np.ndarray:
        weights = (1 + np.log(np.fromiter(counts, float))) * self._idf[columns]
        return weights / (np.sqrt(np.square(weights).sum()) or 1)
