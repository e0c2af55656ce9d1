"""One metric's scores over the chapters, and the statistics on them."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from chapsum.metrics.scores.significance import interval, paired_bootstrap, paired_by_book


class Difference(NamedTuple):
    """One entry's lead over another, and its two-sided p-value."""

    size: float
    p: float


@dataclass(frozen=True)
class Series:
    """Scores from 0 to 100.

    Attributes:
        scores: One for each chapter; None where the chapter has none.
        weights: How many times each chapter counts, if not once.
        books: Each chapter's book, if known.
    """

    scores: list[float | None] = field(default_factory=list)
    weights: list[int] | None = None
    books: list[int] | None = None

    @property
    def scored(self) -> list[int]:
        """The indices of the chapters that have a score."""
        return [index for index, score in enumerate(self.scores) if score is not None]

    @property
    def values(self) -> list[float]:
        """The scores without the gaps."""
        return [score for score in self.scores if score is not None]

    @property
    def is_by_book(self) -> bool:
        """Whether the interval draws whole books."""
        return self._books_at(self.scored) is not None

    def mean(self) -> float:
        """The weighted mean."""
        return fmean(self.values, self._weights_at(self.scored))

    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of the mean."""
        return interval(self.values, self._weights_at(self.scored), self._books_at(self.scored))

    def lead_over(self, other: "Series") -> Difference | None:
        """The difference on the chapters that both have, if any; tested by book if either has books."""
        pairs = zip(self.scores, other.scores, strict=False)
        shared = {n: (one, two) for n, (one, two) in enumerate(pairs) if one is not None and two is not None}
        if not shared:
            return None
        ones, others = zip(*shared.values(), strict=True)
        weights = self._weights_at(list(shared))
        books = self._books_at(list(shared)) or other._books_at(list(shared))
        p = paired_by_book(ones, others, books, weights) if books else paired_bootstrap(ones, others, weights)
        return Difference(fmean(ones, weights) - fmean(others, weights), p)

    def _weights_at(self, chapters: list[int]) -> list[int] | None:
        return [self.weights[index] for index in chapters] if self.weights else None

    def _books_at(self, chapters: list[int]) -> list[int] | None:
        """None also for a single book, of which nothing but its chapters can be drawn."""
        books = [self.books[index] for index in chapters] if self.books else []
        return books if len(set(books)) > 1 else None
